from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from quizgen.model.rules import Anything, Named, Ordered, Rule, Within
from quizgen.model.stored import Part
from quizgen.model.views import PartView
from quizgen.rendering.lms.answers import build_choice_list, build_ranges
from quizgen.text.printer import render_plain
from tests.rendering.lms.canvas_player import read_items
from tests.rendering.lms.moodle_player import read_questions

WRONG = Rule(Anything(), "wrong", 0, "No.")


def build_entries(type, names, accepted, *rules):
    part = Part(
        id="A1",
        quantity="",
        type=type,
        base="2",
        places=4,
        points=1,
        names=names,
        accepted=accepted,
    )
    view = PartView(part, "", "", "", (), "", list, lambda: iter([*rules, WRONG]), str)
    return {render_plain(entry.text): entry for entry in build_choice_list(view).entries}


def test_a_long_order_is_one_of_eight_with_its_mistakes():
    groups = (("e",), ("b",), ("a",), ("d",), ("c",))
    backwards = Rule(Ordered(groups[::-1]), "mistake", 0, "Backwards.", ("lowest-gain",))
    entries = build_entries(
        "order", tuple("abcde"), groups, Rule(Ordered(groups), "correct", 1, ""), backwards
    )
    assert len(entries) == 8 and list(entries) == sorted(entries)
    assert [text for text, entry in entries.items() if entry.right] == ["e, b, a, d, c"]
    assert entries["c, d, a, b, e"].feedback == "Backwards."


def test_either_order_of_a_tie_is_right():
    groups = (("c", "a"), ("b",))
    entries = build_entries("order", tuple("abc"), groups, Rule(Ordered(groups), "correct", 1, ""))
    assert {text for text, entry in entries.items() if entry.right} == {"a, c, b", "c, a, b"}


def test_either_side_of_a_two_way_split_is_right():
    sides = (("d", "a"), ("b", "c"))
    rules = [Rule(Named(side), "correct", 1, "") for side in sides]
    entries = build_entries("names", tuple("abcd"), sides, *rules)
    assert len(entries) == 6
    assert {text for text, entry in entries.items() if entry.right} == {"a, d", "b, c"}


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)).map(sorted), max_size=12))
def test_a_range_is_left_out_exactly_when_an_earlier_one_contains_it(spans):
    rules = [Rule(Within(low, high), "wrong", 0, "") for low, high in spans]
    reachable = [
        (low, high)
        for index, (low, high) in enumerate(spans)
        if not any(start <= low and high <= end for start, end in spans[:index])
    ]
    assert [(span.low, span.high) for span in build_ranges(rules, 2)] == reachable


def test_a_key_of_many_digits_earns_its_mark_on_moodle_and_canvas(exported):
    export = exported("large.yaml")
    moodle = {q.question_id: q.fields[0] for q in read_questions(export.directory / "moodle.xml")}
    canvas = read_items(export.directory / "canvas.zip")
    for _, part in export.list_parts():
        key, unit = Decimal(part.answer.rounded), Decimal(1).scaleb(-part.places)
        response_text = [str(key - 2 * unit), str(key), str(key + 2 * unit)]
        assert [moodle[part.id].grade(answer) for answer in response_text] == [0, 1, 0]
        assert [canvas[part.id].grade(answer) for answer in response_text] == [0, 1, 0]
