# The exercise that the R/exams jobs use.
title: Information gain
style: choice
options: 5
exercises:
  - {id: gain, kind: gain, branches: 2, classes: 2, counts: 1..9}
