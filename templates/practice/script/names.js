// Parse the names in a response, as quizgen/marking/names.py does.

import { MAX_LENGTH, normalizeAnswer } from "./reading.js";

const SEPARATOR = /^(?:[,;>=<&/|+.:()[\]"'“”‘’→-]|and|then|y)/;
const REMARK = /(?:is(?:the)?(?:better|best)(?:split|one)?|\([0-9.,]+\))\.?$/;
const ALL_EQUAL = /^(?:a?tied?|equal|both|neither|(?:the)?same|empate|iguales)\.?$/;

/** @param {string} text */
function normalizeChoiceName(text) {
  const compact = normalizeAnswer(text).replace(/[ _]/g, "");
  return compact.replaceAll("≥", ">=").replaceAll("≤", "<=").replaceAll("−", "-");
}

/**
 * Split `text` into names and separators, each with whether it is a name.
 * @param {string} text
 * @param {Part["spellings"]} spellings
 */
function tokenizeNames(text, spellings) {
  // Filled from the end, so that each index knows whether the rest of the text can be parsed.
  /** @type {[string, boolean][][]} */
  const suffixes = [];
  suffixes[text.length] = [];
  for (let index = text.length - 1; index >= 0; index--) {
    const name = spellings.find(
      ([form]) => text.startsWith(form, index) && suffixes[index + form.length],
    );
    const separator = SEPARATOR.exec(text.slice(index))?.[0];
    if (name) suffixes[index] = [[name[1], true], ...suffixes[index + name[0].length]];
    else if (separator && suffixes[index + separator.length])
      suffixes[index] = [[separator, false], ...suffixes[index + separator.length]];
  }
  return suffixes[0]?.length ? suffixes[0] : null;
}

/**
 * Return the names in groups joined by `=`, and whether `>` or `<` put them in order.
 * @param {string} responseText
 * @param {Pick<Part, "names" | "spellings">} part
 */
function parseNameList(responseText, { names, spellings }) {
  const trimmed = responseText.trim();
  if (names.includes(trimmed)) return { groups: [[trimmed]], isRanked: false };
  const text = normalizeChoiceName(responseText.slice(0, MAX_LENGTH * 2));
  const tokens =
    tokenizeNames(text, spellings) ?? tokenizeNames(text.replace(REMARK, ""), spellings);
  if (!tokens) return ALL_EQUAL.test(text) ? { groups: [names], isRanked: false } : null;
  /** @type {string[][]} */
  const groups = [];
  let [separator, separators] = ["", ""];
  for (const [token, isName] of tokens) {
    if (isName) groups.push([...((separator === "=" && groups.pop()) || []), token]);
    separator = isName ? "" : separator + token;
    separators += isName ? "" : token;
  }
  const [ascending, descending] = [separators.includes("<"), separators.includes(">")];
  const hasDuplicate = new Set(groups.flat()).size < groups.flat().length;
  if (!groups.length || hasDuplicate || (ascending && descending)) return null;
  return { groups: ascending ? groups.reverse() : groups, isRanked: ascending || descending };
}

/**
 * Return the selected names, or null if unreadable. A ranking selects its first group.
 * @param {string} responseText
 * @param {Pick<Part, "names" | "spellings">} part
 */
export function parseNames(responseText, part) {
  const nameList = parseNameList(responseText, part);
  return nameList && (nameList.isRanked ? nameList.groups[0] : nameList.groups.flat());
}

/**
 * Return all the names in order, or null if unreadable. A false tie gives an empty order.
 * @param {string} responseText
 * @param {Pick<Part, "names" | "spellings" | "accepted">} part
 */
export function parseOrder(responseText, part) {
  const groups = parseNameList(responseText, part)?.groups;
  if (groups?.flat().length !== part.names.length || !groups) return null;
  const areTiesTrue = groups.every((group) =>
    part.accepted.some((tie) => group.every((name) => tie.includes(name))),
  );
  return areTiesTrue ? groups.flat() : [];
}
