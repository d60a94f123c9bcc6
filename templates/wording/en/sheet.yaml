words:
  name: Name
  date: Date
  score: Score
  page: Page
  answer: Answer
  problem: Problem
  points: Points
  likely: Likely wrong answers, and what they mean
  worksheet: Worksheet
  key: Key
  answered: Answered copy
  answers: Answers
  solutions: Worked solutions
  solution: Worked solution
  correct: Correct
  examples: Worked examples
  pitfalls: Common mistakes
  check: Check Your Understanding
  summary: Summary
set: Set {{ id }}
version: Version {{ name }}
student: "{{ name }} ({{ id }})"
example: Example {{ n }}
step: Step {{ n }}
points:
  one: 1 point
  other: "{{ n }} points"
unless: "Unless a question says otherwise: {{ instruction }}"
change-of-base: >-
  On a calculator with no $\log_2$ key, use $\log_2 p = \ln p / \ln 2$.
