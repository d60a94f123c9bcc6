measure:
  entropy: entropy
  gini: Gini index
  error: classification error
  deviance: deviance
gain:
  entropy: information gain
  gini: decrease in Gini index
  error: decrease in classification error
  deviance: decrease in deviance
  ratio: gain ratio
parent: Parent
sizes: Branch sizes
sizes-are: The branches hold {{ sizes }} of the {{ n }}.
node: "{{ name }} ({{ counts }}): {{ maths }}"
node-with-zero: "{{ name }} ({{ counts }}): {{ maths }} (an empty class adds 0)"
pure-node: "{{ name }} ({{ counts }}) is pure, so {{ maths }}"
empty-node: "{{ name }} is empty and has no weight, so take {{ maths }}"
parent-step: The {{ measure }} of the parent
children-step: The {{ measure }} of each child
mean-step: The mean of the children, weighted by size
sum-step: The sum over the children
gain-step: The gain is the difference
ratio-step: Divide by the split information
compare-step: Compare
error-step: The mistake
error: "**{{ name }}.** {{ why }}"
shares-step: The proportions
shares: Each count over the total of {{ n }} gives {{ shares }}.
formula-step: The {{ measure }}
terms-step: Add the terms
round-step: Round at the end
pure: The node is pure, so {{ maths }}
empty-class: An empty class adds 0.
count-step: The counts
count: The class has {{ count }} of the {{ n }}.
probability-step: The probability
surprise-step: The surprise is minus its logarithm
zero-gain: Every child has the parent's proportions, so the gain is exactly 0.
highest-wins: The highest value is best, so the answer is **{{ answer }}**.
in-base:
  2: These use base 2.
  e: These use natural logarithms.
  10: These use base 10.
rounded:
  zero: To the nearest whole number, **{{ answer }}**.
  one: To 1 place, **{{ answer }}**.
  other: To {{ n }} places, **{{ answer }}**.
exactly: Exactly, this is {{ exact }}. {{ rounded }}
means:
  method: Children combined by
  mean: Mean
  gain: Gain
  weighted: Weighted mean (right)
  unweighted: Unweighted mean (wrong)
