# `name` is what a teacher sees in keys and reports. `feedback` is what a student is told.
unweighted-mean:
  name: Children averaged with equal weights
  feedback: >-
    The children were averaged with equal weights. When you combine them, weight each child by its
    share of the cases.
unweighted-sum:
  name: Children added with no weights
  feedback: >-
    The children's values were added as they stand. Multiply each by its share of the cases before
    you add.
swapped-weights:
  name: Each child given the other's weight
  feedback: >-
    Each child was given the other's weight. In the weighted mean, a child's weight is its own size
    over the parent's size.
remainder-as-gain:
  name: Stopped at the weighted mean
  feedback: >-
    That is what remains after the split. The next step is to subtract it from the parent's value.
gain-as-remainder:
  name: Gain given for the weighted mean
  feedback: >-
    That is the gain. The question stops a step sooner, at the children's combined value, before
    any subtraction.
parent-as-gain:
  name: Parent's value given as the gain
  feedback: >-
    That is the parent's value, from the first step. The gain is how far the split brings it down.
natural-log:
  name: Natural logarithms used
  feedback: >-
    Natural logarithms were used, and the question asks for another base. To change base, divide
    ln p by ln of that base.
log10:
  name: Base-10 logarithms used
  feedback: >-
    Base-10 logarithms were used, which is what a calculator's log key gives. Use the base that the
    question asks for in every logarithm.
log2:
  name: Base-2 logarithms used
  feedback: Base-2 logarithms were used. Use the base that the question asks for in every logarithm.
error-rate:
  name: Error rate used as the impurity
  feedback: >-
    Each node was scored by its error rate, 1 minus its largest proportion. Use the measure that the
    question names.
gini:
  name: Gini index used as the impurity
  feedback: >-
    Each node was scored by its Gini index, 1 minus the sum of the squared proportions. Use the
    measure that the question names.
entropy:
  name: Entropy used as the impurity
  feedback: Each node was scored by its entropy. Use the measure that the question names.
parent-denominator:
  name: Child counts divided by the parent's total
  feedback: >-
    Inside a child, the counts were divided by the parent's total. A child's proportions use its own
    total, so that they add up to 1.
parent-proportions:
  name: Parent's proportions used in the children
  feedback: The parent's proportions were used for the children. Work out each child from its own counts.
pure-as-one:
  name: Pure node scored as 1
  feedback: >-
    A pure node was scored as 1. Look again at how much uncertainty is left in a node with one class.
    A class with no cases adds nothing.
pure-count:
  name: Pure children counted
  feedback: >-
    That is the number of pure children. The gain compares the parent with the weighted mean of all
    the children, pure or not.
  pick-feedback: >-
    Pure children were counted. Compare the gains, which use the weighted mean of all the children,
    pure or not.
sign:
  name: Sign lost or subtraction reversed
  feedback: >-
    The sign is wrong. Keep each minus sign of the formula, and in a gain subtract the children
    from the parent.
early-rounding:
  name: Rounded before the last step
  feedback: >-
    Figures were rounded along the way, which moved the last digits. Keep two or three extra digits
    in each step, and round only at the end.
truncation:
  name: Digits cut off, not rounded
  feedback: The last step cut the extra digits off. Round instead, going up when the next digit is 5 or more.
one-term:
  name: Only the first class's term
  feedback: That is the first class's term alone. The entropy adds one term for every class.
unweighted-surprise:
  name: Surprises averaged with equal weights
  feedback: The classes' surprises were averaged with equal weights. Weight each by its class's proportion.
summed-surprise:
  name: Surprises added with no weights
  feedback: The logarithms were added as they stand. Multiply each by its class's proportion first.
probability-as-surprise:
  name: Probability given as the surprise
  feedback: That is the probability. The surprise is minus its logarithm.
weighted-surprise:
  name: Surprise multiplied by its probability
  feedback: >-
    The logarithm was multiplied by the probability. That gives one term of the entropy; the
    surprise has no such weight.
entropy-as-surprise:
  name: Entropy given as the surprise
  feedback: That is the node's entropy, the average over all classes. The question asks about one class.
other-classes:
  name: Surprise of the other cases
  feedback: The probability used was that of not being in the class. Use the class's own count.
odds:
  name: Count divided by the other counts
  feedback: The class's count was divided by the other cases alone. A probability divides by all the cases.
sum-of-squares:
  name: Sum of squares given as Gini
  feedback: The sum of the squared proportions was used as it stands. The Gini index is 1 minus that sum.
gini-halved:
  name: Gini index halved
  feedback: >-
    A factor is missing. The Gini index adds p(1 − p) for every class, so with two classes it is
    2p(1 − p).
accuracy:
  name: Accuracy given as the error
  feedback: The share of the largest class was used, which is the accuracy. The error is the rest.
gain-as-ratio:
  name: Plain gain given as the ratio
  feedback: >-
    That is the plain gain. One step is left: divide it by the split information, the entropy of
    the branch sizes.
  pick-feedback: >-
    The plain gains were compared. Divide each by its split information, the entropy of the branch
    sizes, before you compare.
class-entropy-divisor:
  name: Gain divided by the class entropy
  feedback: The gain was divided by the entropy of the classes. Divide by the entropy of the branch sizes.
entropy-as-deviance:
  name: Entropy given as the deviance
  feedback: >-
    That uses the entropy. A node's deviance weights each logarithm by the class's count, not its
    proportion, and doubles the sum.
deviance-halved:
  name: Factor of 2 left out of the deviance
  feedback: The factor of 2 in front of the deviance was left out.
weighted-deviance:
  name: Children's deviances averaged
  feedback: The children's deviances were averaged. Each already grows with its node's size, so add them.
lowest-gain:
  name: Lowest gain taken as best
  feedback: >-
    That treats the lowest gain as the best. A split is good when it removes much impurity, so the
    highest gain wins.
# The feedback on a picked name, order or threshold. A mistake whose `feedback` describes a number
# has a `pick-feedback` for such answers.
pick:
  one: That is not right. A known mistake leads to this choice. {{ slip }}
  several: >-
    That is not right. More than one mistake leads to this choice, so check your working for
    {{ names }}.
