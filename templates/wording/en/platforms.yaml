answer: "**Answer:** {{ answer }}"
alone: Only part ({{ letter }}) is marked in this question. It is worked from the parts before it.
point: Type a decimal with a point, not a comma or a fraction.
points: Type each number as a decimal with a point, not a comma or a fraction.
decimal: Type a decimal number, not a fraction.
ordering: Put them in order.
attached: Open the data for this question.
exact-digits: Type a decimal number with exactly that many places and no other characters.
files:
  moodle: Questions to import into Moodle's question bank
  canvas: A quiz to import into Canvas
  qti: A QTI 2.1 package with a test
# Said to the teacher once, if the set has such a question.
notes:
  several-files: >-
    The questions are in several files, to fit Moodle's default upload limit of 2 MB. Import every
    file into the same question bank.
  oversized: One question alone is larger than 2 MB, so its file needs a higher upload limit.
  one-version: >-
    The set has one version, so a student draws one question for each exercise.
    Add \`versions=30\` for a pool of 30 versions.
  lesson: The lesson's text and worked examples are not exported, only its questions.
  open: Open questions are essays, for you to mark.
  essay-apart: An open part of a longer problem is a question of its own, with its own pool.
  parts-apart: >-
    Each part of a longer problem is a question of its own that repeats the data, and a student
    may draw different numbers for each.
  listed: An order, or one of several right sets of names, is chosen from a list.
  boxes: Ticking only some of the right boxes earns part of the credit.
  carried: An error carried forward earns credit only in quizgen grade.
  credit: Partial credit is rounded to a percentage that Moodle allows.
  weights: Moodle needs whole points for parts, so set such a question's maximum mark in the quiz.
  right-or-wrong: >-
    Canvas marks an answer right or wrong; quizgen grade adds partial credit and names the mistakes
    in typed numbers.
  text-match: >-
    Canvas rounds typed numbers to four places, so a question that this would mark wrongly is a
    fill-in-the-blank that lists its right answers.
  attached: Data too long for a Canvas question is in a linked file.
