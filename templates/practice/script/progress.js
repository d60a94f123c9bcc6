// The student's progress, persisted in local storage where the browser allows it.

/** @param {PracticeSet} set @returns {Saved} */
function createEmptyRecord({ edition }) {
  const attempts = { attempt: null, earlier: [], later: [] };
  return { edition, standings: [], slips: [], seen: [], ...attempts, exam: null };
}

export class Progress {
  /** @param {PracticeSet} set */
  constructor(set) {
    this.set = set;
    this.storageKey = `quizgen-practice-1-${set.id}`;
    // This has its own key because it changes on every scroll, which other tabs must not follow.
    this.screenKey = `${this.storageKey}-screen`;
    this.saved = createEmptyRecord(set);
    this.isPersistent = true;
    this.load();
  }

  /** Return the value stored under `key`, or null. @param {string} key */
  readItem(key) {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null");
    } catch {
      this.isPersistent = false;
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  writeItem(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      this.isPersistent = true;
    } catch {
      this.isPersistent = false;
    }
  }

  load() {
    const stored = this.readItem(this.storageKey) ?? {};
    // Another edition of the page may hold other problems under the same ids.
    const { standings = [], slips = [] } = stored;
    const valid = stored.edition === this.set.edition ? stored : { standings, slips };
    this.saved = { ...createEmptyRecord(this.set), ...valid };
  }

  save() {
    this.writeItem(this.storageKey, this.saved);
  }

  reset() {
    this.saved = createEmptyRecord(this.set);
    this.save();
  }

  /** @param {string} id */
  getProblem(id) {
    const problem = this.set.problems.find((candidate) => candidate.id === id);
    if (!problem) throw new Error(`There is no problem ${id}`);
    return problem;
  }

  /** @param {string} exerciseId @returns {Standing} */
  getStanding(exerciseId) {
    return new Map(this.saved.standings).get(exerciseId) ?? { tried: 0, right: 0, streak: 0 };
  }

  /** @param {Exercise} exercise */
  isMastered(exercise) {
    return this.getStanding(exercise.id).streak >= exercise.goal;
  }

  /** @param {Problem} problem @param {boolean} isCorrect */
  recordResult(problem, isCorrect) {
    const before = this.getStanding(problem.exercise);
    const after = {
      tried: before.tried + 1,
      right: before.right + Number(isCorrect),
      streak: isCorrect ? before.streak + 1 : 0,
    };
    this.saved.standings = [...new Map(this.saved.standings).set(problem.exercise, after)];
  }

  /** @param {Problem} problem */
  markSeen(problem) {
    this.saved.seen = [...this.saved.seen.filter((id) => id !== problem.id), problem.id];
  }

  /** Return each mistake id with the number of problems it was made on, most frequent first. */
  countMistakes() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const id of this.saved.slips) counts.set(id, (counts.get(id) ?? 0) + 1);
    return [...counts].filter(([id]) => id in this.set.mistakes).sort((a, b) => b[1] - a[1]);
  }
}
