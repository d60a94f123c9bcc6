title: Information theory
description: Joint and conditional entropy, mutual information, cross-entropy and KL divergence.
exercises:
  - id: joint-entropy
    kind: formula
    title: Joint entropy
    variables:
      t: {counts: 1..12, rows: 2, size: 2}
    derived:
      n: sum(t)
      terms: -shares(t) * log2(shares(t))
      rows: row_totals(t)
    require:
      - entropy(rows) + entropy(column_totals(t)) - answer > 0.02
      - entropy(rows) < 0.999
    prompt: >-
      On {{ n }} mornings a commuter noted the weather, $X$, and whether the train was late, $Y$.
      Find the joint entropy $H(X, Y)$ in bits.
    table: |
      Weather | Late          | On time
      Wet     | {{ t[0][0] }} | {{ t[0][1] }}
      Dry     | {{ t[1][0] }} | {{ t[1][1] }}
    answer: entropy(t)
    min: 0
    max: 2
    steps:
      - Each cell is one outcome of the pair, and its probability is its count over {{ n }}.
      - $$H(X, Y) = -\sum_{x, y} p(x, y) \log_2 p(x, y)$$
      - >-
        The first cell adds
        $-\frac{ {{ t[0][0] }} }{ {{ n }} } \log_2 \frac{ {{ t[0][0] }} }{ {{ n }} } = {{ terms[0][0] }}$.
        With the other three:
      - $$H(X, Y) = {{ terms[0][0] }} + {{ terms[0][1] }} + {{ terms[1][0] }} + {{ terms[1][1] }} \approx {{ answer }}$$
    mistakes:
      added-marginals:
        name: Added H(X) and H(Y)
        answer: entropy(rows) + entropy(column_totals(t))
        feedback: $H(X) + H(Y)$ is the joint entropy only if $X$ and $Y$ are independent. Work from the four cells.
      natural-log: answer * ln(2)
      added-rows:
        name: Added the rows' own entropies
        answer: entropy(t[0]) + entropy(t[1])
        feedback: Each count was divided by its row's total. A joint probability is a share of all the mornings.
      one-marginal:
        name: Gave H(X)
        answer: entropy(rows)
        feedback: That is the entropy of the weather alone. The pair has four outcomes, not two.

  - id: conditional-entropy
    kind: formula
    title: Conditional entropy
    variables:
      t: {counts: 1..12, rows: 2, size: 2}
    derived:
      n: sum(t)
      rows: row_totals(t)
      cols: column_totals(t)
    require:
      - abs(given - (linked + plain) / 2) > 0.005
      - abs(entropy(rows) - entropy(cols)) > 0.005
      - entropy(cols) - given > 0.02
      - t[0][0] != t[0][1] and t[1][0] != t[1][1]
    prompt: A filter sorts {{ n }} emails by whether they hold a link, $X$, and whether they are spam, $Y$. Work in bits.
    table: |
      Email   | Spam          | Not spam
      Link    | {{ t[0][0] }} | {{ t[0][1] }}
      No link | {{ t[1][0] }} | {{ t[1][1] }}
    parts:
      - id: linked
        prompt: Find $H(Y \mid X = \text{link})$.
        answer: entropy(t[0])
        min: 0
        max: 1
        steps:
          - Only the {{ rows[0] }} emails with a link count.
          - >-
            $$-\frac{ {{ t[0][0] }} }{ {{ rows[0] }} } \log_2 \frac{ {{ t[0][0] }} }{ {{ rows[0] }} }
            - \frac{ {{ t[0][1] }} }{ {{ rows[0] }} } \log_2 \frac{ {{ t[0][1] }} }{ {{ rows[0] }} } = {{ linked }}$$
        mistakes:
          joint-shares:
            name: Divided by all the emails
            answer: -sum(t[0] / n * log2(t[0] / n))
            feedback: Once $X$ is known, only one row is left. Divide its counts by that row's total.
          natural-log: linked * ln(2)
      - id: plain
        prompt: Find $H(Y \mid X = \text{no link})$.
        answer: entropy(t[1])
        min: 0
        max: 1
        steps:
          - Only the {{ rows[1] }} emails with no link count.
          - >-
            $$-\frac{ {{ t[1][0] }} }{ {{ rows[1] }} } \log_2 \frac{ {{ t[1][0] }} }{ {{ rows[1] }} }
            - \frac{ {{ t[1][1] }} }{ {{ rows[1] }} } \log_2 \frac{ {{ t[1][1] }} }{ {{ rows[1] }} } = {{ plain }}$$
        mistakes:
          joint-shares: -sum(t[1] / n * log2(t[1] / n))
          natural-log: plain * ln(2)
      - id: given
        prompt: Find the conditional entropy $H(Y \mid X)$.
        answer: (rows[0] * linked + rows[1] * plain) / n
        min: 0
        max: 1
        steps:
          - Weight each row's entropy by the chance of that row.
          - >-
            $$H(Y \mid X) = \frac{ {{ rows[0] }} }{ {{ n }} } \times {{ linked }}
            + \frac{ {{ rows[1] }} }{ {{ n }} } \times {{ plain }} \approx {{ given }}$$
        mistakes:
          equal-weights:
            name: Averaged the rows equally
            answer: (linked + plain) / 2
            feedback: The two rows are not equally likely. Weight each entropy by its row's share of the emails.
          reversed-condition:
            name: Gave H(X | Y)
            answer: entropy(t) - entropy(cols)
            feedback: That is $H(X \mid Y)$. Condition on the rows, not on the columns.
          unconditional:
            name: Gave H(Y)
            answer: entropy(cols)
            feedback: That is $H(Y)$, the uncertainty before $X$ is known.

  - id: mutual-information
    kind: formula
    title: Mutual information
    variables:
      t: {counts: 1..12, rows: 2, size: 2}
    derived:
      n: sum(t)
      rows: row_totals(t)
      cols: column_totals(t)
      terms: -shares(t) * log2(shares(t))
    require:
      - shared > 0.03
      - rows[0] != rows[1] and cols[0] != cols[1]
      - abs(hx - hy) > 0.005
    prompt: >-
      For {{ n }} students, $X$ is whether they came to the revision class and $Y$ is whether they
      passed. Work in bits.
    table: |
      Student     | Passed        | Failed
      Came        | {{ t[0][0] }} | {{ t[0][1] }}
      Stayed away | {{ t[1][0] }} | {{ t[1][1] }}
    parts:
      - id: hx
        prompt: Find $H(X)$.
        answer: entropy(rows)
        min: 0
        max: 1
        steps:
          - The row totals are {{ rows[0] }} and {{ rows[1] }}.
          - >-
            $$H(X) = -\frac{ {{ rows[0] }} }{ {{ n }} } \log_2 \frac{ {{ rows[0] }} }{ {{ n }} }
            - \frac{ {{ rows[1] }} }{ {{ n }} } \log_2 \frac{ {{ rows[1] }} }{ {{ n }} } = {{ hx }}$$
        mistakes:
          other-margin:
            name: Used the other variable's totals
            answer: entropy(cols)
            feedback: Those are the other variable's totals. $X$ has the rows, and $Y$ the columns.
          natural-log: hx * ln(2)
      - id: hy
        prompt: Find $H(Y)$.
        answer: entropy(cols)
        min: 0
        max: 1
        steps:
          - The column totals are {{ cols[0] }} and {{ cols[1] }}.
          - >-
            $$H(Y) = -\frac{ {{ cols[0] }} }{ {{ n }} } \log_2 \frac{ {{ cols[0] }} }{ {{ n }} }
            - \frac{ {{ cols[1] }} }{ {{ n }} } \log_2 \frac{ {{ cols[1] }} }{ {{ n }} } = {{ hy }}$$
        mistakes:
          rows-for-columns:
            name: Used the row totals for Y
            answer: entropy(rows)
            feedback: Those are the totals of $X$. For $Y$, add down each column.
          natural-log: hy * ln(2)
      - id: hxy
        prompt: Find $H(X, Y)$.
        answer: entropy(t)
        min: 0
        max: 2
        steps:
          - Each of the four cells adds $-p \log_2 p$, where $p$ is its count over {{ n }}.
          - $$H(X, Y) = {{ terms[0][0] }} + {{ terms[0][1] }} + {{ terms[1][0] }} + {{ terms[1][1] }} \approx {{ hxy }}$$
        mistakes:
          added-marginals:
            name: Added H(X) and H(Y)
            answer: hx + hy
            feedback: $H(X) + H(Y)$ is the joint entropy only if $X$ and $Y$ are independent. Work from the four cells.
          natural-log: hxy * ln(2)
      - id: shared
        prompt: Find the mutual information $I(X; Y)$.
        answer: hx + hy - hxy
        min: 0
        max: min(hx, hy)
        steps:
          - Adding $H(X)$ and $H(Y)$ counts what they share twice, and $H(X, Y)$ counts it once.
          - $$I(X; Y) = {{ hx }} + {{ hy }} - {{ hxy }} \approx {{ shared }}$$
        mistakes:
          conditional-as-mutual:
            name: Gave H(Y | X)
            answer: hxy - hx
            feedback: That is $H(Y \mid X)$, what is still unknown. The mutual information is what was learnt.
          difference-of-marginals:
            name: Subtracted H(X) and H(Y)
            answer: abs(hx - hy)
            feedback: The two entropies alone say nothing of how $X$ and $Y$ are related. Use $H(X, Y)$ too.
          sign: -shared

  - id: cross-entropy
    kind: formula
    title: Cross-entropy
    variables:
      truth: {counts: 1..8, size: 3, total: 10}
      model: {counts: 1..16, size: 3, total: 20}
    derived:
      p: truth / 10
      q: model / 20
    require:
      - answer - entropy(p) > 0.02
      - abs(answer + sum(q * log2(p))) > 0.01
      - abs(answer + mean(log2(q))) > 0.01
    prompt: >-
      A forecaster uses the probabilities $q$, but the weather follows $p$. Find the cross-entropy
      $H(p, q)$ in bits: the forecaster's average surprise.
    table: |
      Distribution | Sun                  | Cloud                | Rain
      True, $p$    | {{ fixed(p[0], 2) }} | {{ fixed(p[1], 2) }} | {{ fixed(p[2], 2) }}
      Model, $q$   | {{ fixed(q[0], 2) }} | {{ fixed(q[1], 2) }} | {{ fixed(q[2], 2) }}
    answer: -sum(p * log2(q))
    min: 0
    steps:
      - The surprise of each outcome comes from $q$, and how often it happens from $p$.
      - $$H(p, q) = -{{ p[0] }} \log_2 {{ q[0] }} - {{ p[1] }} \log_2 {{ q[1] }} - {{ p[2] }} \log_2 {{ q[2] }}$$
      - $$H(p, q) = {{ -p[0] * log2(q[0]) }} + {{ -p[1] * log2(q[1]) }} + {{ -p[2] * log2(q[2]) }} \approx {{ answer }}$$
    mistakes:
      swapped-distributions:
        name: Swapped p and q
        answer: -sum(q * log2(p))
        feedback: The distributions changed places. The true one gives the weights, and the model goes inside the logarithm.
      natural-log: answer * ln(2)
      true-entropy:
        name: Gave H(p)
        answer: entropy(p)
        feedback: That is the entropy of $p$, the average surprise of someone who knows the truth. Put $q$ in the logarithm.
      unweighted-surprises:
        name: Averaged the surprises equally
        answer: -mean(log2(q))
        feedback: The outcomes are not equally common. Weight each surprise by its true probability.

  - id: kl-divergence
    kind: formula
    title: KL divergence
    variables:
      truth: {counts: 1..8, size: 3, total: 10}
      model: {counts: 1..16, size: 3, total: 20}
    derived:
      p: truth / 10
      q: model / 20
      terms: p * log2(p / q)
    require:
      - answer > 0.05
      - abs(answer - sum(q * log2(q / p))) > 0.005
      - abs(answer - abs(entropy(p) - entropy(q))) > 0.005
    prompt: >-
      A code was designed for symbols with probabilities $q$, but they arrive with probabilities $p$.
      Find the Kullback–Leibler divergence $D(p \parallel q)$ in bits.
    table: |
      Distribution | A                    | B                    | C
      True, $p$    | {{ fixed(p[0], 2) }} | {{ fixed(p[1], 2) }} | {{ fixed(p[2], 2) }}
      Design, $q$  | {{ fixed(q[0], 2) }} | {{ fixed(q[1], 2) }} | {{ fixed(q[2], 2) }}
    answer: sum(terms)
    min: 0
    steps:
      - Each symbol adds $p \log_2 (p / q)$.
      - >-
        $$D(p \parallel q) = {{ p[0] }} \log_2 \frac{ {{ p[0] }} }{ {{ q[0] }} }
        + {{ p[1] }} \log_2 \frac{ {{ p[1] }} }{ {{ q[1] }} }
        + {{ p[2] }} \log_2 \frac{ {{ p[2] }} }{ {{ q[2] }} }$$
      - >-
        The terms are {{ terms[0] }}, {{ terms[1] }} and {{ terms[2] }}. A term can be negative, but
        their sum, {{ answer }}, never is: it is the mean number of bits wasted per symbol.
    mistakes:
      swapped-distributions:
        name: Swapped p and q
        answer: sum(q * log2(q / p))
        feedback: That is $D(q \parallel p)$. The divergence is not symmetric, and its first distribution gives the weights.
      natural-log: answer * ln(2)
      cross-entropy-as-divergence:
        name: Gave the cross-entropy
        answer: -sum(p * log2(q))
        feedback: That is the cross-entropy. Take away $H(p)$, the bits that even the best code needs.
      entropy-difference:
        name: Subtracted the two entropies
        answer: abs(entropy(p) - entropy(q))
        feedback: Two distributions can differ and have the same entropy. Compare them symbol by symbol.
      sign: -answer

  - id: divergence-facts
    kind: choice
    prompt: Which of these hold for all distributions $p$ and $q$ that give every outcome a positive probability?
    choices:
      - right: $D(p \parallel q) \ge 0$
      - right: $H(p, q) = H(p) + D(p \parallel q)$, where $H(p, q)$ is the cross-entropy
      - wrong: $D(p \parallel q) = D(q \parallel p)$
        mistake: assumed-symmetry
        feedback: The divergence is weighted by its first distribution, so swapping the two changes it.
      - wrong: $D(p \parallel q) \le 1$ bit
        mistake: assumed-upper-limit
        feedback: Think of a common outcome to which $q$ gives almost no probability.
    explanation: >-
      Splitting $\log_2 (p / q)$ into two logarithms gives $D(p \parallel q) = H(p, q) - H(p)$. No code
      beats the one designed for $p$, so this is never negative. It is not symmetric, and it has no
      upper limit.
