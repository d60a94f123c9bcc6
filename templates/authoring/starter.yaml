# yaml-language-server: $schema=quizgen.schema.json
#
# A bank is a title and a list of exercises. Indent with spaces.
# Change anything, delete what you do not need, and check it with `quizgen lint`.
title: TITLE
# course: Statistics 101
# instructions: Show your working.
places: 4                          # decimals asked for; an exercise may set its own
# style: choice                    # print options in place of an answer box

stories:                           # settings for the built-in kinds; one is drawn per problem
  - setting: A lender sorts last month's applications.
    unit: applications
    classes: [approved, declined]

exercises:
  # A built-in kind needs only its ranges. `quizgen banks` lists banks that show the others.
  - id: two-way-gain
    kind: gain
    counts: 1..9                   # the range of each count
    require: [unequal-sizes]
    answer: 0.05..0.9              # keep draws whose key lies here

  # A calculated question of your own.
  - id: accuracy
    kind: formula
    places: 3
    variables:                     # drawn afresh for each version
      cases: 200..400 step 20      # a range, with a step if it is not 1
      errors: 15..60
      model: [tree, forest]        # one of a list
    derived:                       # worked out from the variables
      correct: cases - errors
    require:                       # draws that fail a condition are drawn again
      - errors / cases > 0.05
    prompt: >-
      A {{ model }} gets {{ errors }} of {{ cases }} test cases wrong. Find its accuracy.
    answer: correct / cases
    min: 0                         # answers outside these are called impossible
    max: 1
    steps:                         # the worked solution: Markdown with $maths$
      - The other {{ correct }} cases are right.
      - $$\frac{ {{ correct }} }{ {{ cases }} } = {{ answer }}$$
    mistakes:                      # recognised in marking, and offered as wrong options
      error-rate-given:
        answer: errors / cases
        feedback: That is the share of wrong cases. Accuracy counts the right ones.
      wrong-denominator:
        answer: 1 - errors / correct
        feedback: Divide by all the test cases, not only the right ones.

  # A question in words. Mark several options `right` for "choose all that apply".
  - id: doubled-counts
    kind: choice
    prompt: Every count in a node is doubled. What happens to its entropy?
    choices:
      - right: It stays the same.
      - wrong: It doubles.
        feedback: Entropy is worked out from proportions, not from counts.
      - wrong: It rises by one bit.
        feedback: There are twice as many cases, but no more classes.
    explanation: The proportions do not change, so neither does the entropy.

  # Take exercises from a built-in bank, or from a file in this folder:
  # - from: information-theory
  #   only: [cross-entropy]
