// What quizgen/rendering/practice.py puts in the page. `Html` has been escaped there.
type Html = string;
type Verdict = "pending" | "unreadable" | "correct" | "imprecise" | "mistake" | "wrong";

type Condition =
  | ["within", low: number | null, high: number | null, openLow: boolean, openHigh: boolean]
  | ["rounded", value: number, places: number]
  | ["named", names: string[]]
  | ["includes", name: string]
  | ["ordered", groups: string[][]]
  | ["anything"];

interface Mark {
  verdict: Verdict | "blank";
  score: number;
  feedback: Html;
  mistakes: string[];
}

/** A condition, and the index of its mark in `PracticeSet.marks`. */
type Rule = [Condition, number];

/** `places` excludes trailing zeros. `ambiguous` is set if a comma has two interpretations. */
interface ParsedNumber {
  value: number;
  places: number;
  ambiguous: boolean;
}

type ParsedAnswer = ParsedNumber | string[];

/** What the number parser needs to know about a part. */
interface NumberFormat {
  key: number;
  places: number;
  base: "2" | "e" | "10";
}

interface Part extends NumberFormat {
  id: string;
  type: "number" | "interval" | "names" | "order" | "choice" | "choices" | "open";
  points: number;
  letter: string;
  prompt: Html;
  instruction: Html;
  answer: Html;
  unreadable: Html;
  names: string[];
  /** For an order, the groups of names that tie. */
  accepted: string[][];
  /** Each accepted spelling of a name, longest first. */
  spellings: [form: string, name: string][];
  options: { label: string; text: Html }[];
  rules: Rule[];
  /** The steps of the solution that lead to the answer, by index. */
  steps: number[];
  /** Whether the last of those steps gives the answer. */
  endsWithAnswer: boolean;
  /** The hint before those steps, which recalls the method. It may be empty. */
  reminder: Html;
  allowsSeveralNames: boolean;
}

interface Problem {
  id: string;
  exercise: string;
  body: Html;
  parts: Part[];
  steps: Html[];
  /** The exposure level of each mistake. A higher level is easier to notice. */
  exposes: Record<string, number>;
}

interface Exercise {
  id: string;
  title: string;
  /** Problems in a row that it takes to master it. */
  goal: number;
  /** Problems of it on one paper. */
  repeat: number;
}

interface PracticeSet {
  id: string;
  edition: string;
  decimalComma: boolean;
  minutesPerPart: number;
  words: Record<string, Html>;
  mistakes: Record<string, Html>;
  marks: Mark[];
  exercises: Exercise[];
  problems: Problem[];
}

// What local storage holds. Its keys must stay readable across releases.

type Outcome = "correct" | "shown" | "missed";
type ProblemStatus = "blank" | "partial" | "answered" | "pending" | "correct" | "wrong";

interface Attempt {
  problem: string;
  /** The last answer to each part. */
  typed: string[];
  /** The last answer to each part that was marked. */
  checked: (string | null)[];
  /** How each finished part ended. */
  settled: Outcome[];
  /** The steps shown as hints, by index. */
  steps: number[];
  /** The ids of the parts whose reminder is shown. */
  reminded?: string[];
  solutionShown?: boolean;
  /** Whether the student finished it and then asked for a new problem. */
  dismissed?: boolean;
  /** Whether it is still free of errors and hints. */
  clean: boolean;
  slips: string[];
  /** The mistake that it was chosen to expose. */
  aim: string;
}

interface Exam {
  problems: string[];
  typed: Record<string, string>;
  /** The student's own verdicts on open parts. */
  judged: Record<string, boolean>;
  deadline: number;
  ended: "" | "handed" | "late";
}

interface Standing {
  tried: number;
  right: number;
  streak: number;
}

interface Saved {
  edition: string;
  standings: [exercise: string, Standing][];
  /** One entry for each problem on which a mistake was made. */
  slips: string[];
  /** Problem ids, the latest last. */
  seen: string[];
  attempt: Attempt | null;
  /** The attempts before and after the current one, oldest first. */
  earlier: Attempt[];
  later: Attempt[];
  exam: Exam | null;
}

interface ScrollPosition {
  /** The index of a problem card in the visible view, or -1 if it has none. */
  cardIndex: number;
  /** The distance from the top of the viewport to that card, in pixels. */
  top: number;
}

interface SavedScreen {
  view: string;
  position: ScrollPosition;
  /** The calculator's input. */
  expression: string;
}
