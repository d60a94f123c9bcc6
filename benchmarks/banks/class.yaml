# A class's paper: ten questions with written answers.
title: A paper
exercises:
  - {id: node, kind: entropy, classes: 3, counts: 1..60, repeat: 2}
  - {id: weighted, kind: weighted, branches: 3, counts: 0..20, repeat: 2}
  - {id: gain, kind: gain, counts: 0..40, answer: 0.02..0.9, repeat: 4}
  - {id: three-way, kind: gain, branches: 3, classes: 3, counts: 0..9, repeat: 2}
