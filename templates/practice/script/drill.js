// The practice view: one problem, one part at a time.

import { AttemptHistory } from "./attempts.js";
import { announce, cloneTemplate, createElement, getElement, getInput, say } from "./dom.js";
import { createPartForm, createSelfMark, createStepItems, getResponse } from "./field.js";
import { lockForm, requestSelfMark, showAnswer, showMark } from "./field.js";
import { fitContent } from "./layout.js";
import { markResponse } from "./marker.js";

/** @import { Progress } from "./progress.js" */

export class Drill {
  /** @param {Progress} progress */
  constructor(progress) {
    this.progress = progress;
    this.set = progress.set;
    this.history = new AttemptHistory(progress);
    const topic = getInput("#topic");
    topic.append(...this.set.exercises.map(({ id, title }) => new Option(title, id)));
    topic.onchange = () => {
      this.history.openExercise(topic.value);
      this.render();
    };
    const innerHTML = say(this.set, "previous");
    getElement("#another").before(createElement("button", { id: "previous", innerHTML }));
    getElement("#another").hidden = this.set.exercises.length === 1;
    this.bindNavigation("#previous", () => this.history.moveBy(-1));
    this.bindNavigation("#another", () => this.history.openNewProblem(true));
    this.bindNavigation("#next", () =>
      progress.saved.later.length ? this.history.moveBy(1) : this.history.openNewProblem(false),
    );
    getElement("#whole-solution").onclick = () => this.showSolution();
  }

  get attempt() {
    return this.history.current;
  }

  get problem() {
    return this.progress.getProblem(this.attempt.problem);
  }

  /** @param {string} selector @param {() => void} navigate */
  bindNavigation(selector, navigate) {
    getElement(selector).onclick = () => {
      navigate();
      this.render();
      getElement("#problem-title").focus();
    };
  }

  /** @param {Part} part */
  getForm(part) {
    return getElement(`#parts [data-part="${part.id}"]`);
  }

  /** Record the problem as failed at its first error or hint, even if it is then left. */
  recordFailure() {
    if (this.attempt.clean) this.progress.recordResult(this.problem, false);
    this.attempt.clean = false;
  }

  /** @param {Part} part @param {Outcome} outcome */
  finishPart(part, outcome) {
    const { attempt, problem } = this;
    if (outcome !== "correct") this.recordFailure();
    attempt.settled.push(outcome);
    const isFinished = this.history.isFinished(attempt);
    if (isFinished && attempt.clean) this.progress.recordResult(problem, true);
    this.render();
    const result = getElement(".result", this.getForm(part));
    announce(result.innerHTML);
    // The focus never moves to a button, where one more Enter would leave the problem.
    if (outcome === "correct" && !isFinished) {
      getElement("#parts > :last-child :is(input, textarea)").focus();
    } else {
      result.tabIndex = -1;
      result.focus();
    }
  }

  /** @param {Part} part @param {HTMLElement} form */
  checkResponse(part, form) {
    const { attempt } = this;
    const response = getResponse(form);
    attempt.typed[attempt.settled.length] = response;
    attempt.checked[attempt.settled.length] = response;
    if (part.type === "open") {
      this.render();
      return getElement(".key", this.getForm(part)).focus();
    }
    const mark = markResponse(this.set, part, response);
    if (mark.verdict === "correct") return this.finishPart(part, "correct");
    if (mark.verdict !== "unreadable") this.recordFailure();
    const newMistakes = mark.mistakes.filter((id) => !attempt.slips.includes(id));
    attempt.slips.push(...newMistakes);
    this.progress.saved.slips.push(...newMistakes);
    const box = showMark(this.set, form, mark);
    announce(box.innerHTML);
    box.scrollIntoView({ block: "nearest" });
    this.renderStanding();
    this.progress.save();
  }

  showSolution() {
    this.attempt.solutionShown = true;
    this.render();
    getElement("#steps > li").focus();
  }

  /** Return the part's hints that are shown, and how many remain. @param {Part} part */
  getHints(part) {
    const { attempt, problem } = this;
    const steps = part.steps.filter((index) => attempt.steps.includes(index));
    const isReminded = attempt.reminded?.includes(part.id) || steps.length > 0;
    const reminders = part.reminder ? [`<p>${part.reminder}</p>`] : [];
    const shown = [...(isReminded ? reminders : []), ...steps.map((index) => problem.steps[index])];
    return { shown, remainingCount: reminders.length + part.steps.length - shown.length };
  }

  /** @param {Part} part */
  showHint(part) {
    const { attempt } = this;
    if (part.reminder && !this.getHints(part).shown.length) {
      (attempt.reminded ??= []).push(part.id);
    } else {
      const unseen = part.steps.filter((index) => !attempt.steps.includes(index));
      attempt.steps.push(unseen[0]);
    }
    this.recordFailure();
    const { shown, remainingCount } = this.getHints(part);
    if (part.endsWithAnswer && !remainingCount) this.finishPart(part, "shown");
    else this.render();
    const form = this.getForm(part);
    const hint = getElement(".hints > :last-child", form);
    (remainingCount ? getElement(".hint", form) : hint).focus({ preventScroll: true });
    if (remainingCount) announce(shown[shown.length - 1]);
    // The buttons are sticky, so they stay on screen below a hint of any height.
    form.scrollIntoView({ block: "end" });
    if (hint.getBoundingClientRect().top < 0) hint.scrollIntoView({ block: "start" });
  }

  /** @param {Part} part */
  createActions(part) {
    const { set } = this;
    const isOpen = part.type === "open";
    const actions = cloneTemplate("actions", { check: say(set, isOpen ? "compare" : "check") });
    const { shown, remainingCount } = this.getHints(part);
    const hintButton = getInput(".hint", actions);
    hintButton.hidden = isOpen || !(shown.length + remainingCount);
    hintButton.disabled = !remainingCount;
    if (part.endsWithAnswer && remainingCount === 1) hintButton.innerHTML = say(set, "last_step");
    hintButton.onclick = () => this.showHint(part);
    getElement(".give-up", actions).onclick = () => this.finishPart(part, "shown");
    return actions;
  }

  /** @param {Part} part @param {number} index */
  renderPart(part, index) {
    const { attempt, set } = this;
    const response = attempt.typed[index];
    const form = createPartForm(part, response, "drill");
    const outcome = attempt.settled[index];
    const isOpen = part.type === "open";
    const isChecked = attempt.checked[index] === response;
    const { shown } = this.getHints(part);
    if (shown.length && !attempt.solutionShown) {
      const hints = createElement("ol", { className: "steps hints" });
      hints.append(...createStepItems(shown));
      getElement(".field", form).before(hints);
    }
    if (isChecked && !isOpen) showMark(set, form, markResponse(set, part, response));
    if (outcome) {
      lockForm(form);
      if (isOpen && outcome !== "shown") showMark(set, form, createSelfMark(outcome === "correct"));
      if (isOpen || outcome !== "correct") showAnswer(set, form, part);
    } else if (isOpen && isChecked) {
      lockForm(form);
      showAnswer(set, form, part);
      requestSelfMark(form, (isCorrect) => this.finishPart(part, isCorrect ? "correct" : "missed"));
    } else {
      form.append(this.createActions(part));
      form.addEventListener("submit", () => this.checkResponse(part, form));
      form.oninput = () => {
        attempt.typed[index] = getResponse(form);
        this.progress.save();
      };
    }
    return form;
  }

  renderStanding() {
    const { set, progress, problem } = this;
    const [exercise] = set.exercises.filter(({ id }) => id === problem.exercise);
    const isMastered = progress.isMastered(exercise);
    const values = { n: progress.getStanding(exercise.id).streak, goal: exercise.goal };
    getElement("#problem-title").textContent = exercise.title;
    getElement("#standing").innerHTML = say(set, isMastered ? "mastered" : "streak", values);
    getElement("#standing").classList.toggle("mastered", isMastered);
  }

  render() {
    const { attempt, problem, set } = this;
    const { aim, solutionShown } = attempt;
    const isFinished = this.history.isFinished(attempt);
    const card = getElement("#problem");
    // Replacing an unchanged body would reset the scroll offset of its pictures and tables.
    if (card.dataset.problem !== problem.id) getElement("#body").innerHTML = problem.body;
    card.dataset.problem = problem.id;
    getInput("#topic").value = problem.exercise;
    getElement("#aim").hidden = !aim;
    getElement("#aim").innerHTML = aim && say(set, "aim", { name: set.mistakes[aim] });
    const parts = problem.parts.slice(0, attempt.settled.length + 1);
    getElement("#parts").replaceChildren(
      ...parts.map((part, index) => this.renderPart(part, index)),
    );
    getElement("#steps").replaceChildren(...createStepItems(solutionShown ? problem.steps : []));
    getElement("#solution").hidden = !solutionShown;
    getElement("#whole-solution").hidden =
      !isFinished || solutionShown || attempt.steps.length === problem.steps.length;
    getElement("#previous").hidden = !this.progress.saved.earlier.length;
    getElement("#next").classList.toggle("primary", isFinished);
    this.renderStanding();
    fitContent(set, card);
    this.progress.save();
  }
}
