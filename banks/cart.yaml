title: Classification and regression trees
description: Gini and error splits, regression trees, partitions and pruning.
places: 4
exercises:
  - id: gini-of-a-node
    title: Gini index of a node
    kind: entropy
    measure: gini
    classes: 2..3
    counts: 1..12
  - id: gini-decrease
    title: Decrease in Gini index
    kind: gain
    measure: gini
    require: [unequal-sizes]
    answer: 0.03..0.45
  - id: error-decrease
    title: Decrease in error rate
    kind: gain
    measure: error
    counts: 1..30
    require: [unequal-sizes]
    answer: 0.04..0.45
  - id: gini-threshold
    title: Best threshold by Gini index
    kind: threshold
    measure: gini
  - id: two-way-tree
    title: Growing a binary tree
    kind: grow-tree
    measure: gini
    two_way: yes
    columns: 4
    ask: splits
  - id: rss-of-a-split
    title: RSS of a split
    kind: regression-split
    ask: [rss, reduction]
    places: 2
  - id: best-regression-split
    title: Best regression split
    kind: regression-split
    ask: [best, rss, prediction]
    rows: 5
    places: 2
  - id: partition-of-a-tree
    title: From tree to partition
    kind: partition
    ask: partition
  - id: tree-of-a-partition
    title: From partition to tree
    kind: partition
    ask: tree
    leaves: 4
  - id: weakest-link
    title: Weakest-link pruning
    kind: pruning
    cost: error-rate
    ask: [link, alpha, next-alpha]
  - id: best-subtree-by-errors
    title: Best subtree by errors
    kind: pruning
    cost: errors
    ask: subtree
  - id: best-subtree-by-rss
    title: Best subtree by RSS
    kind: pruning
    cost: rss
    ask: [subtree, score]
    places: 1
