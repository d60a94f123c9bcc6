// Mark responses, as quizgen/marking/marker.py does, with the rules that Python built.

import { escapeHtml, formatNumber, say } from "./dom.js";
import { findCarriedMark, getValue, isConstant } from "./following.js";
import { findMatchingMarks } from "./matching.js";
import { parseNames, parseOrder } from "./names.js";
import { parseNumber } from "./reading.js";

const SHORT_PLACES = 2; // a number with no more places often matches a mistake by chance

/** @param {Part} part @param {string} responseText @returns {ParsedAnswer | null} */
export function parseAnswer(part, responseText) {
  if (part.type === "number" || part.type === "interval") return parseNumber(responseText, part);
  if (part.type === "open") return [];
  if (part.options.length) return responseText ? responseText.split(", ") : null; // option labels
  return part.type === "order" ? parseOrder(responseText, part) : parseNames(responseText, part);
}

/**
 * Mark each part of a problem that has a response, with credit for errors carried forward.
 * @param {PracticeSet} set @param {Part[]} parts
 * @param {Record<string, string>} responses by part id
 * @returns {Mark[]} by part index
 */
export function markProblem(set, parts, responses) {
  const answers = parts.map((part) => parseAnswer(part, responses[part.id] ?? ""));
  const values = answers.map((answer, index) => answer && getValue(parts[index], answer));
  /** @type {(EarlierAnswer | undefined)[]} */
  const earlierAnswers = [];
  return parts.map((part, index) => {
    const [answer, value] = [answers[index], values[index]];
    const directMark = markResponse(set, part, responses[part.id] ?? "");
    if (!answer || value === null) return directMark;
    const mayCarry = directMark.verdict !== "correct" && !isConstant(parts, index, values);
    const carriedMark = mayCarry
      ? findCarriedMark(set, parts, index, answer, earlierAnswers)
      : null;
    const mark = carriedMark?.mark ?? directMark;
    const isCorrect = mark.verdict === "correct";
    const isExplained = isCorrect || mark.mistakes.length > 0;
    const carried = carriedMark?.carried ?? false;
    earlierAnswers[index] = { value, isCorrect: isCorrect && !carried, carried, isExplained };
    return mark;
  });
}

/** Mark one part, as if the earlier parts were correct.
 * @param {PracticeSet} set @param {Part} part @param {string} responseText @returns {Mark} */
export function markResponse(set, part, responseText) {
  const answer = parseAnswer(part, responseText);
  if (!answer) return { verdict: "unreadable", score: 0, feedback: part.unreadable, mistakes: [] };
  const matches = findMatchingMarks(part.rules, set.marks, answer);
  const [first, ...others] = matches;
  const feedback = [
    first.feedback,
    ...others.map((mark) => say(set, "either", { slip: mark.feedback })),
  ];
  if (!Array.isArray(answer)) {
    if (first.mistakes.length && answer.places <= SHORT_PLACES) {
      feedback[0] = say(set, "looks-like", { slip: first.feedback });
    }
    const slots = {
      typed: escapeHtml(responseText.trim()),
      value: formatNumber(set, answer.value, 15),
    };
    if (answer.ambiguous) feedback.push(say(set, "read-as", slots));
  }
  const mistakes = matches.flatMap((mark) => mark.mistakes);
  return { ...first, feedback: feedback.join(" "), mistakes };
}
