setting: The table shows a training set.
model: A regression tree with a single split predicts {{ response }} from {{ predictors }}. Each leaf predicts the mean of its training responses.
given: "{{ model }} The split is {{ rule }}."
rule:
  left: "{{ name }} < {{ threshold }}"
  right: "{{ name }} ≥ {{ threshold }}"
  equal: "{{ name }} = {{ value }}"
between: any threshold between {{ low }} and {{ high }}
ask:
  threshold: Find a threshold $s$ for which the split {{ name }} < $s$ has the lowest residual sum of squares (RSS).
  split: Which split has the lowest residual sum of squares (RSS)?
  rss: Calculate the total residual sum of squares (RSS) after the split.
  reduction: By how much does the split reduce the residual sum of squares (RSS)?
  prediction: What value of {{ response }} does the tree predict for a new observation with {{ case }}?
columns:
  split: Split
  left-mean: Left mean
  right-mean: Right mean
  left: Left RSS
  right: Right RSS
  total: Total RSS
steps:
  search: Try every split
  candidates: Only the gaps between neighbouring values matter, so try the midpoint of each. Rows below the threshold go left.
  winner:
    one: The lowest total belongs to **{{ splits }}**. Any threshold in the same gap divides the rows in the same way.
    other: The splits **{{ splits }}** tie for the lowest total, so each is right. The working below uses the first.
  leaf: The leaf with {{ rule }}
  lone: Its only response is ${{ value }}$, which is also its mean, so its RSS is 0.
  mean: $$\bar{y} = {{ sum }} = {{ mean }}$$
  squares: $$\text{RSS} = {{ sum }} = {{ rss }}$$
  add: Add the two leaves
  total: |-
    Each RSS is already a sum over rows, so no weights are needed.

    $$\text{RSS} = {{ sum }} = {{ total }}$$
  parent: All the rows, before the split
  subtract: Subtract
  difference: $$\text{Reduction} = {{ before }} - {{ after }} = {{ reduction }}$$
  predict: Predict
  lands: With {{ name }} = {{ value }}, the observation falls in the leaf with {{ rule }}. The prediction is that leaf's mean.
impossible:
  negative: Neither an RSS nor its reduction by a split can be negative.
  above: That is more than the RSS before the split, which is impossible.
  outside: A mean must lie between the smallest response and the largest.
  empty: That threshold leaves one side of the split with no rows.
mistakes:
  variances-summed:
    name: Added variances in place of sums of squares
    feedback: You used each node's variance. An RSS is the sum of the squared residuals, not divided by anything.
  rss-as-reduction:
    name: Stopped at the RSS after the split
    feedback: That is the RSS after the split. Subtract it from the RSS before the split.
  reduction-as-rss:
    name: Gave the reduction in RSS
    feedback: That is how much the RSS falls. The question asks how much is left.
  weighted-rss:
    name: Weighted each leaf's RSS by its size
    feedback: You weighted the leaves by size, as for entropy. An RSS already grows with the number of rows, so just add the two.
  mse-as-rss:
    name: Divided by the number of rows (MSE)
    feedback: You divided by the number of rows, which gives a mean squared error. An RSS is a total.
  absolute-residuals:
    name: Did not square the residuals
    feedback: You added the sizes of the residuals. Square each one before adding.
  parent-rss:
    name: Gave the RSS before the split
    feedback: That is the RSS about the mean of all the rows. After the split, each leaf has a mean of its own.
  one-child:
    name: Counted only one leaf
    feedback: You counted only one of the leaves. The RSS after the split is the sum over both.
  highest-rss:
    name: Chose the highest RSS
    feedback: That split leaves the highest RSS. The best split leaves the lowest.
  equal-halves:
    name: Split the rows as evenly as possible
    feedback: That divides the rows most evenly, but the best split need not. Compare the total RSS of every candidate.
  other-leaf:
    name: Used the other leaf
    feedback: You used the other leaf. Check on which side of the threshold the new observation lies.
  overall-mean:
    name: Used all the rows
    feedback: You used all the rows. Use only those in the new observation's leaf.
  median-as-mean:
    name: Used the median
    feedback: You took the median. A leaf predicts the mean of its responses.
  early-rounding:
    name: Rounded too early
    feedback: You rounded a mean or a node's RSS before the end. Keep more digits, and round only the answer.
# Each must suit predictors from 1 to 12, halves included, and a response from 2 to 20.
stories:
  repairs:
    setting: An insurer lists some damaged cars, with the cost of each repair in hundreds of dollars.
    x1: Age
    x2: Mileage
    x3: Speed
    y: Cost
  deliveries:
    setting: A courier lists some deliveries, with the time that each took in minutes.
    x1: Distance
    x2: Weight
    x3: Traffic
    y: Time
  harvest:
    setting: A grower lists some trial plots, with the yield of each in kilograms.
    x1: Fertiliser
    x2: Sunshine
    x3: Rainfall
    y: Yield
  quiz:
    setting: A tutor lists some students, with the score of each in a quiz.
    x1: Study time
    x2: Reading time
    x3: Practice time
    y: Score
