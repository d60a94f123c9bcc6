target: Class
"yes": "yes"
"no": "no"
none: none
lead: The task is to predict “{{ target }}” from the table.
tree-lead: This tree predicts “{{ target }}”.
new-row: "A new row arrives:"
fitted: The tree below was grown from this table to predict “{{ target }}”.
convention:
  multiway: A split makes one branch for each value.
  two-way: A split puts an attribute's values into two groups, in the best way.
  numeric: A numeric attribute is cut in two, at its best midpoint.
  blanks: >-
    A row marked ? is left out of that attribute's threshold and gain. It then takes the larger
    branch, so that attributes are compared on all the rows.
  by-gain: That choice is made by information gain, before any ratio is taken.
  tie: Where there is a tie, any answer that it allows is right.
  ratio: As in C4.5, only attributes with at least the average information gain may be chosen.
grow: Grow the whole tree, choosing each split by {{ gain }}.
stop: Stop where a node is pure or cannot be split.
stop-at: >-
  Stop where a node is pure, cannot be split, or is at depth {{ n }}. The root is at depth 0.
break-ties:
  numeric: Break ties as you like.
  choice: In a tie, take the column furthest left, and its lowest threshold.
then-follow: >-
  Then follow each row named below down your tree. Name the attribute that it meets next, or its
  leaf's class if it has reached a leaf.
leaf: Leaf {{ n }}
ask:
  root: Which attribute is chosen for the root, judged by the {{ gain }}?
  best: Find that attribute's {{ gain }}.
  gain: Find the {{ gain }} from splitting on “{{ name }}”.
  ranking: Rank the attributes by {{ gain }}, highest first.
  node:
    zero: Which attribute is at the root?
    one: What does row {{ row }} reach after 1 split?
    other: What does row {{ row }} reach after {{ n }} splits?
  leaf: Which leaf does the row reach?
  class: What does the tree predict for it?
  errors: How many rows of the table does the tree get wrong?
  error-rate: Find the tree's training error, as a share of the rows.
  threshold: At what threshold does a split on “{{ name }}” give the highest {{ gain }}?
  threshold-gain: Find the {{ gain }} at that threshold.
how:
  leaf: Give its number.
  threshold: Give the midpoint between two neighbouring values. Values ≤ the threshold go left.
any-between: "{{ value }} (accept {{ low }} to {{ high }})"
step:
  best: The root's {{ gain }}
  follow: Start at the root
  leaf: Read the leaf
  sort: Send each row down the tree
  count: Count the errors
  thresholds: Try each threshold
  cut: The best cut in full
column:
  leaf: Leaf
  predicts: Predicts
  rows: Rows
  wrong: Wrong
ranked: >-
  Highest first, the order is **{{ order }}**. It holds at the root only: lower nodes are scored
  again on their own rows.
wrong-rows: The tree gets {{ n }} of the {{ total }} rows wrong.
turn: The row has {{ name }} = {{ value }}, so it takes the branch “{{ branch }}”.
ends: It ends at **{{ leaf }}**, which predicts **{{ label }}**.
impossible:
  error-rate: That cannot be right, because a share of the rows is never above 1.
  errors: That cannot be right. The table does not have that many rows.
mistakes:
  id-column:
    name: Chose the row number
    feedback: >-
      The row number makes every branch pure, but it says nothing about a new row. It is not an
      attribute.
  below-average-gain:
    name: Ignored the average-gain rule
    feedback: >-
      That attribute has the highest ratio, but its gain is below the average, so C4.5 passes it
      over.
  root-ranking:
    name: Reused the ranking at the root
    feedback: >-
      That attribute ranks next on the whole table. Work the gains out again on just the rows that
      reach this node.
  early-leaf:
    name: Stopped at a mixed node
    feedback: Check the classes of all the rows that reach this node before you make it a leaf.
  needless-split:
    name: Split a node that is finished
    feedback: Check which rows reach this node, and whether the rule for stopping applies to it.
  wrong-side:
    name: Sent an equal value the wrong way
    feedback: One of the row's values equals a threshold. Check which branch includes it.
  wrong-branch:
    name: Took a wrong branch
    feedback: One wrong turn leads there. At each node, compare the row's value with the branches.
  rows-right:
    name: Counted the rows that are right
    feedback: That measures the rows that the tree gets right, not those that it gets wrong.
  majority-error:
    name: Used no tree
    feedback: That is the error of always guessing the commonest class. Use the tree's leaves.
  mixed-leaves:
    name: Counted leaves, not rows
    feedback: That counts the leaves that make an error. Count the rows that they get wrong.
  unweighted-leaves:
    name: Averaged the leaves equally
    feedback: Leaves differ in size. Add up their wrong rows, and divide by all the rows.
  wrong-over-right:
    name: Divided by the rows that are right
    feedback: Divide the wrong rows by all the rows, not by the right ones.
  count-as-rate:
    name: Gave a count for a share
    feedback: That looks like a number of rows. The question asks for their share of the table.
  rate-as-count:
    name: Gave a share for a count
    feedback: That looks like a share of the table. The question asks for a number of rows.
  median:
    name: Cut in the middle
    feedback: That cut halves the rows, but balance is not the aim. Compare every midpoint's gain.
