from itertools import combinations, islice, permutations
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from pyslet.qtiv2.variables import ItemSessionState
from pyslet.qtiv2.xml import QTIDocument

from tests.rendering.lms.exports import EVERY_BANK

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pyslet")


def read_item_xml(export, problem):
    with ZipFile(export.directory / "qti.zip") as package:
        return package.read(f"item_{export.quizset.id}_{problem.id}.xml")


def load_item(export, problem):
    document = QTIDocument()
    document.read(src=read_item_xml(export, problem))
    return document.root


def grade_response(item, response, value):
    state = ItemSessionState(item)
    state.begin_session()
    state[response].set_value(value)
    state.end_attempt()
    return state


def list_responses(export, problem, part, suffix):
    """Return pairs of a response text and the same response as a QTI value."""
    if part.type in ("number", "interval"):
        return [
            (response_text, float(response_text))
            for response_text in export.iter_numbers(problem, part)
        ]
    names = [option.label for option in part.options] or part.names
    ids = {name: f"choice{suffix}_{index}" for index, name in enumerate(names, 1)}
    if part.type == "order":
        selections = [sum(part.accepted, ()), *islice(permutations(names), 24)]
    elif part.type == "choices" or (part.type == "names" and max(map(len, part.accepted)) > 1):
        selections = [selection for size in range(1, 5) for selection in combinations(names, size)]
    else:
        return list(ids.items())
    return [(", ".join(selection), [ids[name] for name in selection]) for selection in selections]


@pytest.mark.parametrize("bank", EVERY_BANK)
def test_pyslet_marks_every_part_as_quizgen_does(exported, bank):
    export = exported(bank)
    for problem in export.quizset.versions[0].problems:
        item = load_item(export, problem)
        for part in (part for part in problem.parts if part.type != "open"):
            suffix = f"_{part.id.removeprefix(problem.id)}".rstrip("_")
            for response_text, value in list_responses(export, problem, part, suffix):
                expected_points = (
                    export.mark_response(problem, part, response_text).score * part.points
                )
                state = grade_response(item, f"RESPONSE{suffix}", value)
                assert state["SCORE"].value == pytest.approx(expected_points), (
                    part.id,
                    response_text,
                )


def test_a_mistake_shows_its_feedback_and_the_solution(exported):
    export = exported("edges.yaml")
    problem = export.get_problem("usual")
    state = grade_response(load_item(export, problem), "RESPONSE", 0.0863)  # 0.124511 ln 2
    root = ElementTree.fromstring(read_item_xml(export, problem))
    displayed = [
        "".join(feedback.itertext())
        for feedback in root.findall("{*}modalFeedback")
        if state[feedback.get("outcomeIdentifier")].value == feedback.get("identifier")
    ]
    assert state["SCORE"].value == 0
    assert len(displayed) == 2 and "Natural" in displayed[0] and "Answer: 0.1245" in displayed[1]


@pytest.mark.parametrize(("exercise", "key", "points"), [("zero", 0, 1), ("one", 1, 1)])
def test_no_answer_is_not_a_key(exported, exercise, key, points):
    export = exported("edges.yaml")
    item = load_item(export, export.get_problem(exercise))
    assert grade_response(item, "RESPONSE", float(key))["SCORE"].value == points
    assert grade_response(item, "RESPONSE", None)["SCORE"].value == 0


@pytest.mark.parametrize("bank", EVERY_BANK)
def test_the_manifest_and_the_test_lead_to_every_file(exported, bank):
    export = exported(bank)
    with ZipFile(export.directory / "qti.zip") as package:
        names = set(package.namelist())
        roots = {n: ElementTree.fromstring(package.read(n)) for n in names if n.endswith(".xml")}
    manifest_files = {file.get("href") for file in roots["imsmanifest.xml"].findall(".//{*}file")}
    assert manifest_files == names - {"imsmanifest.xml"}
    assert {
        img.get("src") for r in roots.values() for img in r.findall(".//{*}img")
    } <= manifest_files
    referenced = {ref.get("href") for ref in roots["test.xml"].findall(".//{*}assessmentItemRef")}
    assert referenced <= manifest_files and len(referenced) == len(export.list_problems())
    draw_counts = [int(each.get("select")) for each in roots["test.xml"].findall(".//{*}selection")]
    assert draw_counts == [1] * len({problem.exercise for problem in export.list_problems()})


def test_labels_stay_text(exported):
    export = exported("labels.yaml")
    body = ElementTree.fromstring(read_item_xml(export, export.get_problem("marks"))).find(
        "{*}itemBody"
    )
    text = "".join(body.itertext())
    assert "Size<Cap & Fee>5 (n)" in text and r"{1:MC:=a~b} #2 \(x\) $$" in text
