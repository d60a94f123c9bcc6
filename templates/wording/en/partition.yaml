intro:
  partition: This tree splits on {{ across }} and {{ up }}, which both run from 0 to {{ side }}. Below it are some partitions of the plane, with each region labelled by a leaf.
  tree: In this partition of the plane, {{ across }} and {{ up }} both run from 0 to {{ side }}, and each region is labelled by a leaf. Below it are some trees.
  leaf: A tree splits on {{ across }} and {{ up }}, which both run from 0 to {{ side }}. In its partition of the plane, one region is shaded.
ask:
  partition: Which partition, with its labels, does the tree make?
  tree: Which tree makes the partition, with its labels?
  leaf: To which leaf does the shaded region belong?
how:
  number: Give its number.
  label: Give its label.
caption:
  partition: Partition {{ n }}
  tree: Tree {{ n }}
  the-tree: The tree
  its-own: Its partition
branch:
  holds: "yes"
  fails: "no"
limit:
  below: "{{ name }} < {{ high }}"
  above: "{{ name }} ≥ {{ low }}"
  between: "{{ low }} ≤ {{ name }} < {{ high }}"
alt:
  square: A square with {{ across }} across and {{ up }} up, each from 0 to {{ side }}.
  named: The region with {{ where }} is labelled {{ name }}.
  shaded: The region with {{ where }} is shaded.
  plain: The region with {{ where }} is not shaded.
columns:
  leaf: Leaf
  region: Region
  rival: Not this one
  gives: It gives
  right: Should be
steps:
  cut: Turn each test into a line
  read-lines: A root's line runs right across the square, and every other line stops at one drawn before it. These tests cut the square as shown.
  vertical: a vertical line, with “yes” to its left
  horizontal: a horizontal line, with “yes” below it
  root: The root's test, {{ rule }}, cuts the whole square with {{ line }}.
  node: The test {{ rule }} cuts only the part where {{ where }}, with {{ line }}.
  match: Match them up
  answer:
    partition: Only **{{ key }}** has these regions. Each of the others gives some point to the wrong leaf.
    tree: Only **{{ key }}** makes these regions. Each of the others gives some point to the wrong leaf.
    leaf: The shaded region has {{ where }}, so it belongs to **{{ key }}**.
mistakes:
  swapped-branches:
    name: Swapped “yes” and “no” at a last split
    feedback: Two leaves have changed places. “Yes” means the lower values, which lie to the left of a vertical line or below a horizontal one.
  swapped-subtrees:
    name: Put a branch on the wrong side of its line
    feedback: A whole branch is on the wrong side of its parent's line. Follow “yes” to the side with the lower values.
  wrong-order:
    name: Made the cuts in the wrong order
    feedback: The wrong line runs right across. A node's line stops at the lines of the nodes above it.
  swapped-axes:
    name: Swapped the axes
    feedback: The two predictors have changed places. A test on the horizontal axis draws a vertical line.
