// The mock exam: a timed paper, marked only once it is submitted.

import { chooseExamProblems } from "./choosing.js";
import {
  announce,
  cloneTemplate,
  formatNumber,
  getElement,
  getElements,
  getInput,
  say,
} from "./dom.js";
import { createPartForm, createSelfMark, createStepItems, getResponse } from "./field.js";
import { lockForm, requestSelfMark, showAnswer, showMark } from "./field.js";
import { fitContent } from "./layout.js";
import { markProblem } from "./marker.js";
import { ExamNavigator } from "./navigator.js";

/** @import { Progress } from "./progress.js" */
/** @import { Viewport } from "./viewport.js" */

const MINUTE_MS = 60_000;

export class MockExam {
  /** @param {Progress} progress @param {Viewport} viewport */
  constructor(progress, viewport) {
    this.progress = progress;
    this.set = progress.set;
    this.navigator = new ExamNavigator(this.set, viewport);
    this.hasWarned = false;
    this.bindSetupForm();
    getElement("#hand-in").onclick = () => this.requestSubmission();
    getElement("#hand-in-yes").onclick = () => this.finishExam("handed");
    getElement("#hand-in-no").onclick = () => {
      getElement("#hand-in-question").hidden = true;
      getElement("input, textarea", this.getBlankForms()[0]).focus();
    };
    getElement("#paper").oninput = () => (getElement("#hand-in-question").hidden = true);
    // The marked paper stays until the next exam starts.
    getElement("#exam-again").onclick = () => {
      getElement("#exam-setup").hidden = false;
      getElement("#exam-again").hidden = true;
      getElement("#exam-count").focus();
    };
    setInterval(() => this.updateClock(), 500);
  }

  get isRunning() {
    return this.progress.saved.exam?.ended === "";
  }

  bindSetupForm() {
    const { exercises, problems, minutesPerPart } = this.set;
    const count = getInput("#exam-count");
    const minutes = getInput("#exam-minutes");
    const paperLength = exercises.reduce((sum, exercise) => sum + exercise.repeat, 0);
    const meanPartCount = problems.flatMap((problem) => problem.parts).length / problems.length;
    count.max = String(problems.length);
    count.valueAsNumber = Math.min(paperLength, problems.length);
    const suggestMinutes = () => {
      minutes.valueAsNumber = Math.ceil(count.valueAsNumber * meanPartCount * minutesPerPart);
    };
    suggestMinutes();
    count.oninput = suggestMinutes;
    getElement("#exam-setup").onsubmit = (event) => {
      event.preventDefault();
      this.startExam(count.valueAsNumber, minutes.valueAsNumber);
    };
  }

  /** @param {number} problemCount @param {number} minutes */
  startExam(problemCount, minutes) {
    const problems = chooseExamProblems(this.progress, problemCount).map((problem) => problem.id);
    const deadline = Date.now() + minutes * MINUTE_MS;
    this.progress.saved.exam = { problems, typed: {}, judged: {}, deadline, ended: "" };
    this.hasWarned = false;
    this.render();
    getElement("#exam-title").focus();
  }

  getBlankForms() {
    return getElements("#paper form").filter((form) => !getResponse(form).trim());
  }

  /** Submit the exam, after a confirmation if any part is blank. */
  requestSubmission() {
    const n = this.getBlankForms().length;
    if (!n) return this.finishExam("handed");
    const total = getElements("#paper form").length;
    getElement("#unanswered").innerHTML = say(this.set, "unanswered", { n, total });
    getElement("#hand-in-question").hidden = false;
    getElement("#hand-in-no").focus();
  }

  updateClock() {
    const { exam } = this.progress.saved;
    if (!exam || exam.ended) return;
    const seconds = Math.ceil((exam.deadline - Date.now()) / 1000);
    if (seconds <= 0) return this.finishExam("late");
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    getElement("#clock").innerHTML = say(this.set, "time_left", { time });
    getElement("#clock").classList.toggle("short", seconds <= 60);
    if (seconds <= 60 && !this.hasWarned) announce(say(this.set, "last_minute"));
    this.hasWarned = seconds <= 60;
  }

  /** @param {Exam} exam @param {Problem} problem @param {Part} part
   * @returns {Mark | null} null for an open answer that the student has yet to mark */
  markPart(exam, { parts }, part) {
    const response = exam.typed[part.id] ?? "";
    if (!response.trim()) return { ...createSelfMark(false), verdict: "blank" };
    if (part.type !== "open") return markProblem(this.set, parts, exam.typed)[parts.indexOf(part)];
    return part.id in exam.judged ? createSelfMark(exam.judged[part.id]) : null;
  }

  /** @param {Exam} exam @param {Problem} problem @returns {ProblemStatus} */
  getStatus(exam, problem) {
    const { parts } = problem;
    const answeredCount = parts.filter(({ id }) => exam.typed[id]?.trim()).length;
    if (!answeredCount) return "blank";
    if (!exam.ended) return answeredCount < parts.length ? "partial" : "answered";
    const marks = parts.map((part) => this.markPart(exam, problem, part));
    if (marks.includes(null)) return "pending";
    return marks.every((mark) => mark?.verdict === "correct") ? "correct" : "wrong";
  }

  /** Count the problem towards progress, unless it is blank or a part has no mark yet.
   * @param {Exam} exam @param {Problem} problem */
  recordProblem(exam, problem) {
    const status = this.getStatus(exam, problem);
    if (status === "blank" || status === "pending") return;
    const mistakes = problem.parts.flatMap(
      (part) => this.markPart(exam, problem, part)?.mistakes ?? [],
    );
    this.progress.recordResult(problem, status === "correct");
    this.progress.saved.slips.push(...new Set(mistakes));
  }

  /** @param {"handed" | "late"} reason */
  finishExam(reason) {
    const { exam } = this.progress.saved;
    if (!exam) return;
    exam.ended = reason;
    for (const problem of this.getProblems()) this.recordProblem(exam, problem);
    this.render();
    getElement("#exam-score").focus();
  }

  getProblems() {
    return this.progress.saved.exam?.problems.map((id) => this.progress.getProblem(id)) ?? [];
  }

  /** @param {Exam} exam @param {Problem} problem @param {Part} part
   * @param {number} problemNumber */
  renderEditablePart(exam, problem, part, problemNumber) {
    const form = createPartForm(part, exam.typed[part.id] ?? "", "exam");
    form.dataset.name = part.letter ? `${problemNumber} (${part.letter})` : `${problemNumber}`;
    form.oninput = () => {
      exam.typed[part.id] = getResponse(form);
      getElement(".result", form).replaceChildren();
      this.renderNavigator();
      this.progress.save();
    };
    // Reporting an unreadable response does not reveal whether it is correct.
    form.onchange = () => {
      const mark = this.markPart(exam, problem, part);
      if (mark?.verdict === "unreadable") announce(showMark(this.set, form, mark).innerHTML);
    };
    return form;
  }

  /** @param {Exam} exam @param {Problem} problem @param {Part} part */
  renderMarkedPart(exam, problem, part) {
    const form = createPartForm(part, exam.typed[part.id] ?? "", "exam");
    const mark = this.markPart(exam, problem, part);
    lockForm(form);
    if (mark) showMark(this.set, form, mark);
    if (mark?.verdict !== "correct" || part.type === "open") showAnswer(this.set, form, part);
    if (mark) return form;
    requestSelfMark(form, (isCorrect) => {
      exam.judged[part.id] = isCorrect;
      this.recordProblem(exam, problem);
      // Only this form is replaced, so that the solutions that are open stay open.
      const markedForm = this.renderMarkedPart(exam, problem, part);
      form.replaceWith(markedForm);
      this.renderScore(exam);
      this.renderNavigator();
      this.progress.save();
      getElement(".key", markedForm).focus();
    });
    return form;
  }

  /** @param {Exam} exam @param {Problem} problem @param {number} problemNumber */
  renderProblem(exam, problem, problemNumber) {
    const title = say(this.set, "problem", { n: problemNumber });
    const card = cloneTemplate("exam-problem", { title, body: problem.body });
    const forms = problem.parts.map((part) =>
      exam.ended
        ? this.renderMarkedPart(exam, problem, part)
        : this.renderEditablePart(exam, problem, part, problemNumber),
    );
    getElement(".parts", card).append(...forms);
    if (exam.ended && problem.steps.length) {
      const solution = getElement("details", card);
      getElement(".steps", solution).append(...createStepItems(problem.steps));
      solution.ontoggle = () => fitContent(this.set, solution);
    } else {
      getElement("details", card).remove();
    }
    return card;
  }

  /** @param {Exam} exam */
  renderScore(exam) {
    const { set } = this;
    const problems = this.getProblems();
    const parts = problems.flatMap((problem) => problem.parts);
    const marks = problems.flatMap((problem) =>
      problem.parts.map((part) => this.markPart(exam, problem, part)),
    );
    const score = parts.reduce(
      (sum, part, index) => sum + part.points * (marks[index]?.score ?? 0),
      0,
    );
    const total = parts.reduce((sum, part) => sum + part.points, 0);
    getElement("#exam-score").innerHTML = [
      exam.ended === "late" ? say(set, "time_up") : "",
      say(set, "score", { n: formatNumber(set, score, 6), total: formatNumber(set, total, 6) }),
      marks.includes(null) ? say(set, "to_judge") : "",
    ].join(" ");
  }

  renderNavigator() {
    const { exam } = this.progress.saved;
    const problems = this.getProblems();
    this.navigator.render(exam ? problems.map((problem) => this.getStatus(exam, problem)) : []);
  }

  render() {
    const { exam } = this.progress.saved;
    getElement("#exam-setup").hidden = exam !== null;
    getElement("#exam-result").hidden = !exam?.ended;
    getElement("#exam-again").hidden = false;
    getElement("#clock").hidden = !this.isRunning;
    getElement("#hand-in").hidden = !this.isRunning;
    getElement("#hand-in-question").hidden = true;
    getElement("nav").hidden = this.isRunning; // the other views would give feedback early
    const cards = exam
      ? this.getProblems().map((problem, index) => this.renderProblem(exam, problem, index + 1))
      : [];
    getElement("#paper").replaceChildren(...cards);
    if (exam?.ended) this.renderScore(exam);
    fitContent(this.set, getElement("#paper"));
    this.renderNavigator();
    this.progress.save();
    this.updateClock();
  }
}
