// Parse the number in a response, as quizgen/marking/numbers.py does.

import { evaluateExpression, ParseError } from "./expression.js";

export const MAX_LENGTH = 400;
const MAX_PLACES = 10;
const MAX_MAGNITUDE = 1e15;

/** @type {[RegExp, string][]} */
const SIGNS = [
  [/[−–—‐‑‒]/g, "-"],
  [/[×⋅∗·]/g, "*"],
  [/[÷⁄∕]/g, "/"],
  [/[≈≃≅~]/g, "="],
  [/√/g, " sqrt "],
  [/٫/g, "."],
];
const MIDDLE_DOT_DECIMAL = /(?<![\d.])(\d+)·(\d+)(?![\d.])/g;
const MIXED_NUMBER = /^([+-]?) ?(\d+) (?:and |y )?([1-9]\d*) ?\/ ?(\d+)$/;
const PERCENT_WORD = /(?:per ?cent|por ciento)$/;
const INFORMATION_UNITS = ["bit", "nat", "shannon", "hartley", "ban", "dit"];
/** @type {Notation} */
const DEFAULT_NOTATION = {
  percent: false,
  units: INFORMATION_UNITS.flatMap((unit) => [unit, `${unit}s`]),
};
const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?$/;
const THOUSANDS = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/;
const DOTTED_THOUSANDS = /^[+-]?[1-9]\d{0,2}(?:\.\d{3})+,\d+$/;
const SPACED_THOUSANDS = /^[+-]?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?$/;
const SEVERAL_ANSWERS = /(?<![\p{L}\p{N}_])(?:or|and)(?![\p{L}\p{N}_])|;|[<>!]$/u;

/** Return `text` in lower-case NFKC form, with single spaces and no invisible characters.
 * @param {string} text */
export function normalizeAnswer(text) {
  const visible = text.normalize("NFKC").replace(/\p{Cf}/gu, "");
  return visible
    .toLowerCase()
    .replace(/\p{White_Space}+/gu, " ")
    .trim();
}

/** @param {string} text */
function stripAccents(text) {
  return text.normalize("NFD").replace(/(?<=\p{L})[\u0300-\u036f]+/gu, "");
}

/** Remove the longest of `units` that ends `text` as whole words, in brackets or not.
 * @param {string} text @param {string[]} units */
function stripUnit(text, units) {
  const longestFirst = [...units].sort((first, second) => second.length - first.length);
  for (const suffix of longestFirst.flatMap((unit) => [`(${unit})`, unit])) {
    const number = text.slice(0, -suffix.length);
    if (text.endsWith(suffix) && !/[a-z]$/.test(number)) return number.trim();
  }
  return text;
}

/** @param {string} text @param {number} shift places to move the point left @returns {ParsedNumber} */
function parseDecimal(text, shift) {
  const [mantissa, exponentText = "0"] = text.split("e");
  const exponent = Number(exponentText) - shift;
  const [integer, fraction = ""] = mantissa.split(".");
  const digits = (integer + fraction).replace(/0+$/, "");
  const places = /[1-9]/.test(digits) ? digits.length - integer.length - exponent : 0;
  return {
    value: Number(`${mantissa}e${exponent}`) + 0,
    places: Math.min(Math.max(places, 0), MAX_PLACES),
    ambiguous: false,
  };
}

/** Return the text without a prefix such as `IG =`, a unit, a currency sign or a full stop.
 * @param {string} responseText @param {string[]} units */
function extractNumberText(responseText, units) {
  const expanded = responseText
    .replace(/(?<![A-Za-df-z⁻⁰¹²³⁴-⁹])[⁻⁰¹²³⁴-⁹]+/g, "^($&)")
    .replace(/(\d+) ?([¼-¾⅐-⅞])/g, "($1+$2)")
    .replace(/[₀-₉]+/g, "$& ")
    .replace(MIDDLE_DOT_DECIMAL, "$1.$2");
  const normalized = stripAccents(normalizeAnswer(expanded));
  const prefixes = SIGNS.reduce((text, sign) => text.replace(...sign), normalized).split("=");
  const last = prefixes.pop() ?? "";
  if (prefixes.some((prefix) => SEVERAL_ANSWERS.test(prefix))) throw new ParseError();
  const withUnit = last
    .replace(/^ ?(?:[a-z ]+: ?|about |approx\.? ?|')/, "")
    .trim()
    .replace(/(?<=[0-9a-z)%])(?:\.|\.\.\.)$/, "")
    .replace(PERCENT_WORD, "%");
  const numberText = stripUnit(withUnit, units)
    .replace(/^([+-]?) ?[$€£¥₹]|[$€£¥₹]$/g, "$1")
    .trim();
  return SPACED_THOUSANDS.test(numberText) ? numberText.replaceAll(" ", "") : numberText;
}

/** @param {string} source @param {number} shift @param {NumberFormat} format @returns {ParsedNumber} */
function parseNumberText(source, shift, { key, places, base }) {
  let text = source.replace(/^([+-]) /, "$1");
  const mixed = MIXED_NUMBER.exec(text);
  if (mixed && Number(mixed[3]) < Number(mixed[4])) {
    text = text.replace(MIXED_NUMBER, "$1($2+$3/$4)");
  }
  if (DOTTED_THOUSANDS.test(text)) {
    text = text.replaceAll(".", "");
  } else if (THOUSANDS.test(text)) {
    const integer = parseDecimal(text.replaceAll(",", ""), shift);
    if (text.split(",").length > 2 || text.includes(".")) return integer;
    const fraction = parseDecimal(text.replace(",", "."), shift);
    const nearer =
      Math.abs(integer.value - key) < Math.abs(fraction.value - key) ? integer : fraction;
    return { ...nearer, ambiguous: true };
  }
  if (!text.includes("log(")) text = text.replace(/,(?=\d)/g, ".");
  if (DECIMAL.test(text)) return parseDecimal(text, shift);
  const formula = text
    .replace(/log_\{?(2|10)\}?/g, "log$1 ")
    .replace(/ln(?=\d)/g, "ln ")
    .replace(/ x |(?<=[1-9])x(?=10\^)/g, "*");
  const value = evaluateExpression(formula, base === "e" ? Math.E : Number(base));
  const number = parseDecimal(Math.abs(value) > 1e-14 ? value.toExponential(12) : "0", shift);
  return { ...number, places: Math.max(number.places, places) }; // it counts as full precision
}

/** Return the number, or null. `1,250` is parsed as whichever value is nearer the key.
 * @param {string} responseText @param {NumberFormat} format */
export function parseNumber(responseText, format) {
  if ([...responseText].length > MAX_LENGTH) return null;
  try {
    const { percent, units } = format.notation ?? DEFAULT_NOTATION;
    const text = extractNumberText(responseText, units);
    const shift = text.endsWith("%") && !percent ? 2 : 0;
    const number = parseNumberText(text.replace(/%$/, "").trim(), shift, format);
    return Math.abs(number.value) < MAX_MAGNITUDE ? number : null;
  } catch (error) {
    if (error instanceof ParseError) return null;
    throw error;
  }
}
