import json

import pytest

from quizgen import QuizgenError, audit
from quizgen.cli import run_command

GOLF = "3,1|2,0|1,3"
# Row 7 is counted as no, which makes sand pure. The weighted entropy of that is 0.3245.
MISCOUNTED = """
counts: {yes: 5, no: 5}
entropy: 1
attributes:
  Soil:
    counts: {clay: {yes: 3, no: 1}, loam: {yes: 2}, sand: {no: 4}}
    children: {clay: 0.8113, sand: 0}
    weighted: 0.3345
    gain: 0.6655
root: soil
"""


@pytest.fixture
def judge(write):
    return lambda source, text, **options: audit(source, write(text, "claims.yaml"), **options)


def get_verdicts(found):
    return [claim.verdict for claim in found.claims]


def test_each_error_is_charged_once_and_a_lucky_conclusion_survives(garden, judge):
    found = judge(garden, MISCOUNTED)
    assert " ".join(get_verdicts(found)) == (
        "miscounted follows miscounted right follows slip follows right"
    )
    assert found.claims[2].rows == {"sand": {"yes": [7], "no": [8, 9, 10]}}
    assert "0.3245" in found.claims[5].explanation
    assert found.claims[6].follows_from == ("parent entropy", "Soil weighted entropy")
    assert found.survives


def test_the_golf_figure_is_base_ten_rounded_early(judge):
    (claim,) = judge(GOLF, "gain: 0.098").claims
    assert set(claim.mistakes) == {"log10", "early-rounding"}
    assert claim.truth == "0.3219"
    assert "0.0969" in claim.explanation


def test_the_golf_working_is_traced_step_by_step(judge):
    found = judge(GOLF, "entropy: 0.29\nchildren: [0.24, 0, 0.24]\nweighted: 0.192\ngain: 0.098")
    assert get_verdicts(found) == ["mistake", "mistake", "right", "mistake", "follows", "follows"]
    assert found.claims[0].mistakes == ("log10",)
    assert "Rounded before the last step" in found.claims[-1].explanation
    assert not found.survives


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("weighted: 0.5409", "unweighted-mean"),
        ("weighted: 0.6490\ngain: 0.6490", "remainder-as-gain"),
        ("entropy: 0.9710\nweighted: 0.6490\ngain: -0.3220", "sign"),
        ("children: [0.8533]", "parent-denominator"),
        ("children: [0.8113, 1]", "pure-as-one"),
        ("gain: 0.3219\ngain_ratio: 0.3315", "class-entropy-divisor"),
        ("base: 10\nentropy: 0.29\nchildren: [0.24, 0, 0.24]\ngain: 0.098", "early-rounding"),
    ],
)
def test_a_known_mistake_is_named(judge, text, mistake):
    *earlier, last = judge(GOLF, text).claims
    assert mistake in last.mistakes
    assert all(claim.verdict == "right" for claim in earlier)


def test_a_figure_that_follows_from_right_rounded_ones_is_right(judge):
    found = judge("2,3|4,0|3,2", "entropy: 0.940\nweighted: 0.694\ngain: 0.246")
    assert (get_verdicts(found), found.survives) == (["right"] * 3, True)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("gain: 0.32", "right"),
        ("gain: 0,322 bits", "right"),
        ("gain: 0.3300", "slip"),
        ("gain: 0", "mistake"),
    ],
)
def test_a_figure_is_held_to_the_places_that_it_shows(judge, text, verdict):
    assert get_verdicts(judge(GOLF, text)) == [verdict]


def test_a_split_takes_its_names_from_the_claims(judge):
    text = "attributes:\n  Sky:\n    counts: {wet: {Y: 3, N: 1}, grey: {Y: 2}, sun: {Y: 2, N: 2}}"
    (claim,) = judge(GOLF, text).claims
    assert claim.explanation == "Branch “sun” has 1 “Y” and 3 “N”, not 2 “Y” and 2 “N”."


@pytest.mark.parametrize(
    ("text", "verdict", "mistakes"),
    [
        ("attributes: {Shade: {gain: 0.7771}}\nroot: Shade", "follows", ()),
        ("root: Shade", "mistake", ("lowest-gain",)),
        ("root: Plot", "mistake", ("id-column",)),
        ("root: Water", "slip", ()),
    ],
)
def test_a_wrong_root_is_explained_and_does_not_survive(garden, judge, text, verdict, mistakes):
    found = judge(garden, text)
    assert (found.claims[-1].verdict, found.claims[-1].mistakes) == (verdict, mistakes)
    assert not found.survives
    assert "the root is Soil" in found.conclusion


@pytest.mark.parametrize(("threshold", "verdict"), [(8, "right"), (9.5, "right"), (10, "mistake")])
def test_a_threshold_is_judged_by_its_partition(garden, judge, threshold, verdict):
    assert get_verdicts(judge(garden, f"attributes: {{Water: {{threshold: {threshold}}}}}")) == [
        verdict
    ]


def test_figures_are_judged_at_the_claimed_threshold(garden, judge):
    text = "classes: [no, yes]\nattributes:\n  Water:\n    threshold: 10\n    gain: 0.1245\n"
    found = judge(garden, text + "    counts: {'> 10': [1, 4], '<= 10': [3, 2]}")
    assert get_verdicts(found) == ["mistake", "right", "right"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "nothing to audit"),
        ("entropy: 1\nroots: Soil", ":2: There is no key 'roots'"),
        ("entropy: high", "Expected a number"),
        ("gain: 0.3", "under `attributes`"),
        ("attributes:\n  Soyl: {gain: 0.3}", ":2: There is no attribute 'Soyl'"),
        ("attributes: {Soil: {counts: {peat: {yes: 1}}}}", "no branch 'peat'"),
        ("attributes: {Soil: {children: [0, 0, 0, 0]}}", "one entry for each branch"),
        ("counts: {yes: 2.5}", "not a count"),
        ("counts: [6, 3, 1]", "Name the classes"),
    ],
)
def test_a_bad_claim_is_refused_with_its_line(garden, judge, text, message):
    with pytest.raises(QuizgenError, match=message):
        judge(garden, text)


def test_the_command_ends_on_the_conclusion_and_its_status_tells_of_findings(garden, write, capsys):
    assert run_command(["audit", str(garden), str(write(MISCOUNTED, "a.yaml"))]) == 1
    assert "The conclusion survives" in capsys.readouterr().out.splitlines()[-1]
    assert run_command(["audit", str(garden), str(write("root: Soil", "b.yaml")), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["best"] == ["Soil"]


@pytest.mark.parametrize(
    "text",
    [
        "attributes: {soil: 0.322}",
        "Gains: {Soil: 0.322}",
        "attributes: {Soil: {Information gain: 0.322, split info: 1.522, Gain ratio: 0.212}}",
        "attributes: {Soil: {entropy: 0.649}}",
        "attributes: {Soil: {entropy: [0.811, 0, 0.811]}}",
        "gini: 0.48\nattributes: {Soil: {gini: 0.3}}",
        "counts: [6+, 4-]",
        "counts: 4 no, 6 yes",
    ],
)
def test_claims_may_use_a_textbooks_words(garden, judge, text):
    assert set(get_verdicts(judge(garden, text))) == {"right"}


def test_a_figure_given_under_two_names_is_refused(garden, judge):
    with pytest.raises(QuizgenError, match="second time"):
        judge(garden, "attributes: {Soil: {gain: 0.3, IG: 0.4}}")


def test_listed_counts_are_read_in_the_one_order_that_fits_best(garden, judge):
    found = judge(garden, "counts: [4, 6]\nattributes: {Soil: {counts: '1,3|0,2|1,3'}}")
    assert get_verdicts(found) == ["right", "miscounted"]
    assert list(found.claims[1].rows) == ["sand"]
    assert "in the order no, yes" in found.notes[-1]


def test_branches_named_by_numbers_make_a_column_categorical(write, judge):
    table = write("A,Y\n1,no\n1,no\n2,yes\n2,yes\n3,no\n3,no\n")
    found = judge(table, "attributes: {A: {children: {1: 0, 2: 0, 3: 0}, gain: 0.918}}")
    assert get_verdicts(found) == ["right"] * 4


def test_an_id_chosen_as_root_is_judged_even_with_no_other_attribute(judge, write):
    found = judge(write("id,y\n1,a\n2,b\n3,a\n4,b\n"), "root: id")
    assert [claim.mistakes for claim in found.claims] == [("id-column",)]
    assert not found.survives
