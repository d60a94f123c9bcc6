row: Row
all-rows: All rows
rows:
  one: row {{ rows }}
  other: rows {{ rows }}
row-count:
  one: 1 row
  other: "{{ n }} rows"
and-more: "{{ some }} and {{ n }} more"
up-to: ≤ {{ value }}
above: \> {{ value }}
compared: "{{ name }} {{ branch }}"
equals: "{{ name }} = {{ branch }}"
of-class: "{{ n }} “{{ label }}”"
measure:
  variance: variance
  rss: RSS
gain:
  variance: decrease in variance
  rss: decrease in RSS
column:
  attribute: Attribute
  threshold: Threshold
  rows: Rows
  size: Total
  mean: Mean
  variance: Variance
  rss: RSS
  impurity: Impurity
  counts: Branches ({{ classes }})
  means: Branch means
  weighted: Weighted mean
  summed: Sum
  gain: Gain
  split-information: Split information
  ratio: Gain ratio
step:
  parent: The {{ measure }} of the whole table
  attribute: Split by {{ name }}
  compare: Compare the attributes
  node: Where {{ way }}
  tree: The tree
holds: The {{ n }} rows hold {{ counts }}.
spread: The {{ n }} rows have mean {{ mean }} and {{ measure }} {{ value }}.
impurity-is: Their {{ measure }} is {{ value }}.
known-rows: This attribute is scored on the {{ n }} rows where it is not blank.
with-blanks: >-
  Attributes must be compared on the same rows. With the blanks in the larger branch, where a tree
  sends them, the {{ gain }} on all {{ n }} rows is {{ value }}.
one-value: It does not divide the rows, so its gain is 0.
weighted: >-
  Weighted by size, the mean {{ measure }} of the branches is {{ weighted }}. Taking that from
  {{ parent }} leaves a gain of {{ gain }}.
summed: >-
  Added up, the {{ measure }} of the branches is {{ weighted }}. Taking that from {{ parent }} leaves
  a gain of {{ gain }}.
thresholds:
  one: There are two values, so there is one place to cut.
  other: Sort the values, and try each of the {{ n }} midpoints between neighbours.
groupings: Put the {{ n }} values into two groups, in the way that has the highest gain.
best-threshold:
  one: The gain is highest at the threshold **{{ first }}**.
  other: The thresholds **{{ all }}** tie for the highest gain. Take {{ first }}.
none-divides: No attribute divides the rows, so there is nothing to split on.
only-divides: Only **{{ name }}** divides these rows, so it is chosen.
average-gain:
  one: >-
    C4.5 considers only attributes with at least the average gain, which is {{ mean }}. That leaves
    only **{{ names }}**, so it is chosen.
  other: >-
    C4.5 considers only attributes with at least the average gain, which is {{ mean }}. That leaves
    {{ names }}.
best:
  one: "**{{ names }}** has the highest {{ gain }}."
  other: "**{{ names }}** tie exactly for the highest {{ gain }}, so any of them is right."
best-eligible:
  one: Of those, **{{ names }}** has the highest {{ gain }}.
  other: Of those, **{{ names }}** tie exactly for the highest {{ gain }}, so any of them is right.
takes: This solution goes on with {{ name }}.
node:
  mixed: This node holds {{ rows }}, with {{ counts }}. Its {{ measure }} is {{ value }}.
  spread: This node holds {{ rows }}. Its {{ measure }} is {{ value }}.
leaf:
  pure: This node holds {{ rows }}. It is pure, so it is a leaf that predicts **{{ label }}**.
  majority: >-
    This node holds {{ rows }}, with {{ counts }}. {{ why }} It is a leaf that predicts the commonest
    class, **{{ label }}**.
  tied: >-
    This node holds {{ rows }}, with {{ counts }}. {{ why }} It is a leaf that may predict any of the
    classes that tie. This solution takes **{{ label }}**.
  mean: This node holds {{ rows }}. It is a leaf that predicts their mean, **{{ mean }}**.
  alike: No attribute tells these rows apart.
  depth: The tree may grow no deeper.
and-so-on: The other nodes are settled in the same way, each on its own rows.
deepest: No tree is grown past depth {{ n }}.
size:
  one: The tree is a single leaf.
  other: The tree has {{ n }} leaves and depth {{ depth }}.
errors:
  zero: It fits all {{ total }} rows.
  one: It gets 1 of the {{ total }} rows wrong.
  other: It gets {{ n }} of the {{ total }} rows wrong.
picture:
  legend: Each node shows its counts of {{ classes }}.
  cut: It is too large for a page, so only its top is shown.
  leaves-below:
    one: … 1 leaf
    other: … {{ n }} leaves
  more-branches:
    one: 1 more branch
    other: "{{ n }} more branches"
  lone: "A tree that is one leaf: {{ node }}."
  root: "A decision tree. The root is {{ node }}: {{ branches }}."
  node: "After {{ way }} comes {{ node }}: {{ branches }}."
