title: Choosing a split by information gain
description: A whole lesson with freshly drawn worked examples, then Check Your Understanding.
layout: lesson
introduction: |
  ## Aims

  A decision tree grows by splitting its cases into groups that are less mixed than before. After
  this lesson you will be able to:

  - measure how mixed a node is by its entropy;
  - work out the information gain of a split in four steps;
  - choose between splits, and say why the children are weighted by size.

  ## Definitions

  A node holds $n$ cases, of which $c_k$ are in class $k$. The proportion $p_k = c_k / n$ is the
  chance that a case picked at random is in that class. Learning that it is brings a **surprise**
  of $-\log_2 p_k$ bits: none for a certain class, and much for a rare one. The node's **entropy**
  is the average surprise,

  $$H = -\sum_{k} p_k \log_2 p_k .$$

  An empty class adds 0. A **pure** node, with one class only, has entropy 0. With $K$ classes the
  entropy is largest, at $\log_2 K$, when they are equally common. It depends on the proportions
  alone, so doubling every count changes nothing.

  ## From entropy to gain

  Before a split, our uncertainty about the class is the parent's entropy, $H(\text{class})$. The
  split sends $n_j$ of the $n$ cases to child $j$, whose entropy is $H_j$. A random case lands there
  with probability $n_j / n$, so the uncertainty that we expect once its branch is known is

  $$H(\text{class} \mid \text{branch}) = \sum_{j} \frac{n_j}{n} H_j .$$

  We call this weighted mean $H_w$. The **information gain** is the uncertainty removed:

  $$\text{gain} = H(\text{class}) - H(\text{class} \mid \text{branch}) = H - H_w .$$

  It is the mutual information of class and branch. It lies between 0 and the parent's entropy, and
  is 0 just when every child has the parent's proportions.

  ## The four steps

  1. Find the entropy of the parent, from the class totals.
  2. Find the entropy of each child, from that child's own counts.
  3. Take the mean of the children's entropies, weighted by their sizes.
  4. Subtract it from the parent's entropy.

  Keep extra digits as you go, and round only the final figure. If your calculator has no $\log_2$
  key, use $\log_2 p = \ln p / \ln 2$.
summary: |
  - Entropy is the average surprise of the class: 0 for a pure node, and at most $\log_2 K$.
  - Gain is the parent's entropy minus the mean of the children's, weighted by size.
  - Another base of logarithm changes the unit, and never which split is best.
  - Entropy is not the error rate, and the number of pure children is not the gain.
  - A high gain on the training cases does not promise better predictions on new ones.
examples:
  - id: example-pure-child
    title: One pure child
    kind: gain
    counts: 0..8
    require: [pure-child, unequal-sizes]
    answer: 0.2..0.7
    comment: The pure child adds nothing to the weighted mean, but its cases still count in the total.
  - id: example-equal-sizes
    title: Mixed children of equal size
    kind: gain
    counts: 1..12
    require: [equal-sizes]
    answer: 0.05..0.5
    comment: Because the children are the same size, the weighted mean is also their plain mean.
  - id: example-three-classes
    title: Three classes, with an empty cell
    kind: gain
    classes: 3
    counts: 0..6
    require: [empty-class, no-pure-child]
    answer: 0.15..0.9
    comment: With three classes an entropy can be above 1 bit, up to $\log_2 3 \approx 1.585$.
  - id: example-unequal-sizes
    title: Very unequal children
    kind: gain
    counts: 0..18
    require: [very-unequal-sizes, pure-child]
    answer: 0.05..0.25
    compare_means: true
    comment: The plain mean lets the small child count as much as the large one, and so misjudges the split.
exercises:
  - from: check-your-understanding
