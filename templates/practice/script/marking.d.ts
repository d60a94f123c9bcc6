// The marker's data, from `Notation` and `Carry` in quizgen/model/rules.py.

/** A number, or names. */
type AnswerValue = number | string[];

/** With `percent`, `75%` is 75. `units` may follow a number. */
interface Notation {
  percent: boolean;
  units: string[];
}

/** `answers` follow from an answer to part `source` that is `low`, or between `low` and `high`. */
type CarryCase = [source: number, low: AnswerValue, high: AnswerValue, answers: AnswerValue[]];

interface Carry {
  credit: number;
  numeric: boolean;
  isCount: boolean;
  /** The bounds of a possible value. */
  low: number | null;
  high: number | null;
  optionValues: Record<string, AnswerValue>;
  /** The indices of the parts that fill `{0}`, `{1}`, ... in `expression`. */
  sources: number[];
  expression: string;
  cases: CarryCase[];
  /** The unrounded result of each catalogued mistake, if a later part uses this one. */
  mistakeValues: number[];
}

/** An earlier answer. It is explained if it is correct, carried or a catalogued mistake. */
interface EarlierAnswer {
  value: AnswerValue;
  isCorrect: boolean;
  carried: boolean;
  isExplained: boolean;
}

interface NumberFormat {
  notation?: Notation;
}

interface Part {
  /** Null for the only part of a problem. */
  carry: Carry | null;
}
