# One exercise of every kind, with ranges that no built-in bank uses.
title: Every kind
exercises:
  - {id: surprise, kind: surprise, classes: 3..4, counts: 1..60}
  - {id: entropy, kind: entropy, classes: 3..5, counts: 0..40, base: e}
  - {id: weighted, kind: weighted, branches: 2..4, counts: 2..35, measure: gini}
  - {id: gain, kind: gain, branches: 2..4, classes: 2..3, counts: 0..25, style: choice}
  - {id: gain-steps, kind: gain-steps, branches: 3, counts: 0..30, base: 10}
  - {id: compare, kind: compare, counts: 0..20}
  - {id: rank, kind: rank, counts: 0..15, measure: gain-ratio}
  - {id: find-error, kind: find-error, branches: 2..3, counts: 0..40}
  - {id: concept, kind: concept}
  - {id: table-gain, kind: table-gain, rows: 10..16}
  - {id: root, kind: root, rows: 12, gains: best}
  - {id: rank-attributes, kind: rank-attributes, measure: gini}
  - {id: grow-tree, kind: grow-tree, rows: 10..12}
  - {id: trace, kind: trace}
  - {id: training-error, kind: training-error}
  - {id: threshold, kind: threshold, rows: 9}
  - {id: regression-split, kind: regression-split, ask: [best, rss], rows: 7..9, y: 1..40}
  - {id: pruning, kind: pruning, cost: rss, leaves: 5..6}
  - {id: partition, kind: partition, leaves: 5}
  - {id: statements, kind: statements}
  - id: formula
    kind: formula
    variables: {claims: 20..900, policies: 1000..9000, years: 2..9}
    prompt: A book of {{ policies }} policies had {{ claims }} claims in a year. Find the chance that a policy has none in {{ years }} years.
    answer: (1 - claims / policies)^years
    mistakes:
      added-rates: {answer: 1 - years * claims / policies, feedback: The yearly chances multiply.}
  - id: choice
    kind: choice
    prompt: Which of these can a split lower?
    choices:
      - right: The weighted entropy.
      - wrong: The number of cases.
      - wrong: The number of classes.
