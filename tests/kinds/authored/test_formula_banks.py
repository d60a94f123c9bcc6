"""The keys of the banks written in YAML, against scipy and scikit-learn."""

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn import metrics
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from quizgen.bank import load_bank
from quizgen.generation.sampling import ProblemSampler
from quizgen.maths.seeded_random import SeededRandom


def compute_bits(p, q=None):
    return entropy(np.ravel(p), q, base=2)


def compute_mutual_information(t):
    return metrics.mutual_info_score(None, None, contingency=np.array(t)) / np.log(2)


def make_labels(tp, fn, fp, tn):
    return np.repeat([1, 1, 0, 0], [tp, fn, fp, tn]), np.repeat([1, 0, 1, 0], [tp, fn, fp, tn])


def solve_bernoulli(spam, ham, offer_spam, offer_ham, agenda_spam, agenda_ham):
    rows = [[index < offer_ham, index < agenda_ham] for index in range(ham)]
    rows += [[index < offer_spam, index < agenda_spam] for index in range(spam)]
    model = BernoulliNB(alpha=1e-12).fit(rows, [0] * ham + [1] * spam)
    message = [[1, 0]]
    return np.exp(model.predict_joint_log_proba(message)[0, 1]), model.predict_proba(message)[0, 1]


def solve_multinomial(
    good, bad, good_words, bad_words, great_good, great_bad, slow_bad, vocabulary
):
    counts = np.zeros((good + bad, vocabulary))
    counts[0, :3] = great_good, 0, good_words - great_good
    counts[-1, :3] = great_bad, slow_bad, bad_words - great_bad - slow_bad
    model = MultinomialNB(alpha=1).fit(counts, [1] * good + [0] * bad)
    review = [[1, 1] + [0] * (vocabulary - 2)]
    return np.exp(model.feature_log_prob_[1, 1]), model.predict_proba(review)[0, 1]


ORACLES = {
    "joint-entropy": lambda t: [compute_bits(t)],
    "conditional-entropy": lambda t: [
        compute_bits(t[0]),
        compute_bits(t[1]),
        compute_bits(t) - compute_bits(np.sum(t, 1)),
    ],
    "mutual-information": lambda t: [
        compute_bits(np.sum(t, 1)),
        compute_bits(np.sum(t, 0)),
        compute_bits(t),
        compute_mutual_information(t),
    ],
    "cross-entropy": lambda truth, model: [compute_bits(truth) + compute_bits(truth, model)],
    "kl-divergence": lambda truth, model: [compute_bits(truth, model)],
    "precision-recall": lambda **cells: metrics.precision_recall_fscore_support(
        *make_labels(**cells), average="binary"
    )[:3],
    "balanced-accuracy": lambda **cells: [
        metrics.accuracy_score(*make_labels(**cells)),
        metrics.recall_score(*make_labels(**cells), pos_label=0),
        metrics.balanced_accuracy_score(*make_labels(**cells)),
    ],
    "naive-bayes": solve_bernoulli,
    "laplace-smoothing": solve_multinomial,
}


@pytest.mark.parametrize("name", ["information-theory", "classifiers"])
def test_every_key_agrees_with_an_independent_library(name):
    for exercise in load_bank(name).exercises:
        for seed in range(10 if exercise.spec.kind == "formula" else 0):
            problem = ProblemSampler(exercise).sample_problem(SeededRandom(seed))
            expected = ORACLES[exercise.spec.id](**problem.data["values"])
            assert [part.answer.value for part in problem.parts] == pytest.approx(expected)


@pytest.mark.parametrize("name", ["information-theory", "classifiers"])
def test_every_part_has_mistakes_and_worked_steps(name):
    for exercise in load_bank(name).exercises:
        for part in getattr(exercise.spec, "parts", None) or [exercise.spec] * (
            exercise.spec.kind != "choice"
        ):
            assert len(part.mistakes) >= 2
            assert part.steps
