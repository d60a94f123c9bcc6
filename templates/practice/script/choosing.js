// Selection of the next problem.

/** @import { Progress } from "./progress.js" */

/**
 * Return the problem with the greatest sort key, compared lexicographically. Ties break at random.
 * @param {Problem[]} problems
 * @param {(problem: Problem) => number[]} getSortKey
 * @returns {Problem | undefined}
 */
function findBestProblem(problems, getSortKey) {
  const ranked = problems.map((problem) => ({
    problem,
    key: [...getSortKey(problem), Math.random()],
  }));
  ranked.sort((a, b) => b.key.map((rank, index) => rank - a.key[index]).find(Boolean) ?? 0);
  return ranked[0]?.problem;
}

/** Choose an unseen problem of an exercise, or else its least recently seen one.
 * @param {Progress} progress @param {string} exerciseId */
export function chooseFreshProblem(progress, exerciseId) {
  const problems = progress.set.problems.filter((problem) => problem.exercise === exerciseId);
  return findBestProblem(problems, ({ id }) => [-progress.saved.seen.indexOf(id)]) ?? problems[0];
}

/**
 * Choose a problem that exposes one of the attempt's mistakes, trying the latest mistake first.
 * @param {Progress} progress
 * @param {Attempt} attempt
 * @param {boolean} sameExercise whether the problem must be of the attempt's exercise
 */
export function chooseTargetedProblem(progress, attempt, sameExercise) {
  const previous = progress.getProblem(attempt.problem);
  const candidates = progress.set.problems.filter(
    (problem) => problem !== previous && (!sameExercise || problem.exercise === previous.exercise),
  );
  for (const mistakeId of [...attempt.slips].reverse()) {
    const problem = findBestProblem(
      candidates.filter(({ exposes }) => exposes[mistakeId] > 0),
      ({ id, exercise, exposes }) => {
        const seenIndex = progress.saved.seen.indexOf(id);
        const isSame = exercise === previous.exercise;
        return [Number(seenIndex < 0), exposes[mistakeId], Number(isSame), -seenIndex];
      },
    );
    if (problem) return { problem, mistakeId };
  }
  return null;
}

/** Return the id of the next exercise in cyclic order, skipping mastered ones unless all are.
 * @param {Progress} progress @param {string} previousId */
export function chooseNextExercise(progress, previousId) {
  const { exercises } = progress.set;
  const start = exercises.findIndex((exercise) => exercise.id === previousId) + 1;
  const rotated = [...exercises.slice(start), ...exercises.slice(0, start)];
  return (rotated.find((exercise) => !progress.isMastered(exercise)) ?? rotated[0]).id;
}

/** Choose `count` distinct problems by cycling through the bank's exercises. A shorter exam takes
 * a random sample of the exercises, so that it can reach the later ones.
 * @param {Progress} progress @param {number} count */
export function chooseExamProblems(progress, count) {
  const { exercises, problems } = progress.set;
  const order = exercises.flatMap((exercise) => Array(exercise.repeat).fill(exercise.id));
  while (order.length > count) order.splice(Math.floor(Math.random() * order.length), 1);
  /** @type {Set<Problem>} */
  const chosen = new Set();
  for (let index = 0; chosen.size < Math.min(count, problems.length); index++) {
    const problem = chooseFreshProblem(progress, order[index % order.length]);
    if (!chosen.has(problem)) progress.markSeen(problem);
    chosen.add(problem);
  }
  return [...chosen];
}
