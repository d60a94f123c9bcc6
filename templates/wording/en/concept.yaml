# Each idea has `choice` and `why` questions. A wrong option's key is its misunderstanding's id.
average-surprise:
  choice:
    meaning:
      ask: What does the entropy of a node measure?
      right: The surprise that we can expect from the class of a random case.
      wrong:
        entropy-is-error: The share of cases that a majority vote gets wrong.
        rarest-surprise: The surprise of meeting a case from the rarest class.
        equal-weight-surprise: The plain average of the surprises, one for each class.
        size-matters: The number of cases that are left to classify.
      because: >-
        A class with proportion $p$ has surprise $-\log p$. Entropy averages this over the cases, so
        each class counts in proportion to how often it occurs.
    rare-class:
      ask: One class at a node is very rare. How does it enter the entropy?
      right: With a large surprise and a small weight.
      wrong:
        rare-is-unsurprising: With a small surprise, as it seldom occurs.
        equal-weight-surprise: With the same weight as any other class.
        rarest-surprise: With a surprise that sets the whole entropy.
        entropy-is-error: Only as one more case that is misclassified.
      because: >-
        The surprise $-\log p$ is large when $p$ is small, but it is weighted by $p$, so a very rare
        class adds little.
  why:
    average:
      ask: Why is entropy described as an average surprise?
      because: >-
        A class with proportion $p$ has surprise $-\log p$, and a random case is in that class with
        probability $p$. So $-\sum p \log p$ is the expected surprise of one case's class.
    rare-class:
      ask: A very rare class is very surprising. Why does it add so little to the entropy?
      because: >-
        Its surprise is weighted by its proportion. As $p$ shrinks, $-\log p$ grows far more slowly
        than $p$ falls, so the term $-p \log p$ tends to 0.
extremes:
  choice:
    largest:
      ask: A node has four classes. When is its entropy largest, and how large is it then?
      right: When the classes are equally common, at 2 bits.
      wrong:
        capped-at-one: When the classes are equally common, at 1 bit.
        maximum-is-k: When the classes are equally common, at 4 bits.
        entropy-is-purity: When one class holds every case, at 1 bit.
        entropy-is-error: When the classes are equally common, at 0.75 bits.
      because: Entropy peaks at $\log K$ when the $K$ classes are equally common, and $\log_2 4 = 2$.
    pure:
      ask: Every case at a node is in the same one of two classes. What is the node's entropy?
      right: It is zero, because the class is certain.
      wrong:
        entropy-is-purity: One, because the node is wholly pure.
        log-zero: Undefined, because the log of 0 is needed.
        size-matters: It depends on how many cases there are.
        classes-alone: One, because there are two classes.
      because: The class that is present has $-1 \log 1 = 0$, and an empty class adds 0.
  why:
    pure:
      ask: Why is the entropy of a pure node 0?
      because: >-
        The class of a random case is certain, so learning it brings no surprise. Its term is
        $-1 \log 1 = 0$, and the empty classes add 0.
    above-one:
      ask: Why can a node with three classes have an entropy above 1 bit?
      because: >-
        The most that $K$ classes can have is $\log_2 K$, when they are equally common. That is 1
        bit for two classes, and about $1.585$ bits for three.
proportions:
  choice:
    doubling:
      ask: Every class count at a mixed node is doubled. What happens to its entropy?
      right: It stays exactly the same.
      wrong:
        size-matters: It will be twice as large.
        counts-in-log: It rises by 1 bit.
        more-data-less-entropy: It falls, as there is more evidence.
        difference-matters: It falls, as the majority's lead grows.
      because: Entropy is worked out from proportions, and doubling every count leaves them alone.
    same-entropy:
      ask: A node has class counts (2, 6). Which of these has the same entropy?
      right: (9, 3)
      wrong:
        size-matters: (4, 4)
        difference-matters: (6, 10)
        one-count: (2, 9)
        counts-in-log: (3, 4)
      because: >-
        Both nodes have proportions of one quarter and three quarters. Neither the total nor the
        order of the classes matters.
  why:
    scaling:
      ask: Why do nodes with class counts (1, 3) and (30, 10) have the same entropy?
      because: >-
        Entropy depends on the proportions alone, and not on which class has which. Both nodes have
        proportions of one quarter and three quarters.
weights:
  choice:
    reason:
      ask: Why is each child's entropy weighted by its share of the cases?
      right: A random case lands in a child with that probability.
      wrong:
        size-matters: A child with more cases always has a higher entropy.
        more-data-less-entropy: A child with more cases always has a lower entropy.
        weights-are-cosmetic: It is a convention, and a plain mean ranks splits alike.
        capped-at-one: It keeps the result from ever rising above 1 bit.
      because: >-
        The weighted mean is the entropy that a random case can expect after the split, and it
        reaches child $j$ with probability $n_j / n$.
    tiny-child:
      ask: >-
        A split sends 2 cases to a pure child, and 98 to a child with an entropy of 1 bit. What is
        the weighted mean entropy of the children?
      right: 0.98 bits
      wrong:
        unweighted-mean: 0.50 bits
        swapped-weights: 0.02 bits
        unweighted-sum: 1.00 bits
        pure-child-decides: 0.00 bits
      because: It is $\frac{2}{100} \times 0 + \frac{98}{100} \times 1 = 0.98$. A tiny pure child helps few cases.
  why:
    reason:
      ask: Why are the children's entropies weighted by size, and not simply averaged?
      because: >-
        A random case lands in child $j$ with probability $n_j / n$, so these weights give the
        entropy that it can expect after the split. A plain mean would let a tiny pure child count
        as much as a large mixed one.
mutual-information:
  choice:
    zero:
      ask: A mixed node is split. When is the information gain exactly 0?
      right: Whenever all the children have the proportions of the parent.
      wrong:
        sizes-decide-gain: Whenever all the children are of the same size.
        gain-is-remainder: When every one of the children is pure.
        gain-counts-pure: Whenever none of the children is pure.
        entropy-is-error: Whenever all the children share a majority class.
      because: >-
        Gain is the mutual information of class and branch. It is 0 just when the branch says
        nothing about the class.
    range:
      ask: A node has an entropy of 0.8 bits. What are the narrowest limits on the gain of any split of it?
      right: From 0 to 0.8 bits.
      wrong:
        negative-gain: From −0.2 to 0.8 bits.
        gain-beyond-parent: From 0 to 1 bit.
        gain-is-headroom: From 0 to 0.2 bits.
        gain-counts-pure: From 0 to the number of children.
      because: On average, knowing the branch cannot add uncertainty, and it cannot remove more than there was.
  why:
    never-negative:
      ask: A child can have a higher entropy than its parent. Why, even so, is the information gain never negative?
      because: >-
        The gain uses the weighted mean of all the children. It is the mutual information of class
        and branch, and on average knowing the branch cannot make the class less certain.
    zero:
      ask: Why is the gain 0 when every child has the same class proportions as the parent?
      because: >-
        Each child then has the parent's entropy, and so does their weighted mean. The branch is
        independent of the class, so it tells us nothing.
base:
  choice:
    ranking:
      ask: Gains are worked out again with natural logarithms in place of base 2. What changes?
      right: Each is rescaled alike, so their order is kept.
      wrong:
        base-changes-ranking: Each shrinks by its own factor, so the ranking may change.
        base-cancels: Nothing, because the base cancels in the subtraction.
        base-shifts: Each loses the same amount, so the ranking stays.
        only-base-two: They lose their meaning, since entropy requires base 2.
      because: >-
        Since $\ln p = \ln 2 \times \log_2 p$, every entropy and gain is multiplied by $\ln 2$. Only
        the unit changes, from bits to nats.
  why:
    ranking:
      ask: Why does the base of the logarithm never change which split is best?
      because: >-
        Changing the base multiplies every logarithm, and so every gain, by the same positive
        constant. That changes the unit and keeps the order.
not-error-rate:
  choice:
    same-majority:
      ask: >-
        A node with counts (8, 2) is split into (5, 0) and (3, 2). What happens to the error rate of
        a majority vote, and to the weighted entropy?
      right: Only the entropy falls, by about a third.
      wrong:
        entropy-is-error: The error rate stays, and so does the entropy.
        gain-means-fewer-errors: The error rate falls, and so does the entropy.
        negative-gain: The error rate stays, and the entropy rises by a third.
        pure-child-decides: The error rate stays, and the entropy falls to 0.
      because: >-
        Both children still vote for the first class, so 2 cases of 10 are still wrong. The entropy
        falls from $0.722$ to $0.485$ bits, because half of the cases are now certain.
    pure-children:
      ask: >-
        Two splits of one node are compared. Split P has one pure child, and Split Q has none. What
        follows about their gains?
      right: Nothing yet, as the gain of either one could be higher.
      wrong:
        pure-child-decides: P must have the higher gain of the two.
        gain-counts-pure: P has a gain of 1, and Q has a gain of 0.
        entropy-is-purity: Q must have the higher gain of the two.
        parent-decides: They are equal, as the parent is the same.
      because: >-
        The pure child may hold very few cases, while the other split leaves all of its children
        nearly pure. Only the weighted entropies can settle it.
  why:
    error-rate:
      ask: Why can a split have a positive gain although it does not lower the error rate?
      because: >-
        The error rate falls only if some child has a different majority class. Entropy responds to
        any change in the proportions, so children that differ in how sure that class is still give
        a gain.
    pure-children:
      ask: Why is the split with the most pure children not always the best?
      because: >-
        Each child counts in proportion to its size. Pure children that hold few cases remove little
        entropy, and a split with large, nearly pure children can remove more.
overfitting:
  choice:
    id-column:
      ask: Splitting on a customer number puts each training case in a child of its own. What is true of this split?
      right: Its gain is as high as can be, but it predicts poorly.
      wrong:
        gain-promises-accuracy: It has the highest possible gain, so it predicts new cases best.
        gain-is-remainder: It has a gain of 0, because every child has an entropy of 0.
        gain-counts-pure: Its gain equals the number of cases, as every child is pure.
        gain-sees-relevance: It has a gain of 0, because the number is not a cause of the class.
      because: >-
        Every child is pure, so the gain is the whole of the parent's entropy. But a new customer
        has a new number, about which the split says nothing.
  why:
    training:
      ask: Why does a high gain on the training data not promise better predictions?
      because: >-
        The gain is measured on the same cases that chose the split. With few cases or many
        branches, children can be pure by chance, and that pattern will not recur in new data.
mistakes:
  entropy-is-error:
    name: Takes entropy for the error rate
    feedback: That describes the error rate, which looks only at the largest class. Entropy responds to every proportion.
  rarest-surprise:
    name: Lets the rarest class decide
    feedback: No single class sets the entropy. Every class contributes a term.
  equal-weight-surprise:
    name: Weights the classes equally
    feedback: Classes do not count equally. Think about how often each surprise is met.
  rare-is-unsurprising:
    name: Takes surprise for probability
    feedback: Surprise runs the opposite way to probability.
  size-matters:
    name: Thinks entropy depends on node size
    feedback: The number of cases does not enter the entropy. Look at what the formula is made from.
  capped-at-one:
    name: Thinks entropy is at most 1
    feedback: One bit is the limit for two classes only. The limit grows with the number of classes.
  maximum-is-k:
    name: Takes the number of classes as the maximum
    feedback: The limit grows with the number of classes, but more slowly than that.
  entropy-is-purity:
    name: Reads entropy as purity
    feedback: That has the direction reversed. Entropy measures how mixed a node is, not how pure.
  log-zero:
    name: Stops at log 0
    feedback: The term p log p has a limit as p shrinks, so an empty class causes no trouble.
  classes-alone:
    name: Counts the classes and ignores the mix
    feedback: The number of classes sets only the upper limit. The proportions set the value.
  counts-in-log:
    name: Puts counts in the logarithm
    feedback: The logarithm is taken of each proportion, not of each count.
  more-data-less-entropy:
    name: Thinks more cases lower the entropy
    feedback: More cases make an estimate more reliable, but do not make a node any less mixed.
  difference-matters:
    name: Compares differences of counts
    feedback: The gap between the counts does not fix the entropy. Compare the proportions.
  one-count:
    name: Matches one count
    feedback: The same count can be a very different share. Compare the proportions.
  weights-are-cosmetic:
    name: Thinks the weights make no difference
    feedback: The weights can change which split wins. Try a tiny pure child beside a large mixed one.
  pure-child-decides:
    name: Lets one pure child decide
    feedback: A pure child helps only the cases in it. The other children still count, by their size.
  sizes-decide-gain:
    name: Thinks branch sizes decide the gain
    feedback: Sizes are only the weights. The gain depends on the mix of classes in each child.
  gain-is-remainder:
    name: Takes the remaining entropy for the gain
    feedback: That is the entropy left after the split. The gain is the entropy that was removed.
  gain-counts-pure:
    name: Counts pure children
    feedback: The gain is a difference of entropies, not a count of pure children.
  negative-gain:
    name: Thinks a split can add entropy
    feedback: One child can be more mixed than its parent, but the weighted mean of them all cannot.
  gain-beyond-parent:
    name: Ignores the parent's entropy as a limit
    feedback: Think about how much uncertainty there is for a split to remove.
  gain-is-headroom:
    name: Thinks gain raises the entropy
    feedback: A gain is entropy removed, not entropy added.
  base-changes-ranking:
    name: Thinks the base can change the ranking
    feedback: Look at how a logarithm changes base. Does the factor depend on the proportion?
  base-cancels:
    name: Thinks the base cancels
    feedback: A common factor cancels in a ratio, but not in a difference.
  base-shifts:
    name: Thinks a new base adds a constant
    feedback: A change of base is like a change of unit. A gain of 0 stays 0.
  only-base-two:
    name: Thinks only base 2 is valid
    feedback: Any base above 1 will do. Base 2 merely gives the answer in bits.
  gain-means-fewer-errors:
    name: Thinks any gain lowers the error rate
    feedback: Check which class each child votes for, and count the cases that are wrong.
  parent-decides:
    name: Thinks the parent fixes the gain
    feedback: The parent sets only the upper limit. The children decide how much of it is gained.
  gain-promises-accuracy:
    name: Thinks training gain promises accuracy
    feedback: The gain is measured on cases already seen. Ask what the split does with a new one.
  gain-sees-relevance:
    name: Thinks gain detects relevance
    feedback: The gain sees only the counts in the children, not what the attribute means.
