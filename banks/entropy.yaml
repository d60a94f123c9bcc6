title: Entropy and information gain
description: A balanced practice set, from one class's surprise to ranking splits.
exercises:
  - id: surprise
    kind: surprise
    classes: 2..3
    counts: 1..20
    answer: 0.2..4
  - id: node-entropy
    kind: entropy
    classes: 2..4
    counts: 1..14
    answer: 0.3..1.95
  - id: idea
    kind: concept
  - id: weighted-entropy
    kind: weighted
    branches: 2..3
    counts: 0..12
    require: [unequal-sizes]
    answer: 0.2..0.95
  - id: gain-in-steps
    kind: gain-steps
    counts: 1..14
    require: [unequal-sizes]
    answer: 0.05..0.9
  - id: pure-child-gain
    kind: gain
    branches: 2..3
    counts: 0..12
    require: [pure-child, unequal-sizes]
    answer: 0.05..0.9
  - id: three-class-gain
    kind: gain
    classes: 3
    branches: 2..3
    counts: 0..8
    require: [empty-class]
    answer: 0.1..1.2
  - id: better-split
    kind: compare
    counts: 0..10
    answer: 0.1..0.9
  - id: rank-splits
    kind: rank
    branches: 2..3
    counts: 0..7
    answer: 0.2..0.9
  - id: find-the-error
    kind: find-error
    counts: 0..14
    require: [unequal-sizes]
    answer: 0.05..0.9
