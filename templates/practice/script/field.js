// The form for one part of a problem: its prompt, its answer field and its mark.

import { cloneTemplate, escapeHtml, getElement, getElements, getInput, say } from "./dom.js";

/** Set the value as typing would, so that input listeners run.
 * @param {HTMLInputElement} input @param {string} value */
export function setInputValue(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {Part} part @param {string} response @param {string} name */
function createOptionsField(part, response, name) {
  const field = cloneTemplate("options");
  for (const { label, text } of part.options) {
    const option = cloneTemplate("option", { label: `(${escapeHtml(label)})`, text });
    const type = part.type === "choices" ? "checkbox" : "radio";
    const checked = response.split(", ").includes(label);
    Object.assign(getInput("input", option), { type, name, value: label, checked });
    field.append(option);
  }
  field.setAttribute("aria-labelledby", `${name}-prompt`);
  return field;
}

/** Return the comma-separated `list` without `name`, which may itself hold commas.
 * @param {string} list @param {string} name */
function removeName(list, name) {
  return `, ${list}, `.replace(`, ${name}, `, ", ").slice(2, -2);
}

/** Create a button that toggles `name` in a list of names, or selects it as the only answer.
 * @param {Part} part @param {string} name @param {HTMLInputElement} input */
function createNameButton(part, name, input) {
  const button = cloneTemplate("name-button", { name: escapeHtml(name) });
  const getList = () => input.value.trim().replace(/,$/, "");
  const isListed = () => removeName(getList(), name) !== getList();
  const renderState = () => button.setAttribute("aria-pressed", String(isListed()));
  button.onclick = () => {
    if (!part.allowsSeveralNames || !getList()) setInputValue(input, name);
    else setInputValue(input, isListed() ? removeName(getList(), name) : `${getList()}, ${name}`);
  };
  input.addEventListener("input", renderState);
  renderState();
  return button;
}

/** @param {Part} part @param {string} response @param {string} name */
function createTextField(part, response, name) {
  const field = cloneTemplate(part.type === "open" ? "prose-field" : "short-field");
  const input = getInput(".entry", field);
  input.value = response;
  input.setAttribute("aria-describedby", `${name}-prompt`);
  input.toggleAttribute("data-numeric", part.type === "number" || part.type === "interval");
  if (part.type === "names" || part.type === "order") {
    const buttons = part.names.map((candidate) => createNameButton(part, candidate, input));
    getElement(".names", field).append(...buttons);
  }
  return field;
}

/** @param {Part} part @param {string} response @param {string} idPrefix unique to the view */
export function createPartForm(part, response, idPrefix) {
  const letter = part.letter && `(${part.letter})`;
  const form = cloneTemplate("part", { letter, words: part.prompt, instruction: part.instruction });
  const name = `${idPrefix}-${part.id}`;
  const createField = part.options.length ? createOptionsField : createTextField;
  form.dataset.part = part.id;
  getElement(".prompt", form).id = `${name}-prompt`;
  getElement(".field", form).append(createField(part, response, name));
  form.onsubmit = (event) => event.preventDefault();
  return form;
}

/** Return the form's response, as `quizgen check` would be given it. @param {HTMLElement} form */
export function getResponse(form) {
  const inputs = /** @type {HTMLInputElement[]} */ (getElements(".entry, input:checked", form));
  return inputs.map((input) => input.value).join(", ");
}

/** @param {HTMLElement} form */
export function lockForm(form) {
  for (const input of getElements("input, textarea", form)) input.setAttribute("disabled", "");
  form.querySelector(".names")?.remove();
  if (form.querySelector(".entry") && !getResponse(form)) getElement(".field", form).remove();
}

/** @param {PracticeSet} set @param {HTMLElement} form @param {Mark} mark */
export function showMark(set, form, mark) {
  const names = mark.mistakes.map((id) => set.mistakes[id]).join("; ");
  const verdict = say(set, `verdict.${mark.verdict}`, { names });
  const redundantPrefix = [`${verdict}.`, say(set, "wrong-choice")].find((prefix) =>
    mark.feedback.startsWith(prefix),
  );
  const feedback = mark.feedback.slice(redundantPrefix?.length);
  const box = cloneTemplate("mark", { verdict, feedback });
  box.dataset.verdict = mark.verdict;
  getElement(".result", form).replaceChildren(box);
  return box;
}

/** @param {PracticeSet} set @param {HTMLElement} form @param {Part} part */
export function showAnswer(set, form, part) {
  const caption = say(set, part.type === "open" ? "model_answer" : "answer");
  getElement(".result", form).append(cloneTemplate("key", { caption, answer: part.answer }));
}

/** Ask the student to mark their own open answer.
 * @param {HTMLElement} form @param {(isCorrect: boolean) => void} onMarked */
export function requestSelfMark(form, onMarked) {
  const question = cloneTemplate("judge");
  getElement(".yes", question).onclick = () => onMarked(true);
  getElement(".no", question).onclick = () => onMarked(false);
  getElement(".result", form).append(question);
}

/** @param {boolean} isCorrect @returns {Mark} */
export function createSelfMark(isCorrect) {
  const verdict = isCorrect ? "correct" : "wrong";
  return { verdict, score: Number(isCorrect), feedback: "", mistakes: [] };
}

/** @param {Html[]} steps */
export function createStepItems(steps) {
  return steps.map((step) => cloneTemplate("step", { prose: step }));
}
