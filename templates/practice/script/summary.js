// The progress view: which exercises are mastered, and which mistakes recur.

import { cloneTemplate, escapeHtml, getElement, say } from "./dom.js";

/** @import { Progress } from "./progress.js" */

/** @param {Progress} progress @param {(exerciseId: string) => void} openExercise */
export function renderSummary(progress, openExercise) {
  const { set } = progress;
  const n = set.exercises.filter((exercise) => progress.isMastered(exercise)).length;
  getElement("#mastery").innerHTML = say(set, "mastery", { n, total: set.exercises.length });
  Object.assign(getElement("#mastery-bar"), { max: set.exercises.length, value: n });
  const rows = set.exercises.map((exercise) => {
    const { tried, right, streak } = progress.getStanding(exercise.id);
    const isMastered = progress.isMastered(exercise);
    const state = isMastered ? "mastered" : tried ? "streak" : "not_started";
    const row = cloneTemplate("standing-row", {
      title: escapeHtml(exercise.title),
      tally: tried ? say(set, "tally", { n: right, total: tried }) : "–",
      badge: say(set, state, { n: streak, goal: exercise.goal }),
    });
    getElement(".badge", row).classList.toggle("mastered", isMastered);
    getElement(".title", row).onclick = () => openExercise(exercise.id);
    return row;
  });
  getElement("#standings").replaceChildren(...rows);
  const mistakes = progress.countMistakes().map(([id, count]) => {
    const badge = say(set, count === 1 ? "slip_once" : "slip_recurs", { n: count });
    const item = cloneTemplate("slip", { name: set.mistakes[id], badge });
    getElement(".badge", item).classList.toggle("recurring", count > 1);
    return item;
  });
  getElement("#slips").replaceChildren(...mistakes);
  getElement("#no-slips").hidden = mistakes.length > 0;
  getElement("#reset-question").hidden = true;
  progress.save();
  getElement("#kept").innerHTML = say(set, progress.isPersistent ? "kept" : "not_kept");
}

/** @param {Progress} progress @param {() => void} onReset */
export function bindResetButtons(progress, onReset) {
  /** @param {boolean} isVisible */
  const toggleConfirmation = (isVisible) => {
    getElement("#reset-question").hidden = !isVisible;
    getElement(isVisible ? "#reset-no" : "#reset").focus();
  };
  getElement("#reset").onclick = () => toggleConfirmation(true);
  getElement("#reset-no").onclick = () => toggleConfirmation(false);
  getElement("#reset-yes").onclick = () => {
    progress.reset();
    onReset();
    toggleConfirmation(false);
  };
}
