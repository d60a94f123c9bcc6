lead: Consider the following statements.
line: "**{{ numeral }}.** {{ text }}"
ask: Which of the statements are true?
options:
  none: None of I, II and III
  only: "{{ numerals }} only"
  all: "{{ numerals }}"
  unlisted: The correct answer is not among the options above
holds: Statement {{ numeral }} is true
fails: Statement {{ numeral }} is false
verdict:
  title: Conclusion
  listed: "The answer is: **{{ answer }}**."
  unlisted: "The answer is: **{{ answer }}**. That is not among the first four options, so the last is right."
mistakes:
  false-accepted:
    name: Took a false statement as true
    feedback: That option includes a false statement. Try each one on a small example.
  true-rejected:
    name: Took a true statement as false
    feedback: That option leaves out a true statement. Look again at those you rejected.
  listed-answer-missed:
    name: Misjudged at least one statement
    feedback: At least one statement is misjudged. Decide on each by itself, then read the options.
# Each fact has a true form, a false form, and one reason that serves for both.
pool:
  impurity:
    pure:
      right: The Gini index and the entropy of a node are both 0 when all its observations are in one class.
      wrong: The Gini index and the entropy of a node are both largest when all its observations are in one class.
      why: In a pure node one proportion is 1 and the rest are 0, so both measures are 0, the least that they can be.
    gini-top:
      right: With two classes, the Gini index $1 - \sum_k p_k^2$ is at most 0.5.
      wrong: With two classes, the Gini index $1 - \sum_k p_k^2$ is 1 when the classes are equally common.
      why: With two classes the index is $2p(1 - p)$. Its largest value is 0.5, at $p = 0.5$.
    sensitivity:
      right: The Gini index is more sensitive to node purity than the classification error rate is.
      wrong: The classification error rate is more sensitive to node purity than the Gini index is.
      why: A split that makes the children purer, but leaves the same class in the majority in both, lowers the weighted Gini index and does not change the error rate.
    base:
      right: Changing the base of the logarithm from 2 to $e$ never changes which split has the highest information gain.
      wrong: Changing the base of the logarithm from 2 to $e$ can change which split has the highest information gain.
      why: The change multiplies every gain by $\ln 2$, which leaves their order as it was.
    doubling:
      right: Doubling every class count in a node leaves its entropy unchanged.
      wrong: Doubling every class count in a node that is not pure increases its entropy.
      why: Entropy depends only on the class proportions, and doubling every count leaves them the same.
    error-bound:
      right: The classification error rate of a node is never greater than its Gini index, $1 - \sum_k p_k^2$.
      wrong: The classification error rate of a node can be greater than its Gini index, $1 - \sum_k p_k^2$.
      why: The sum $\sum_k p_k^2$ is a weighted mean of the proportions, so it is at most the largest of them. The error rate is 1 minus that largest proportion.
    gain-sign:
      right: The size-weighted mean entropy of the children is never greater than the entropy of their parent.
      wrong: The entropy of a child node is never greater than the entropy of its parent.
      why: Information gain is never negative, so the weighted mean cannot exceed the parent's entropy. A single child can. A parent with counts 9 and 1 may have a child with counts 1 and 1.
    entropy-top:
      right: With $K$ classes, the entropy of a node is largest when the classes are equally common.
      wrong: The entropy of a node, in bits, is at most 1 however many classes there are.
      why: The largest entropy is $\log_2 K$ bits, reached when all $K$ classes are equally common. With three classes or more, that is above 1.
  growing:
    greedy:
      right: Recursive binary splitting takes the best split at each step, without looking ahead.
      wrong: Recursive binary splitting always finds the tree with the lowest training RSS for its number of leaves.
      why: The method is greedy. A split that is best now may rule out a better pair of splits, so the finished tree need not be the best of its size.
    reuse:
      right: A numeric predictor can be split on more than once along one path from the root.
      wrong: Once a numeric predictor has been split on, it cannot be used again below that split.
      why: Every node considers all the predictors afresh, so one can return with a different threshold.
    leaves:
      right: A binary tree with 7 splits has 8 leaves.
      wrong: A binary tree with 7 splits has 14 leaves.
      why: The root alone is one leaf, and each split turns one leaf into two. So 7 splits give 8 leaves.
    scaling:
      right: Replacing a positive predictor by its logarithm does not change the ways in which it can split the training observations.
      wrong: Predictors must be standardised before a tree is grown, or those with large values will dominate the splits.
      why: A split depends only on the order of a predictor's values. Taking logarithms or standardising keeps that order.
    same-class:
      right: A split chosen by the Gini index can give two leaves that predict the same class.
      wrong: A split chosen by the Gini index always gives two leaves that predict different classes.
      why: A split can improve purity without changing the majority class. Counts of 8 and 2 may split into 5 and 0, and 3 and 2.
    boxes:
      right: A tree that tests one numeric predictor at a time makes regions whose boundaries are parallel to the axes.
      wrong: A tree that tests one numeric predictor at a time can make a diagonal boundary with a single split.
      why: Each test compares one predictor with a threshold, which cuts at right angles to that predictor's axis. A diagonal can only be approximated, by steps.
  regression:
    mean:
      right: A regression tree grown by RSS predicts the mean of the training responses in a leaf.
      wrong: A regression tree grown by RSS predicts the median of the training responses in a leaf.
      why: The mean is the constant that makes a leaf's sum of squared residuals least.
    training-rss:
      right: Splitting a leaf of a regression tree never increases the training RSS.
      wrong: Splitting a leaf of a regression tree never increases the test RSS.
      why: Each child could keep its parent's mean, and its own mean does at least as well on the training data. On test data, a split that fits noise can do worse.
    range:
      right: A regression tree never predicts a value above the largest training response.
      wrong: A regression tree extends a rising trend beyond the range of the training data.
      why: Every prediction is a mean of some training responses. Beyond the data, the prediction stays at that of the outermost leaf.
    steps:
      right: A regression tree with 5 leaves makes at most 5 different predictions.
      wrong: The prediction of a regression tree changes smoothly as a predictor changes.
      why: The prediction is one constant throughout each leaf's region, and jumps at the boundaries.
    criterion:
      right: A regression split is chosen to minimise the sum of the two children's RSS.
      wrong: A regression split is chosen to minimise the sum of the two children's variances.
      why: The criterion is the total RSS. Adding variances would count a child of two observations as heavily as a child of two hundred.
    linear:
      right: When the true relationship is linear, linear regression usually predicts better than a regression tree.
      wrong: A regression tree predicts better than linear regression whatever the true relationship is.
      why: A tree can only approximate a straight line by steps. It has the advantage where the relationship is far from linear.
  pruning:
    zero:
      right: In cost-complexity pruning with $\alpha = 0$, no subtree scores lower than the unpruned tree.
      wrong: In cost-complexity pruning, $\alpha = 0$ always prunes the tree back to its root.
      why: With $\alpha = 0$ leaves are free, so the score is the training cost alone. Pruning never lowers that.
    direction:
      right: As the cost-complexity parameter $\alpha$ increases, the number of leaves in the best subtree falls or stays the same.
      wrong: As the cost-complexity parameter $\alpha$ increases, the number of leaves in the best subtree rises.
      why: Each leaf adds $\alpha$ to the score, so a larger $\alpha$ favours fewer leaves.
    nested:
      right: The subtrees that weakest-link pruning produces are nested, each contained in the one before.
      wrong: In weakest-link pruning, a branch that is removed at one value of $\alpha$ can return at a larger value.
      why: Each subtree is made by collapsing nodes of the one before, so nothing that is removed returns.
    choosing:
      right: The cost-complexity parameter $\alpha$ can be chosen by cross-validation.
      wrong: The cost-complexity parameter $\alpha$ should be chosen to minimise the training error.
      why: Training error is always least at $\alpha = 0$. Choosing $\alpha$ needs an estimate of the test error, which cross-validation gives.
    variance:
      right: Pruning a tree tends to lower its variance and raise its bias.
      wrong: Pruning a tree tends to lower its bias and raise its variance.
      why: A smaller tree is less flexible. It follows the noise in the sample less, and the true pattern less closely too.
    skipping:
      right: One step of weakest-link pruning can reduce the number of leaves by more than one.
      wrong: Every step of weakest-link pruning reduces the number of leaves by exactly one.
      why: The weakest link can be any internal node, and its whole branch collapses at once.
  ensembles:
    bagging:
      right: Bagging improves on a single tree mainly by reducing variance.
      wrong: Bagging improves on a single tree mainly by reducing bias.
      why: The mean of many trees, each grown on a bootstrap sample, has about the same bias as one of them and a smaller variance.
    forest:
      right: A random forest draws a new random subset of the predictors at each split.
      wrong: A random forest draws one random subset of the predictors and uses it for every split of every tree.
      why: The subset is drawn afresh at each split, which makes the trees less correlated.
    all-predictors:
      right: A random forest that considers all the predictors at every split is the same as bagging.
      wrong: A random forest that considers all the predictors at every split is the same as boosting.
      why: Without the random subset, what remains is trees grown separately on bootstrap samples, which is bagging.
    out-of-bag:
      right: In bagging a large data set, about one third of the observations are out of bag for any one tree.
      wrong: In bagging a large data set, about two thirds of the observations are out of bag for any one tree.
      why: An observation is missed by all $n$ draws with probability $(1 - 1/n)^n$, which is close to $1/e \approx 0.37$.
    sequence:
      right: In boosting, each tree is fitted using the results of the trees before it.
      wrong: In boosting, the trees are fitted independently of each other.
      why: Boosting is sequential. Each new tree is fitted to what the model so far has left unexplained.
    many-trees:
      right: Boosting can overfit if it uses too many trees.
      wrong: Boosting cannot overfit, however many trees it uses.
      why: Each further tree fits the remaining training residuals, which in the end are noise. So the number of trees is chosen by cross-validation.
