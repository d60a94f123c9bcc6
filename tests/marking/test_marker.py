import pytest

from quizgen import check
from quizgen.errors import QuizgenError
from quizgen.marking.names import parse_names

# 7,1|2,3 has parent 0.8905, children 0.5436 and 0.9710, weighted mean 0.7079 and gain 0.1825.
STEPS = "{id: s, kind: gain-steps, split: '7,1|2,3'%s}"
CONTEST = "splits: ['4,1|2,3', '5,0|1,4', '3,2|3,2']"


def test_a_later_part_that_follows_from_a_wrong_one_earns_its_credit(generate_quizset):
    quizset = generate_quizset(STEPS % "")
    carried = check(quizset, "A1d", "0.6812", earlier={"b": "0.5", "c": "0.9710"})  # 8/13 and 5/13
    assert (carried.verdict, carried.score) == ("correct", 1)
    assert "your earlier answer" in carried.feedback
    assert check(quizset, "A1e", "0.2093", earlier={"b": "0.5"}).verdict == "correct"
    assert check(quizset, "A1d", "0.6812").verdict == "wrong"


def test_earlier_answers_are_refused_without_a_set():
    with pytest.raises(QuizgenError, match="earlier parts"):
        check(split="7,1|2,3", answer="0.1921", earlier={"a": "0.9"})


def test_working_on_from_rightly_rounded_parts_is_correct(generate_quizset):
    result = check(generate_quizset(STEPS % ""), "A1e", "0.1826")  # 0.8905 - 0.7079
    assert result.verdict == "correct"
    assert "earlier answer" not in result.feedback


def test_a_bank_sets_partial_credit_and_tolerance(generate_quizset):
    quizset = generate_quizset(
        STEPS % ", tolerance: 1e-3, partial_credit: {carried: 0.5, natural-log: 0.25}"
    )
    assert check(quizset, "A1e", "0.2426", earlier={"a": "0.9505", "d": "0.7079"}).score == 0.5
    assert check(quizset, "A1e", "0.1265").score == 0.25
    verdicts = [
        check(quizset, "A1a", response_text).verdict
        for response_text in ("0.8894", "0.8895", "0.8915", "0.8916")
    ]
    assert [verdict == "correct" for verdict in verdicts] == [False, True, True, False]


@pytest.mark.parametrize(
    ("problem", "response_text", "verdict"),
    [
        *[
            ("A1", response_text, "correct")
            for response_text in ("Split Q", "q", " split  q.", "SPLITQ")
        ],
        *[
            ("A1", response_text, "correct")
            for response_text in ("Q > P", "P < Q", "Split Q is best.", "Q (0.61)")
        ],
        ("A1", "tie", "wrong"),
        ("A2", "Q = P = R", "wrong"),
        ("A2", "Q > P = R", "wrong"),
        ("A1", "R", "mistake"),
        ("A1", "Z", "unreadable"),
        *[
            ("A2", response_text, "correct")
            for response_text in (
                "Q, P, R",
                "qpr",
                "Split Q > Split P > Split R",
                "R < P < Q",
                "Q then P then R",
            )
        ],
        ("A2", "R, P, Q", "mistake"),
        ("A2", "Q, P", "unreadable"),
        ("A2", "Q, Q, P", "unreadable"),
    ],
)
def test_names_and_orders_are_read_without_regard_to_case_or_spacing(
    generate_quizset, problem, response_text, verdict
):
    quizset = generate_quizset(
        f"{{id: a, kind: compare, {CONTEST}}}", f"{{id: b, kind: rank, {CONTEST}}}"
    )
    assert check(quizset, problem, response_text).verdict == verdict


def test_any_tied_answer_is_accepted(generate_quizset):
    tied = "splits: ['3,1|1,3', '1,3|3,1', '2,2|2,2']"
    quizset = generate_quizset(
        f"{{id: a, kind: compare, {tied}}}", f"{{id: b, kind: rank, {tied}}}"
    )
    for problem, response_text in (
        ("A1", "P"),
        ("A1", "Q"),
        ("A1", "P and Q"),
        ("A2", "PQR"),
        ("A2", "Q = P > R"),
    ):
        assert check(quizset, problem, response_text).verdict == "correct"


def test_an_option_is_picked_by_its_letter_or_its_value(generate_quizset):
    quizset = generate_quizset("{id: x, kind: gain, split: '2,0|1,2'}", style="choice")
    (label,) = [o.label for o in quizset.versions[0].problems[0].parts[0].options if o.correct]
    for response_text in (label, label.upper(), f"({label})", f"{label}) 0.4200", "0.42", "0,4200"):
        assert check(quizset, "A1", response_text).verdict == "correct"
    for response_text in ("e", "ab", "0.4321", ""):
        assert check(quizset, "A1", response_text).verdict == "unreadable"


def test_an_open_answer_is_left_to_a_person(generate_quizset):
    result = check(
        generate_quizset("{id: x, kind: concept, form: why, ideas: base}"),
        "A1",
        "The unit changes.",
    )
    assert result.verdict == "pending"
    assert "same positive constant" in result.feedback


def test_accents_may_be_left_out_unless_they_tell_names_apart():
    assert parse_names("exito", ["Éxito", "Fracaso"]) == ("Éxito",)
    assert parse_names("si", ["sí", "si"]) == ("si",)
    assert parse_names("pate", ["pâte", "pâté"]) is None
