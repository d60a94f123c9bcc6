// The history of attempts in the practice view. Leaving a problem never discards its attempt.

import { chooseFreshProblem, chooseNextExercise, chooseTargetedProblem } from "./choosing.js";

/** @import { Progress } from "./progress.js" */

/** @param {Problem} problem @param {string} mistakeId @returns {Attempt} */
function createAttempt(problem, mistakeId) {
  return {
    problem: problem.id,
    typed: problem.parts.map(() => ""),
    checked: [],
    settled: [],
    steps: [],
    clean: true,
    slips: [],
    aim: mistakeId,
  };
}

export class AttemptHistory {
  /** @param {Progress} progress */
  constructor(progress) {
    this.progress = progress;
  }

  /** @returns {Attempt} */
  get current() {
    const { progress } = this;
    return (
      progress.saved.attempt ??
      this.openProblem(chooseFreshProblem(progress, chooseNextExercise(progress, "")))
    );
  }

  /** Return every attempt, oldest first. */
  listAttempts() {
    const { earlier, attempt, later } = this.progress.saved;
    return [...earlier, ...(attempt ? [attempt] : []), ...later];
  }

  /** @param {Attempt} attempt */
  isFinished(attempt) {
    return attempt.settled.length === this.progress.getProblem(attempt.problem).parts.length;
  }

  /** Make `attempt` the current and latest one. It replaces any other at the same problem.
   * @param {Attempt} attempt */
  pushAttempt(attempt) {
    const earlier = this.listAttempts().filter(({ problem }) => problem !== attempt.problem);
    Object.assign(this.progress.saved, { earlier, attempt, later: [] });
    return attempt;
  }

  /** Resume the unfinished attempt at `problem`, or else start a new one.
   * @param {Problem} problem @param {string} [mistakeId] the mistake it was chosen to expose */
  openProblem(problem, mistakeId = "") {
    const unfinished = this.listAttempts().find(
      (attempt) => attempt.problem === problem.id && !this.isFinished(attempt),
    );
    this.progress.markSeen(problem);
    return this.pushAttempt(unfinished ?? createAttempt(problem, mistakeId));
  }

  /** Resume the exercise's latest attempt, unless the student finished it and moved on.
   * @param {string} exerciseId */
  openExercise(exerciseId) {
    const { progress } = this;
    const { earlier, attempt, later } = progress.saved;
    const latest = [...earlier, ...later, attempt].findLast(
      (other) => other && progress.getProblem(other.problem).exercise === exerciseId,
    );
    if (latest && !latest.dismissed) this.pushAttempt(latest);
    else this.openProblem(chooseFreshProblem(progress, exerciseId));
  }

  /** Open a new problem that suits the current attempt's mistakes.
   * @param {boolean} sameExercise */
  openNewProblem(sameExercise) {
    const { progress, current } = this;
    const { exercise } = progress.getProblem(current.problem);
    const targeted = chooseTargetedProblem(progress, current, sameExercise);
    const nextExercise = sameExercise ? exercise : chooseNextExercise(progress, exercise);
    current.dismissed = this.isFinished(current);
    this.openProblem(
      targeted?.problem ?? chooseFreshProblem(progress, nextExercise),
      targeted?.mistakeId,
    );
  }

  /** Move through the history by `offset`, which is -1 for back and 1 for forward.
   * @param {-1 | 1} offset */
  moveBy(offset) {
    const { saved } = this.progress;
    const attempts = this.listAttempts();
    const index = saved.earlier.length + offset;
    saved.earlier = attempts.slice(0, index);
    saved.attempt = attempts[index];
    saved.later = attempts.slice(index + 1);
  }
}
