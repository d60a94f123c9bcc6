// Carry an error forward, as quizgen/marking/carry_forward.py does, from each part's `carry` data.

import { say } from "./dom.js";
import { evaluateExpression, ParseError } from "./expression.js";
import { matchesAnswer, roundHalfUp } from "./matching.js";

const MAX_COMBINATIONS = 256;

/** Numbers, each with whether it carries an error. @typedef {Map<number, boolean>} DerivedNumbers */

/** @param {AnswerValue | null} first @param {AnswerValue | null} second */
function isSameValue(first, second) {
  if (Array.isArray(first) && Array.isArray(second)) return matchesAnswer(["named", first], second);
  return first === second;
}

/** Return the number or the names that `answer` stands for.
 * @param {Part} part @param {ParsedAnswer} answer @returns {AnswerValue} */
export function getValue(part, answer) {
  if (!Array.isArray(answer)) return answer.value;
  return (answer.length === 1 ? part.carry?.optionValues[answer[0]] : null) ?? answer;
}

/** Return whether part `index` and all other parts of its type, number or not, have one answer.
 * @param {Part[]} parts @param {number} index @param {(AnswerValue | null)[]} values */
export function isConstant(parts, index, values) {
  const { carry } = parts[index];
  const similar = values.filter((_, other) => parts[other].carry?.numeric === carry?.numeric);
  return similar.length > 1 && similar.every((value) => isSameValue(value, values[index]));
}

/** @param {Part} part @param {AnswerValue} value */
function isPossible({ carry, places }, value) {
  if (!carry || Array.isArray(value)) return true;
  if (carry.isCount && !Number.isInteger(value)) return false;
  const margin = 0.5 / 10 ** places;
  return value >= (carry.low ?? -Infinity) - margin && value <= (carry.high ?? Infinity) + margin;
}

/** @param {string} expression @param {number[]} numbers @returns {number | null} */
function evaluateWithNumbers(expression, numbers) {
  const text = expression.replace(/\{(\d+)\}/g, (_, index) => `(${numbers[Number(index)]})`);
  try {
    return evaluateExpression(text, 2);
  } catch (error) {
    if (error instanceof ParseError) return null;
    throw error;
  }
}

/** Return the Cartesian product. @template T @param {T[][]} lists @returns {T[][]} */
function listCombinations(lists) {
  if (lists.reduce((count, list) => count * list.length, 1) > MAX_COMBINATIONS) {
    // A student rounds all the earlier parts alike.
    return [-4, -3, -2, -1, 0, 1, 2, 3].map((index) =>
      lists.map((list) => list[(index + 4 * list.length) % list.length]),
    );
  }
  return lists.reduce(
    (heads, list) => heads.flatMap((head) => list.map((item) => [...head, item])),
    /** @type {T[][]} */ ([[]]),
  );
}

class CarryForwardEvaluator {
  /** @param {Part[]} parts @param {(EarlierAnswer | undefined)[]} earlier by part index */
  constructor(parts, earlier) {
    this.parts = parts;
    this.earlier = earlier.map((answer, index) =>
      answer && (answer.isExplained || isPossible(parts[index], answer.value)) ? answer : undefined,
    );
    /** @type {DerivedNumbers[]} */
    this.numbers = [];
  }

  /** Return the answers to part `index` that follow from the first wrong choice that affects it.
   * @param {number} index */
  carrySelections(index) {
    const cases = this.parts[index].carry?.cases ?? [];
    const source = cases.find(([other]) => this.earlier[other]?.isCorrect === false)?.[0] ?? -1;
    const earlier = this.earlier[source];
    // A carried choice belongs to an earlier error, and its own cases assume that there is none.
    if (!earlier || earlier.carried) return [];
    const { value } = earlier;
    const match = cases.find(([other, low, high]) => {
      if (other !== source) return false;
      return low === high || Array.isArray(low) || Array.isArray(high) || Array.isArray(value)
        ? isSameValue(value, low)
        : low < value && value < high;
    });
    return match?.[3] ?? [];
  }

  /** @param {number} index @returns {DerivedNumbers} */
  getNumbers(index) {
    const selected = this.carrySelections(index).filter((value) => typeof value === "number");
    return (this.numbers[index] ??= new Map([
      ...selected.map((value) => /** @type {const} */ ([value, true])),
      ...this.carryNumbers(index),
    ]));
  }

  /** Return the values of part `index` that later work may use: as written, and unrounded.
   * @param {number} index @returns {[number, boolean][]} */
  listInputs(index) {
    const { key, places, carry } = this.parts[index];
    const [earlier, numbers] = [this.earlier[index], new Map(this.getNumbers(index))];
    /** @type {DerivedNumbers} */
    const inputs = new Map();
    if (!earlier || Array.isArray(earlier.value)) {
      for (const [value, carried] of numbers) inputs.set(roundHalfUp(value, places), carried);
      for (const [value, carried] of numbers) inputs.set(value, carried);
    } else {
      if (earlier.isExplained && !earlier.isCorrect) {
        for (const value of carry?.mistakeValues ?? []) numbers.set(value, true);
      }
      for (const [value, carried] of numbers) {
        if (roundHalfUp(value, places) === earlier.value) inputs.set(value, carried);
      }
      inputs.set(earlier.value, !earlier.isCorrect);
      if (!earlier.isCorrect) return [...inputs];
    }
    return [...inputs.set(roundHalfUp(key, places), false).set(key, false)];
  }

  /** @param {number} index @returns {DerivedNumbers} */
  carryNumbers(index) {
    const { carry, places } = this.parts[index];
    /** @type {DerivedNumbers} */
    const results = new Map();
    if (!carry?.expression) return results;
    const isExplained = carry.sources.every((source) => this.earlier[source]?.isExplained ?? true);
    for (const combination of listCombinations(carry.sources.map((s) => this.listInputs(s)))) {
      const numbers = combination.map(([number]) => number);
      const value = evaluateWithNumbers(carry.expression, numbers);
      if (value === null) continue;
      // The mean of 7 and 7 is 7, but copying a number shows no method.
      const distinct = new Set([...numbers, value].map((number) => roundHalfUp(number, places)));
      if (isExplained || distinct.size > 1) {
        results.set(
          value,
          (results.get(value) ?? true) && combination.some(([, carried]) => carried),
        );
      }
    }
    return results;
  }
}

/**
 * Return the mark of an `answer` to part `index` that follows from the `earlier` answers, or null.
 * @param {PracticeSet} set @param {Part[]} parts @param {number} index @param {ParsedAnswer} answer
 * @param {(EarlierAnswer | undefined)[]} earlier
 * @returns {{ mark: Mark, carried: boolean } | null}
 */
export function findCarriedMark(set, parts, index, answer, earlier) {
  const part = parts[index];
  const { carry, places } = part;
  if (!carry) return null;
  const [evaluator, value] = [new CarryForwardEvaluator(parts, earlier), getValue(part, answer)];
  /** @type {boolean[]} whether each followed answer that matches carries an error */
  let matches;
  if (Array.isArray(value)) {
    matches = evaluator
      .carrySelections(index)
      .flatMap((v) => (isSameValue(v, value) ? [true] : []));
  } else {
    const rounded = carry.isCount ? value : roundHalfUp(value, places);
    matches = [...evaluator.getNumbers(index)]
      .filter(([number, carried]) => {
        if (part.options.length) return carried && roundHalfUp(number, places) === value;
        const isLonger = matchesAnswer(["rounded", number, places + 1], answer);
        return isLonger || roundHalfUp(number, places) === rounded;
      })
      .map(([, carried]) => carried);
  }
  const carried = matches.every(Boolean);
  const score = carried ? carry.credit : 1;
  if (!matches.length || !score) return null;
  const feedback = say(set, carried ? "carried" : "follows");
  return { mark: { verdict: "correct", score, feedback, mistakes: [] }, carried };
}
