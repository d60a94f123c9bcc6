"""The page and `quizgen check` read and mark alike."""

import json
from html import unescape
from pathlib import Path
from random import Random
from types import SimpleNamespace

import msgspec
import pytest

import quizgen
from quizgen.kinds import load_exercises
from quizgen.marking.answer_types import build_rules, parse_answer
from quizgen.marking.carry_forward import EarlierAnswer, get_option_value
from quizgen.marking.marker import mark_problem
from quizgen.marking.names import list_spellings, parse_names, parse_order
from quizgen.marking.numbers import parse_number
from quizgen.model import rules as conditions
from quizgen.model.rules import matches_answer

CASES = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))
NUMERIC_PART = {"key": 1.2, "places": 4, "base": "2"}
NAMES = CASES["known"]
NAMES_PART = {
    "names": NAMES,
    "spellings": [list(pair) for pair in list_spellings(tuple(NAMES))],
    "accepted": CASES["ties"],
}
MARK_ALL = """async (text) => {
    const set = await unpackSet();
    const parts = new Map(set.problems.flatMap((p) => p.parts).map((part) => [part.id, part]));
    const marks = JSON.parse(text).map(([id, value]) => markResponse(set, parts.get(id), value));
    return JSON.stringify(marks);
}"""


class PythonMarker:
    def read_number(self, response_text):
        number = parse_number(response_text, **NUMERIC_PART)
        return number and [number.value, number.places]

    def read_names(self, response_text):
        parsed = parse_names(response_text, NAMES)
        return parsed and list(parsed)

    def read_order(self, response_text):
        parsed = parse_order(response_text, SimpleNamespace(names=NAMES, accepted=CASES["ties"]))
        return None if parsed is None else list(parsed)

    def matches_condition(self, encoded, answer):
        condition = getattr(conditions, encoded[0].title())(*encoded[1:])
        return matches_answer(
            condition, parse_number(answer, **NUMERIC_PART) if isinstance(answer, str) else answer
        )


class PageMarker:
    def __init__(self, page):
        self.page = page

    def read_number(self, response_text):
        number = self.page.evaluate("(args) => parseNumber(...args)", [response_text, NUMERIC_PART])
        return number and [number["value"], number["places"]]

    def read_names(self, response_text):
        return self.page.evaluate("(args) => parseNames(...args)", [response_text, NAMES_PART])

    def read_order(self, response_text):
        return self.page.evaluate("(args) => parseOrder(...args)", [response_text, NAMES_PART])

    def matches_condition(self, encoded, answer):
        script = """([condition, answer, part]) =>
            matchesAnswer(condition, Array.isArray(answer) ? answer : parseNumber(answer, part))"""
        return self.page.evaluate(script, [encoded, answer, NUMERIC_PART])


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_one_table_of_cases_holds_in_both_languages(language, request, practice):
    visit = request.getfixturevalue("visit") if language == "javascript" else None
    marker = PageMarker(visit(practice)) if visit else PythonMarker()
    assert {text: marker.read_number(text) for text in CASES["numbers"]} == CASES["numbers"]
    assert [text for text in CASES["unreadable"] if marker.read_number(text)] == []
    assert {text: marker.read_names(text) for text in CASES["names"]} == CASES["names"]
    assert {text: marker.read_order(text) for text in CASES["orders"]} == CASES["orders"]
    actual = [[*case[:2], marker.matches_condition(*case[:2])] for case in CASES["fits"]]
    assert actual == CASES["fits"]


def test_jumbled_text_is_read_alike(visit, practice):
    rng = Random(1)
    tokens = [
        *"0112359..,,--+*/^()e%= −×√²½₂:~'$",
        "log2",
        "ln",
        "log",
        "log_",
        "bits",
        "000",
        "or",
        " 1/2",
        "percent",
    ]
    texts = ["".join(rng.choices(tokens, k=rng.randint(1, 7))) for _ in range(6000)]
    script = "([all, part]) => JSON.stringify(JSON.parse(all).map((t) => parseNumber(t, part)))"
    page_results = json.loads(visit(practice).evaluate(script, [json.dumps(texts), NUMERIC_PART]))
    for text, parsed in zip(texts, page_results, strict=True):
        number = parse_number(text, **NUMERIC_PART)
        actual = parsed and tuple(parsed.values())
        assert actual == (number and pytest.approx(tuple(number), rel=1e-11)), text
    assert sum(map(bool, page_results)) > 500


def draw_number_text(rng, values, places):
    """Return a number near one of `values`, in one of the notations that students use."""
    value = (
        rng.choice(values[: rng.choice([3, 20, None])])
        + rng.choice([0, 0, 0, 1, -0.5]) / 10**places
    )
    text = f"{value:.{max(0, places + rng.choice([-2, -1, 0, 0, 0, 1, 3]))}f}"
    forms = [text, text, text.replace(".", ","), f"IG ≈ {text} bits", f"{value * 100:.2f}%"]
    return rng.choice([*forms, f"{value:.3e}", f"{value * 7:.9f}/7", f"{text} or so"])


def iter_responses(quizset, rng, number_count):
    """Yield `number_count` numbers across the numeric parts, and selections for the others."""
    exercises, problems = load_exercises(quizset), quizset.versions[0].problems
    parts = [(problem, part) for problem in problems for part in problem.parts]
    numeric = sum(part.type in ("number", "interval") for _, part in parts)
    for problem, part in parts:
        if part.type in ("number", "interval"):
            fields = [
                msgspec.structs.astuple(r.condition)
                for r in build_rules(exercises[problem.exercise], problem, part)
            ]
            values = [value for encoded in fields for value in encoded if isinstance(value, float)]
            for _ in range(-(-number_count // numeric)):
                yield problem, part, draw_number_text(rng, values, part.places)
        elif part.type == "choice":
            yield from ((problem, part, option.label) for option in part.options)
        elif part.type != "open":
            names = [option.label for option in part.options] or part.names
            for size in [1, 1, 2, len(names), len(names)]:
                yield problem, part, ", ".join(rng.sample(names, min(size, len(names))))


@pytest.mark.parametrize(("style", "number_count"), [(0, 5000), (1, 0)], ids=["written", "choice"])
def test_the_page_and_check_give_the_same_marks_on_every_bank(
    visit, builtin_sets, style, number_count
):
    result = builtin_sets[style]
    page = visit(result.folder / "practice.html")
    answers = [
        (part.id, response_text)
        for _, part, response_text in iter_responses(result.set, Random(5), number_count)
    ]
    page_results = json.loads(page.evaluate(MARK_ALL, json.dumps(answers)))
    for (part, response_text), mark in zip(answers, page_results, strict=True):
        checked = quizgen.check(result.set, part, response_text)
        actual = mark["verdict"], mark["score"], mark["mistakes"]
        assert actual == (checked.verdict, checked.score, checked.mistakes), (part, response_text)
        if "<" not in mark["feedback"]:  # maths and emphasis are printed differently
            assert unescape(mark["feedback"]) == checked.feedback, (part, response_text)
    assert len(answers) > number_count
    assert len({mark["verdict"] for mark in page_results}) >= (5 if number_count else 3)


MARK_PROBLEMS = """async (text) => {
    const set = await unpackSet();
    const problems = new Map(set.problems.map((problem) => [problem.id, problem]));
    const markOne = ([id, responses]) => markProblem(set, problems.get(id).parts, responses);
    return JSON.stringify(JSON.parse(text).map(markOne));
}"""
NOTATION_BANK = """
title: Notation
places: 1
exercises:
  - {id: percent, kind: formula, prompt: "What percentage is 30 of 40?", answer: 100 * 30 / 40}
  - {id: days, kind: formula, prompt: "¿Cuántos días hay en 84 horas?", answer: 84 / 24}
  - {id: count, kind: formula, places: 0, prompt: "How many leaves has depth 3?", answer: 2^3}
  - {id: cut, kind: regression-split, ask: [best, rss], data: {x: [1, 3, 5, 8], y: [1, 2, 9, 9]}}
"""


def test_the_page_reads_answers_as_the_question_asks(visit, tmp_path):
    (tmp_path / "bank.yaml").write_text(NOTATION_BANK, encoding="utf-8")
    result = quizgen.generate(tmp_path / "bank.yaml", formats="practice", out=tmp_path / "set")
    expected = {
        "A1": {"75%": 1, "75 per cent": 1, "0.75": 0},
        "A2": {"3,5 días": 1, "3 1/2 dias": 1, "3.5 horas": 0},
        "A3": {"8 leaves": 1, "7.5": 0},
        "A4a": {"3": 0, "3.01": 1, "5": 1, "5.01": 0},
    }
    answers = [
        (part, response_text) for part, scores in expected.items() for response_text in scores
    ]
    page = visit(result.folder / "practice.html")
    marks = json.loads(page.evaluate(MARK_ALL, json.dumps(answers)))
    assert [mark["score"] for mark in marks] == [
        expected[part][response_text] for part, response_text in answers
    ]


def draw_response(rng, part, part_rules):
    """Return an answer that some rule names, often a carried one, or else an arbitrary one."""
    carried = [rule for rule in part_rules if rule.carried]
    condition = rng.choice(carried if carried and rng.random() < 0.7 else part_rules[:6]).condition
    if isinstance(condition, conditions.Named):
        return ", ".join(condition.names)
    if not part.answer or part.options:
        return rng.choice([option.label for option in part.options] or part.names)
    if isinstance(condition, conditions.Rounded):
        value = condition.value
    elif isinstance(condition, conditions.Within) and None not in (condition.low, condition.high):
        value = (condition.low + condition.high) / 2
    else:
        value = 0
    if not carried:
        value = rng.choice([value, value, value * rng.uniform(0.5, 1.3), 7, 0.5])
    return f"{value:.{part.places}f}"


def draw_responses(rng, exercise, problem):
    responses, earlier_answers = {}, {}
    for part in problem.parts:
        part_rules = list(build_rules(exercise, problem, part, earlier_answers, pairs=False))
        is_tree = problem.kind == "grow-tree"
        if part.type == "open" or (rng.random() < 0.1 and not is_tree):
            continue
        if is_tree and not all(answer.is_correct for answer in earlier_answers.values()):
            # The page follows one error in a tree, so the rest is worked correctly from it.
            carried = next((rule for rule in part_rules if rule.carried), None)
            if part.options and not carried:  # the answer that follows may not be an option
                continue
            response_text = ", ".join((carried or part_rules[0]).condition.names)
        else:
            response_text = draw_response(rng, part, part_rules)
        responses[part.id] = response_text
        if (answer := parse_answer(part, response_text)) is not None:
            value = answer[0] if part.answer and not part.options else answer
            if part.options:
                value = get_option_value(part, next(o for o in part.options if o.label in answer))
            is_correct = (
                mark_problem(exercise, problem, {part.id: response_text})[part.id].verdict
                == "correct"
            )
            earlier_answers[part.ref] = EarlierAnswer(value, is_correct, is_explained=True)
    return responses


@pytest.mark.parametrize("style", [0, 1], ids=["written", "choice"])
def test_the_page_carries_errors_as_grading_does(visit, builtin_sets, style):
    result, rng = builtin_sets[style], Random(3)
    exercises = load_exercises(result.set)
    problems = [p for p in result.set.versions[0].problems if len(p.parts) > 1] * 25
    submissions = [(p.id, draw_responses(rng, exercises[p.exercise], p)) for p in problems]
    page = visit(result.folder / "practice.html")
    page_results = json.loads(page.evaluate(MARK_PROBLEMS, json.dumps(submissions)))
    carried_count = 0
    for problem, (_, responses), page_marks in zip(
        problems, submissions, page_results, strict=True
    ):
        marks = mark_problem(exercises[problem.exercise], problem, responses)
        pairs = zip(problem.parts, page_marks, strict=True)
        scores = {part.id: mark["score"] for part, mark in pairs if part.id in marks}
        assert scores == {id: mark.score for id, mark in marks.items()}, (problem.kind, responses)
        carried_count += sum(mark.carried for mark in marks.values())
    assert carried_count > 10
