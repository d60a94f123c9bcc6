title: Keys at the edges
exercises:
  - {id: zero, kind: gain, split: [[2, 2], [3, 3]]}
  - {id: one, kind: gain, split: [[4, 0], [0, 4]]}
  - {id: tiny, kind: gain, split: [[5, 4], [4, 3]]}
  - {id: below-four-places, kind: gain, split: [[8, 7], [9, 8]], places: 6}
  - {id: usual, kind: gain, split: [[4, 1], [2, 3]], points: 2}
  - {id: coarse, kind: gain, split: [[4, 1], [2, 3]], places: 2}
  - {id: fine, kind: gain, split: [[4, 1], [2, 3]], places: 6}
  - {id: lenient, kind: gain, split: [[4, 1], [2, 3]], tolerance: 0.002}
  - {id: odd-credit, kind: gain, split: [[4, 1], [2, 3]], partial_credit: {imprecise: 0.34}}
  - {id: picked, kind: gain, split: [[4, 1], [2, 3]], style: choice}
  - {id: steps, kind: gain-steps, split: [[4, 1], [2, 3]], points: 0.5}
