title: Decision trees for Exam SRM
description: Five-option practice for the actuarial exam SRM.
instructions: Each question has one right answer.
style: choice
options: 5
base: e
places: 3
stories:
  - setting: An insurer builds a tree to predict which motor policies will have a claim.
    unit: policies
    classes: [Claim, No claim]
    attributes:
      Territory: [Urban, Rural]
      Vehicle use: [Business, Private]
  - setting: A life insurer builds a tree to predict which policies will lapse.
    unit: policies
    classes: [Lapsed, Renewed]
    attributes:
      Payment: [Monthly, Annual]
      Sales channel: [Agent, Online]
  - setting: An actuary builds a tree to predict the severity of claims.
    unit: claims
    classes: [Minor, Moderate, Severe]
    attributes:
      Property: [Commercial, Residential]
      Cause: [Fire, Water]
exercises:
  - id: gini-of-a-node
    title: Gini index of a node
    kind: entropy
    measure: gini
    classes: 3
    counts: 2..30
  - id: entropy-of-a-node
    title: Entropy of a node
    kind: entropy
    classes: 3
    counts: 2..30
    answer: 0.6..1.06
  - id: weighted-entropy
    title: Weighted entropy
    kind: weighted
    classes: 2
    counts: 2..40
    require: [unequal-sizes]
    answer: 0.2..0.62
  - id: weighted-gini
    title: Weighted Gini index
    kind: weighted
    measure: gini
    classes: 2
    counts: 2..40
    require: [unequal-sizes]
    answer: 0.1..0.42
  - id: error-decrease
    title: Decrease in error rate
    kind: gain
    measure: error
    classes: 2
    counts: 2..40
    require: [unequal-sizes]
    answer: 0.06..0.35
  - id: deviance-of-a-split
    title: Deviance of a split
    kind: weighted
    measure: deviance
    classes: 2
    counts: 2..20
    places: 2
  - id: gini-threshold
    title: Best threshold by Gini index
    kind: threshold
    measure: gini
    gains: none
    rows: 7..8
    sort: yes
  - id: on-impurity
    title: Statements on impurity
    kind: statements
    topics: [impurity]
  - id: rss-of-a-split
    title: RSS of a split
    kind: regression-split
    ask: rss
    places: 2
  - id: first-regression-split
    title: Best regression split
    kind: regression-split
    ask: best
    predictors: 2
    rows: 4
  - id: regression-prediction
    title: Prediction of a regression tree
    kind: regression-split
    ask: prediction
    predictors: 2
    rows: 7..8
    places: 2
  - id: on-growing-trees
    title: Statements on growing trees
    kind: statements
    topics: [growing, regression]
  - id: tree-of-a-partition
    title: From partition to tree
    kind: partition
    ask: tree
    leaves: 4
  - id: best-subtree
    title: Best subtree
    kind: pruning
    cost: rss
    ask: subtree
    leaves: 5
  - id: first-alpha
    title: First pruning
    kind: pruning
    cost: rss
    ask: alpha
    places: 2
  - id: on-pruning
    title: Statements on pruning
    kind: statements
    topics: [pruning]
  - id: on-ensembles
    title: Statements on ensembles
    kind: statements
    topics: [ensembles]
