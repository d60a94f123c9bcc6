verdict:
  correct: Correct
  carried: Follows from your earlier answer
  imprecise: Not precise enough
  mistake: Not correct
  wrong: Not correct
  unreadable: Could not be read
  pending: Waiting to be marked
  blank: No answer
  dropped: Not counted
  adjusted: Marked by your teacher
accepted: Your teacher accepted this answer.
unreadable: This answer could not be read, so it earns no points.
points-hint: Type the points for this open answer, from 0 to {{ maximum }}.
later: Your teacher will look at this answer.
dated: A spreadsheet seems to have turned this answer into a date. Your teacher will check it.
feedback:
  title: Feedback
  version: Version {{ name }}
  score: "{{ score }} of {{ out_of }}"
  total: Your score
  provisional-total: Your provisional score
  provisional: This score is provisional. Some answers are waiting for your teacher.
  disputed: Your result is provisional. Your teacher is checking how your answers were recorded, and they will appear here afterwards.
  problem: Problem {{ id }}
  typed: "Your answer:"
  key: "Answer:"
  solution: Worked solution
review:
  unknown-student: This student is not on the roster. Check the spelling.
  unknown-student-like: This student is not on the roster. If it is {{ name }}, correct the name or id.
  unknown-student-id: The name is on the roster, but the id '{{ id }}' is not. Correct the row, or use 'confirm' in the adjustments file.
  unknown-student-name: The identifiers in this row, with the name '{{ name }}', do not agree on one student. Correct the row, or use 'confirm' or 'reassign' in the adjustments file.
  unknown-student-shared: Another row gives the id {{ id }} with a different name. Correct the wrong one, or use 'confirm' in the adjustments file.
  unknown-student-nameless: These answers have no student's name or id.
  unknown-version: Not marked, as the set has no version '{{ version }}'.
  unknown-version-missing: Not marked, as the version is not known. Give it in a column headed 'version'.
  unknown-problem: Not marked, as this student's paper has no such problem or part.
  other-version: The roster gives version {{ own }}, but the answers are marked as version {{ sat }}, as the file says. If that is a slip, correct it and grade again.
  other-version-mixed: The answers are to problems of several versions, and each is marked as it is named.
  namesake-taken: Several students fit this row ({{ ids }}). Give the version, or one of those ids.
  other-key: These answers fit the key of version {{ version }} far better than this student's. Correct the id or the version, or use 'confirm' in the adjustments file.
  other-set: These answers fit no key of this set, and may belong to another set. If they belong here, use 'confirm' in the adjustments file.
  namesake-unsure: Several students have this name ({{ ids }}). Give the version or the id.
  namesake-versions: "{{ name }} appears with more than one version, so each has a row of its own."
  duplicate: This part has another answer ('{{ later }}') at {{ place }}. Correct the wrong row, or give the right answer under 'answers' in the adjustments file.
  duplicate-undated: The attempt at {{ place }} was marked instead, but no date shows which is later. To accept that, use 'confirm' in the adjustments file.
  duplicate-paper: This student has both a paper and an online attempt at the same exercises, and both were counted.
  not-read-earlier: An earlier attempt. The one at {{ place }} was marked.
  doubtful: "{{ why }} Give the answer under 'answers', or the points under 'marks', in the adjustments file."
  pending-points: "'{{ points }}' is not a number of points from 0 to {{ maximum }}."
  shifted-offset: The answers seem to stand in the wrong columns. Correct the row, or use 'confirm' in the adjustments file.
  shifted: This row has more cells than there are headings. If an answer holds a comma, put it in quotation marks.
  date: A spreadsheet seems to have turned a fraction or decimal into a date. Retype it as text.
  unreadable: Retype it or give a mark. {{ why }}
  pending: An open answer. Type its points in the sheet, or in the adjustments file. {{ why }}
  no-column: The file has no column for this part. Add the column, or use 'drop' or 'confirm' in the adjustments file.
  absent: Nothing could be marked, so the score is left empty.
  blank: No answer, so it scores 0.
  column: Column {{ number }} ('{{ heading }}') is not a problem's number, and was not read.
  row: This row is not a student's, and was not read.
  sheet: The sheet '{{ sheet }}' was not read. Save it as a file of its own to grade it.
reason:
  unknown-student: Students not recognised
  unknown-version: Answers with no known version
  unknown-problem: Answers to unknown problems
  other-version: Students who sat another version
  namesake: Names shared by several students
  duplicate: Parts answered twice
  other-set: Rows that may belong to another set
  other-key: Rows that fit another version's key
  doubtful: Answers that may have been misread
  shifted: Shifted rows
  date: Answers turned into dates
  unreadable: Unreadable answers
  pending: Open answers to mark
  not-read: Entries that were not read
  no-column: Parts with no column
  absent: Students with no answers
  blank: Blank answers
report:
  title: Class report
  set: Set {{ id }}
  marked: Students marked
  provisional: Provisional
  provisional-note: Provisional scores are left out of these figures until the unsettled entries in `review.csv` are settled.
  of: "{{ part }} of {{ whole }}"
  mean: Mean
  median: Median
  deviation: Standard deviation
  reliability: Reliability (Cronbach's α)
  band: "{{ low }} to {{ high }}"
  numbers: The numbers
  who: Who made each mistake
  rarer: Rarer mistakes
  where: "Seen in: {{ exercises }}"
  students:
    one: 1 student
    other: "{{ n }} students"
  review:
    title: To review
    note: These figures may change once the entries in `review.csv` are settled.
  mistakes:
    title: What to reteach
    note: The share of the class who made each mistake at least once. An answer that fits several mistakes counts under each.
    none: No answer matched a known mistake.
  scores:
    title: Scores
    note: The number of students in each band. A score on a boundary is in the higher band.
    axis: Share of the points
  difficulty:
    title: Difficulty
    note: The share of each exercise's points that the class earned. Those below half are in bold.
    none: No exercise has been marked yet.
  discrimination:
    title: Discrimination
    note: The correlation between the score on an exercise and on the rest of the paper. Those below 0.2, in bold, do little to tell stronger students from weaker ones.
    none: Left out. It needs at least 20 students, and scores that vary on two exercises or more.
  versions:
    title: Versions
    note: Each version that 10 or more students sat has its mean score, with a 95% confidence interval.
    alike: No version differs from the others by more than chance.
    differ: "These versions differ from the others by more than chance: {{ names }}."
    none: Left out. A comparison needs two versions that were each sat by at least 10 students.
  column:
    mistake: Mistake
    students: Students
    answers: Answers
    band: Score
    exercise: Exercise
    problems: Problems
    earned: Points earned
    discrimination: Correlation
    version: Version
    mean: Mean
    margin: Margin
