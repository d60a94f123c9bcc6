// Match a parsed answer to rules, as quizgen/model/rules.py does.

/** Round to units of the last place, with halves going away from zero. A float that stands for an
 * exact half may lie just below it, and a float has only 15 reliable digits.
 * @param {number} value @param {number} places */
function roundToScaledInt(value, places) {
  const scale = Number(`1e${places}`);
  const scaled = (Math.abs(value) * (1 + 4e-15) + 2e-15) * scale;
  const significant = scaled < 1e13 ? scaled : Number((Math.abs(value) * scale).toPrecision(15));
  return Math.sign(value) * Math.round(significant);
}

/** @param {number} value @param {number} places */
export function roundHalfUp(value, places) {
  return roundToScaledInt(value, places) / Number(`1e${places}`) + 0;
}

/** @param {Condition} condition @param {ParsedNumber} number */
function matchesNumber(condition, { value, places }) {
  if (condition[0] === "rounded") {
    if (Math.abs(condition[1] - value) > 10 ** -condition[2]) return false;
    const compared = Math.max(condition[2], places);
    return roundToScaledInt(condition[1], compared) === roundToScaledInt(value, compared);
  }
  if (condition[0] !== "within") return false;
  const [, low, high, openLow, openHigh] = condition;
  return (
    (low === null || low < value || (low === value && !openLow)) &&
    (high === null || value < high || (value === high && !openHigh))
  );
}

/** @param {Condition} condition @param {string[]} names */
function matchesNames(condition, names) {
  if (condition[0] === "includes") return names.includes(condition[1]);
  if (condition[0] === "named") {
    return (
      new Set(condition[1]).size === names.length &&
      names.every((name) => condition[1].includes(name))
    );
  }
  if (condition[0] !== "ordered") return false;
  const groups = condition[1].flatMap((group) => group.map(() => group));
  return (
    groups.length === names.length && names.every((name, index) => groups[index].includes(name))
  );
}

/** @param {Condition} condition @param {ParsedAnswer} answer */
export function matchesAnswer(condition, answer) {
  if (condition[0] === "anything") return true;
  return Array.isArray(answer) ? matchesNames(condition, answer) : matchesNumber(condition, answer);
}

/**
 * Return the mark of the first rule that matches and, if it names one mistake, those of the other
 * single mistakes that match.
 * @param {Rule[]} rules @param {Mark[]} marks @param {ParsedAnswer} answer
 */
export function findMatchingMarks(rules, marks, answer) {
  /** @type {Mark[]} */
  const matches = [];
  for (const [condition, index] of rules) {
    const mark = marks[index];
    const isSingle = mark.mistakes.length === 1;
    if (matches.length && !isSingle) break;
    if (!matchesAnswer(condition, answer)) continue;
    if (!matches.some((other) => other.mistakes[0] === mark.mistakes[0])) matches.push(mark);
    if (!isSingle) break;
  }
  return matches;
}
