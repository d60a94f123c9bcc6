title: Judging and building classifiers
description: Precision, recall and their kin, and naive Bayes with and without smoothing.
exercises:
  - id: precision-recall
    kind: formula
    title: Precision, recall and F1
    variables:
      tp: 12..60
      fn: 3..25
      fp: 3..25
      tn: 40..150
    require:
      - abs(precision - recall) > 0.08
      - abs(recall - tn / (tn + fp)) > 0.01
      - abs(precision - (tp + tn) / n) > 0.01
      - abs(f1 - (tp + tn) / n) > 0.01
    derived:
      n: tp + fn + fp + tn
    prompt: A fraud detector was tried on {{ n }} payments. Fraud is the positive class.
    table: |
      Payment | Flagged  | Passed
      Fraud   | {{ tp }} | {{ fn }}
      Honest  | {{ fp }} | {{ tn }}
    parts:
      - id: precision
        prompt: Find the precision.
        answer: tp / (tp + fp)
        min: 0
        max: 1
        steps:
          - Precision is the share of flagged payments that are fraud.
          - $$P = \frac{ {{ tp }} }{ {{ tp }} + {{ fp }} } = {{ precision }}$$
        mistakes:
          recall-as-precision:
            answer: tp / (tp + fn)
            feedback: That is the recall. Precision divides by all that was flagged.
          accuracy-as-precision:
            answer: (tp + tn) / n
            feedback: That is the accuracy. Precision looks only at the flagged payments.
      - id: recall
        prompt: Find the recall.
        answer: tp / (tp + fn)
        min: 0
        max: 1
        steps:
          - Recall is the share of the fraud that was flagged.
          - $$R = \frac{ {{ tp }} }{ {{ tp }} + {{ fn }} } = {{ recall }}$$
        mistakes:
          precision-as-recall:
            answer: tp / (tp + fp)
            feedback: That is the precision. Recall divides by all the fraud, flagged or not.
          specificity-as-recall:
            answer: tn / (tn + fp)
            feedback: That is the specificity, the recall of the honest payments. Use the positive class.
          share-of-all:
            name: Divided by all the payments
            answer: tp / n
            feedback: The true positives were divided by every payment. Divide by the fraud alone.
      - id: f1
        prompt: Find the $F_1$ score.
        answer: 2 * precision * recall / (precision + recall)
        min: 0
        max: 1
        steps:
          - $F_1$ is the harmonic mean, which lies nearer the smaller of the two.
          - $$F_1 = \frac{2 \times {{ precision }} \times {{ recall }} }{ {{ precision }} + {{ recall }} } \approx {{ f1 }}$$
        mistakes:
          arithmetic-mean:
            answer: (precision + recall) / 2
            feedback: That is the ordinary mean of precision and recall. $F_1$ is their harmonic mean.
          missing-two:
            name: Left out the factor of 2
            answer: f1 / 2
            feedback: The factor of 2 is missing. If precision and recall are equal, $F_1$ must equal them too.

  - id: balanced-accuracy
    kind: formula
    title: Accuracy with a rare class
    variables:
      tp: 4..20
      fn: 5..20
      fp: 5..30
      tn: 150..400
    derived:
      n: tp + fn + fp + tn
      sensitivity: tp / (tp + fn)
    require:
      - abs(fp - fn) > 2
      - sensitivity < specificity - 0.05
    prompt: A camera inspects {{ n }} welds, few of which are cracked. Cracked is the positive class.
    table: |
      Weld    | Rejected | Accepted
      Cracked | {{ tp }} | {{ fn }}
      Sound   | {{ fp }} | {{ tn }}
    parts:
      - id: accuracy
        prompt: Find the accuracy.
        answer: (tp + tn) / n
        min: 0
        max: 1
        steps:
          - Accuracy is the share of all the decisions that were right.
          - $$\text{accuracy} = \frac{ {{ tp }} + {{ tn }} }{ {{ n }} } = {{ accuracy }}$$
        mistakes:
          error-as-accuracy:
            name: Gave the error rate
            answer: 1 - accuracy
            feedback: That is the share of wrong decisions. Count the right ones.
          one-class-only:
            name: Counted one class only
            answer: tn / n
            feedback: Rejecting a cracked weld is a right decision too. Count both kinds.
      - id: specificity
        prompt: Find the specificity.
        answer: tn / (tn + fp)
        min: 0
        max: 1
        steps:
          - Specificity is the share of sound welds that were accepted.
          - $$\text{specificity} = \frac{ {{ tn }} }{ {{ tn }} + {{ fp }} } = {{ specificity }}$$
        mistakes:
          predictive-value:
            name: Gave the negative predictive value
            answer: tn / (tn + fn)
            feedback: That divides by the welds that were accepted. Divide by those that are sound.
          false-positive-rate:
            answer: fp / (tn + fp)
            feedback: That is the false positive rate, the share of sound welds that were rejected.
      - id: balanced
        prompt: Find the balanced accuracy, which gives both classes the same weight.
        answer: (sensitivity + specificity) / 2
        min: 0
        max: 1
        steps:
          - Average the two classes' own rates, the sensitivity and the specificity.
          - The sensitivity is $\frac{ {{ tp }} }{ {{ tp + fn }} } = {{ sensitivity }}$.
          - $$\text{balanced accuracy} = \frac{ {{ sensitivity }} + {{ specificity }} }{2} \approx {{ balanced }}$$
          - It is below the accuracy, because the many sound welds no longer hide the missed cracks.
        mistakes:
          plain-accuracy:
            answer: accuracy
            feedback: That weights each class by its size. Find each class's own rate, then average the two.
          column-rates:
            name: Averaged the predictive values
            answer: (tp / (tp + fp) + tn / (tn + fn)) / 2
            feedback: Those rates divide by the decisions. Divide by the true classes, along the rows.

  - id: naive-bayes
    kind: formula
    title: Naive Bayes
    variables:
      spam: 8..20
      ham: 15..40
      offer_spam: 4..15
      offer_ham: 1..8
      agenda_spam: 1..5
      agenda_ham: 5..25
    derived:
      n: spam + ham
      like_spam: offer_spam / spam * (1 - agenda_spam / spam)
      like_ham: offer_ham / ham * (1 - agenda_ham / ham)
      ham_score: ham / n * like_ham
    require:
      - offer_spam < spam and agenda_ham < ham
      - ham - spam > 3
      - 2 * agenda_spam != spam
      - 0.1 < posterior < 0.95
      - agenda_ham / ham - agenda_spam / spam > 0.1
    prompt: >-
      The table counts the training emails of each class, and those that hold each word. A new email
      holds “offer” but **not** “agenda”. Use naive Bayes with both features and no smoothing.
    table: |
      Class    | Emails     | With “offer”     | With “agenda”
      Spam     | {{ spam }} | {{ offer_spam }} | {{ agenda_spam }}
      Not spam | {{ ham }}  | {{ offer_ham }}  | {{ agenda_ham }}
    parts:
      - id: spam_score
        prompt: Find the score of the class spam, $P(\text{spam}) \, P(\text{email} \mid \text{spam})$.
        answer: spam / n * like_spam
        min: 0
        max: 1
        steps:
          - Multiply the prior by one factor for each feature. Of the spam emails, {{ spam - agenda_spam }} lack “agenda”.
          - >-
            $$\frac{ {{ spam }} }{ {{ n }} } \times \frac{ {{ offer_spam }} }{ {{ spam }} }
            \times \frac{ {{ spam - agenda_spam }} }{ {{ spam }} } = {{ fixed(spam_score, 8) }}$$
        mistakes:
          no-prior:
            name: Left out the prior
            answer: like_spam
            feedback: The prior is missing. Multiply each class's likelihood by that class's share of the emails.
          absent-word-ignored:
            answer: offer_spam / n
            feedback: A word's absence is evidence too. Include the chance of not seeing “agenda”.
          absent-as-present:
            name: Counted the absent word as present
            answer: offer_spam / n * agenda_spam / spam
            feedback: The email lacks “agenda”, so use the share of emails without it.
      - id: posterior
        prompt: Find the probability that the email is spam.
        answer: spam_score / (spam_score + ham_score)
        min: 0
        max: 1
        steps:
          - Score the other class in the same way.
          - >-
            $$\frac{ {{ ham }} }{ {{ n }} } \times \frac{ {{ offer_ham }} }{ {{ ham }} }
            \times \frac{ {{ ham - agenda_ham }} }{ {{ ham }} } = {{ fixed(ham_score, 8) }}$$
          - Divide by the sum of the scores, so that the two probabilities add up to 1.
          - $$P(\text{spam} \mid \text{email}) = \frac{ {{ fixed(spam_score, 8) }} }{ {{ fixed(spam_score, 8) }} + {{ fixed(ham_score, 8) }} } \approx {{ posterior }}$$
        mistakes:
          no-prior: like_spam / (like_spam + like_ham)
          absent-word-ignored: offer_spam / (offer_spam + offer_ham)
          not-normalised:
            answer: spam_score
            feedback: That is the score, not yet a probability. Divide it by the sum of both classes' scores.

  - id: laplace-smoothing
    kind: formula
    title: Naive Bayes with smoothing
    variables:
      good: 6..14
      bad: 4..10
      good_words: 40..130 step 5
      bad_words: 30..100 step 5
      great_good: 4..9
      great_bad: 1..3
      slow_bad: 2..6
      vocabulary: [10, 12, 15, 20]
    derived:
      n: good + bad
      good_total: good_words + vocabulary
      bad_total: bad_words + vocabulary
      good_score: good / n * (great_good + 1) / good_total * unseen
      bad_score: bad / n * (great_bad + 1) / bad_total * (slow_bad + 1) / bad_total
    require:
      - abs(good - bad) > 1
      - 0.1 < posterior < 0.9
    prompt: >-
      A multinomial naive Bayes model sorts reviews, with a vocabulary of {{ vocabulary }} words.
      It adds 1 to every word's count in each class (Laplace smoothing), and does not smooth the priors.
    table: |
      Class    | Reviews    | Words in all     | “great”          | “slow”
      Positive | {{ good }} | {{ good_words }} | {{ great_good }} | 0
      Negative | {{ bad }}  | {{ bad_words }}  | {{ great_bad }}  | {{ slow_bad }}
    parts:
      - id: unseen
        prompt: Find $P(\text{slow} \mid \text{positive})$.
        answer: 1 / good_total
        min: 0
        max: 1
        steps:
          - Each of the {{ vocabulary }} words gains 1, so the total gains {{ vocabulary }}.
          - $$P(\text{slow} \mid \text{positive}) = \frac{0 + 1}{ {{ good_words }} + {{ vocabulary }} } = {{ unseen }}$$
        mistakes:
          no-smoothing:
            answer: 0
            feedback: Without smoothing, one unseen word rules a class out. Add 1 to every count.
          total-unchanged:
            name: Did not add to the total
            answer: 1 / good_words
            feedback: Every word's count grew by 1, so the total must grow by the size of the vocabulary.
          added-classes:
            name: Added the number of classes
            answer: 1 / (good_words + 2)
            feedback: The total grows by the number of words in the vocabulary, not the number of classes.
      - id: posterior
        prompt: Find the probability that the two-word review “great, slow” is positive.
        answer: good_score / (good_score + bad_score)
        min: 0
        max: 1
        steps:
          - Each class's score is its prior times the smoothed probability of each word.
          - >-
            $$\text{positive: } \frac{ {{ good }} }{ {{ n }} } \times \frac{ {{ great_good + 1 }} }{ {{ good_total }} }
            \times \frac{1}{ {{ good_total }} } = {{ fixed(good_score, 8) }}$$
          - >-
            $$\text{negative: } \frac{ {{ bad }} }{ {{ n }} } \times \frac{ {{ great_bad + 1 }} }{ {{ bad_total }} }
            \times \frac{ {{ slow_bad + 1 }} }{ {{ bad_total }} } = {{ fixed(bad_score, 8) }}$$
          - $$P(\text{positive} \mid \text{review}) = \frac{ {{ fixed(good_score, 8) }} }{ {{ fixed(good_score, 8) }} + {{ fixed(bad_score, 8) }} } \approx {{ posterior }}$$
        mistakes:
          no-prior:
            name: Left out the priors
            answer: (good_score / good) / (good_score / good + bad_score / bad)
            feedback: The priors are missing. Multiply each class's likelihood by that class's share of the reviews.
          not-normalised:
            answer: good_score
            feedback: That is the score, not yet a probability. Divide it by the sum of both classes' scores.
          total-unchanged: >-
            good * (great_good + 1) / good_words^2
            / (good * (great_good + 1) / good_words^2 + bad * (great_bad + 1) * (slow_bad + 1) / bad_words^2)

  - id: naive-assumption
    kind: choice
    prompt: What does naive Bayes assume?
    choices:
      - right: Within each class, the features are independent of one another.
      - wrong: The features are independent of one another in the data as a whole.
        mistake: marginal-independence
        feedback: Two words that both point to spam go together in the whole data, and the model allows that.
      - wrong: Each feature is independent of the class.
        mistake: independent-of-class
        feedback: Such a feature would say nothing about the class.
      - wrong: All classes are equally likely before the features are seen.
        mistake: equal-priors
        feedback: The priors are estimated from the training data, and may differ.
    explanation: >-
      The likelihood is a product with one factor for each feature,
      $P(x_1, x_2 \mid c) = P(x_1 \mid c) \, P(x_2 \mid c)$. That is independence given the class.
