intro:
  classification: Each node of this classification tree shows how many training observations of each class reach it. A leaf predicts its most common class.
  regression: Each node of this regression tree shows the residual sum of squares (RSS) of the training observations that reach it, about their own mean.
rule: Cost-complexity pruning chooses the subtree $T$ with the lowest score $R(T) + \alpha |T|$, where $|T|$ is its number of leaves. Here $R(T)$ is {{ cost }}.
cost:
  errors: the **number** of training observations that $T$ misclassifies
  error-rate: "the **error rate**: the fraction of all {{ cases }} training observations that $T$ misclassifies"
  rss: the **total RSS** of its leaves
  mse: "the **mean squared error**: the total RSS of its leaves, divided by the number of training observations, which is {{ cases }}"
classes:
  first: "Yes"
  second: "No"
  numbered: Class {{ n }}
node:
  count: "{{ name }}: {{ count }}"
  rss: RSS {{ rss }}
alt:
  fork: Node {{ name }} ({{ figures }}) has children {{ children }}.
  leaf: Node {{ name }} ({{ figures }}) is a leaf.
ask:
  link: As $\alpha$ rises from 0, which internal node is the first to be collapsed into a leaf (the weakest link)?
  alpha: As $\alpha$ rises from 0, at what value does the first pruning take place?
  next-alpha: As $\alpha$ rises further after the first pruning, at what value does the second take place?
  subtree: Which nodes are the leaves of the best subtree for $\alpha = {{ alpha }}$?
  score: Calculate the score of the best subtree for $\alpha = {{ alpha }}$.
how:
  link: Give its label.
  subtree: Give their labels, separated by commas.
columns:
  node: Node
  errors: Errors
  rss: RSS
  cost: $R(t)$
  branch-cost: $R(T_t)$
  branch-leaves: $|T_t|$
  strength: $g(t)$
  leaves: Leaves
  tree-cost: $R(T)$
  score: Score
steps:
  costs:
    title: The cost of each node as a leaf
    errors: As a leaf, a node $t$ misclassifies every observation outside its most common class. Their number is $R(t)$.
    error-rate: As a leaf, a node $t$ misclassifies every observation outside its most common class. Divide by all {{ cases }} observations, not by the node's own, to get $R(t)$.
    mse: Divide each node's RSS by all {{ cases }} observations to get its cost as a leaf, $R(t)$.
  first:
    title: Find the weakest link
    method: |-
      Collapsing the branch $T_t$ below an internal node $t$ raises the cost from $R(T_t)$, the total over the branch's leaves, to the node's own $R(t)$. It pays once $\alpha$ reaches the rise per leaf saved:

      $$g(t) = \frac{R(t) - R(T_t)}{|T_t| - 1}$$
  second:
    title: Find the next weakest link
    method: Pruning has changed the tree, so work out $g(t)$ again for the internal nodes that remain.
  weakest:
    one: The smallest is at **{{ nodes }}**, which is collapsed at $\alpha = {{ alpha }}$.
    other: The nodes **{{ nodes }}** tie for the smallest, and are collapsed together at $\alpha = {{ alpha }}$.
  compare:
    title: Score the subtrees
    method: Subtrees with the same number of leaves pay the same penalty, so only the cheapest of each size need be compared.
  subtree:
    one: the root **{{ leaves }}** alone
    other: the subtree with leaves **{{ leaves }}**
  best:
    one: The lowest score is ${{ score }}$, for {{ subtrees }}.
    other: "The lowest score is ${{ score }}$, and there is a tie: {{ subtrees }}. Each is right, though by convention the smallest is kept."
negative: Neither a cost nor a rise in cost can be negative. Check the order of your subtraction.
mistakes:
  not-recomputed:
    name: Reused the first round's figures
    feedback: You reused a figure from the unpruned tree. After a pruning, work out the nodes above it again.
  no-leaf-division:
    name: Did not divide by the leaves saved
    feedback: You used the whole rise in cost. Divide it by the number of leaves that the collapse saves.
  divided-by-leaves:
    name: Divided by the leaves, not the leaves saved
    feedback: You divided by the number of leaves in the branch. The collapsed node is itself a leaf, so one fewer is saved.
  counted-splits:
    name: Charged for splits, not leaves
    feedback: You charged for each split. The penalty is for each leaf, and there is one more leaf than there are splits.
  no-penalty:
    name: Left out the penalty
    feedback: You used the training cost alone. Add the penalty for every leaf before comparing.
  counted-nodes:
    name: Charged for every node
    feedback: You charged for every node. Only leaves count towards the size of a tree.
  total-for-mean:
    name: Did not divide by the number of observations
    feedback: You used totals. This question's cost is divided by the number of training observations.
  mean-for-total:
    name: Used error rates in place of counts
    feedback: You used error rates. This question's cost is the number of errors.
  own-size-rate:
    name: Divided each node's errors by its own size
    feedback: You divided each node's errors by its own size. Divide by all the training observations, so that the leaves' costs add up.
  lowest-nodes-only:
    name: Tried only the lowest splits
    feedback: You tried only nodes whose children are both leaves. Any internal node can be the weakest link.
  strongest-link:
    name: Took the strongest link
    feedback: You took the largest ratio. The weakest link is the one with the smallest.
  first-alpha:
    name: Stopped at the first pruning
    feedback: That belongs to the first pruning. Collapse that node, then find the weakest link of what remains.
  unpruned-score:
    name: Scored the unpruned tree
    feedback: You scored the unpruned tree. Compare it with its subtrees.
  highest-score:
    name: Took the highest score
    feedback: You took the highest score. The score is a cost, so the best subtree has the lowest.
  penalty-once:
    name: Added the penalty only once
    feedback: You added the penalty once. It is charged for every leaf.
