title: Information gain
description: Five short questions in prose, with the answers in brackets in the key.
layout: check
display: prose
exercises:
  - id: pure-child
    kind: gain
    counts: 0..9
    require: [pure-child, unequal-sizes]
    answer: 0.1..0.9
  - id: mirrored
    kind: gain
    counts: 1..18
    require: [mirrored]
    answer: 0.05..0.9
  - id: three-classes
    kind: gain
    classes: 3
    counts: 0..6
    require: [empty-class]
    answer: 0.1..1.2
  - id: better-split
    kind: compare
    counts: 0..8
    answer: 0.1..0.9
  - id: why
    kind: concept
    form: why
