// DOM queries, template cloning and message formatting.

/**
 * Return the first element under `root` that matches `selector`, or throw.
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLElement}
 */
export function getElement(selector, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`No element matches ${selector}`);
  return element;
}

/** @param {string} selector @param {ParentNode} [root] */
export function getElements(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** @param {string} selector @param {ParentNode} [root] */
export function getInput(selector, root = document) {
  return /** @type {HTMLInputElement} */ (getElement(selector, root));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export function createElement(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * Clone the `<template>` whose id is `name`.
 * @param {string} name
 * @param {Record<string, Html>} [slots] the content to set, by class name
 */
export function cloneTemplate(name, slots = {}) {
  const template = /** @type {HTMLTemplateElement} */ (getElement(`template#${name}`));
  const fragment = document.importNode(template.content, true);
  for (const [slot, html] of Object.entries(slots)) {
    getElement(`.${slot}`, fragment).innerHTML = html;
  }
  return getElement("*", fragment);
}

/** @param {string} text @returns {Html} */
export function escapeHtml(text) {
  return text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
}

/**
 * Return the set's message `key`, with its slots filled from `values`.
 * @param {PracticeSet} set
 * @param {string} key
 * @param {Record<string, Html | number>} [values]
 * @returns {Html}
 */
export function say(set, key, values = {}) {
  return set.words[key].replace(/\{(\w+)\}/g, (slot, name) => String(values[name] ?? slot));
}

/** Format `value` to `digits` significant digits, with the set's decimal separator.
 * @param {PracticeSet} set @param {number} value @param {number} [digits] */
export function formatNumber(set, value, digits = 4) {
  const text = String(Number(value.toPrecision(digits)));
  return set.decimalComma ? text.replace(".", ",") : text;
}

/** Put `html` in the live region for screen readers, without moving the focus.
 * @param {Html} html */
export function announce(html) {
  getElement("#spoken").innerHTML = html;
  for (const element of getElements("#spoken [tabindex]")) element.removeAttribute("tabindex");
}
