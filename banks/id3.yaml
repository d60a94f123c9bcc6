title: From a table to a tree with ID3
description: From a table of rows to its root, its thresholds and the whole tree.
exercises:
  - id: trace-a-row
    kind: trace
    title: Reading a tree
    columns: 4
    numeric: 1
  - id: gain-from-rows
    kind: table-gain
    title: One attribute
    answer: 0.05..0.8
  - id: root
    kind: root
    title: The root
    gains: best
  - id: ranking
    kind: rank-attributes
    title: All the attributes
  - id: weather
    kind: grow-tree
    title: Quinlan's weather table
    setting: >-
      These Saturday mornings are Table 1 of J. R. Quinlan, “Induction of Decision Trees”,
      *Machine Learning* 1 (1986), 81–106. P marks a morning that suits some activity, and N one
      that does not.
    table:
      - Outlook, Temperature, Humidity, Windy, Class
      - sunny, hot, high, false, N
      - sunny, hot, high, true, N
      - overcast, hot, high, false, P
      - rain, mild, high, false, P
      - rain, cool, normal, false, P
      - rain, cool, normal, true, N
      - overcast, cool, normal, true, P
      - sunny, mild, high, false, N
      - sunny, cool, normal, false, P
      - rain, mild, normal, false, P
      - sunny, mild, normal, true, P
      - overcast, mild, high, true, P
      - overcast, hot, normal, false, P
      - rain, mild, high, true, N
  - id: whole-tree
    kind: grow-tree
    title: The whole tree
    rows: 9..12
    depth: 2
  - id: training-error
    kind: training-error
    title: Training error
  - id: threshold
    kind: threshold
    title: A numeric attribute
  - id: gain-ratio-root
    kind: root
    title: Gain ratio
    measure: gain-ratio
    columns: 4
