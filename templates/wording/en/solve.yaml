title: Solution for {{ name }}
size: The table has {{ rows }} and {{ attributes }}. Splits are compared by {{ gain }}.
attributes:
  zero: no attributes
  one: 1 attribute
  other: "{{ n }} attributes"
base:
  2: Logarithms are in base 2.
  e: Logarithms are natural.
  10: Logarithms are in base 10.
nothing:
  step: There is nothing to learn
  pure: >-
    In every row, {{ target }} is {{ value }}. There is nothing to learn: no split can improve on
    that, so the tree is a single leaf.
  alike: >-
    Each attribute has the same value in every row. There is nothing to learn: no split tells the
    rows apart, so the tree is a single leaf.
  no-attributes: >-
    Every column but the target was left out. There is nothing to learn, because there is nothing to
    split on.
  level-step: No single split helps
  level: >-
    The {{ gain }} of every attribute is exactly 0, so there is nothing to learn from any one of
    them alone. Two together may still predict the target, as in exclusive or, so \`tree=True\` splits
    anyway.
mistakes:
  variance-as-rss:
    name: Variance given as RSS
    feedback: You used the variance. RSS is the sum of the squared residuals, not their mean.
  variances-summed:
    name: Added variances in place of sums of squares
    feedback: You added the children's variances. Add their sums of squared residuals.
  rss-as-variance:
    name: RSS given as the variance
    feedback: You used sums of squared residuals. A variance divides that sum by the number of rows.
  sample-variance:
    name: Sample variance used
    feedback: You divided by one less than the number of rows. Here a variance divides by the number itself.
  standard-deviation:
    name: Standard deviation used
    feedback: You used standard deviations. Use the variances, with no square root.
