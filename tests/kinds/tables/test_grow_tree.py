import json

import pytest

from quizgen import generate
from quizgen.generation.sets import add_versions
from quizgen.storage import read_set


def test_a_tree_is_marked_node_by_node(make_set, get_verdict, picnics):
    directory, (problem,) = make_set(kind="grow-tree", table=picnics)
    keys = [part["accepted"] for part in problem["parts"]]
    assert keys == [[[name]] for name in ("Sky", "yes", "Wind", "no", "yes", "no")]
    assert get_verdict(directory, "A1c", "no") == "early-leaf"
    assert get_verdict(directory, "A1b", "Wind") == "needless-split"


def test_later_parts_name_no_attribute_and_no_value(make_set, picnics):
    directory, _ = make_set(kind="grow-tree", table=picnics)
    prompts = (directory / "worksheet.html").read_text("utf-8").partition("at the root?")[2]
    assert "after 2 splits" in prompts
    assert not [word for word in ("Sky", "Wind", "rain", "gale") if word in prompts]


def test_options_do_not_show_which_nodes_are_leaves(make_set, picnics):
    _, (problem,) = make_set(kind="grow-tree", table=picnics, style="choice")
    for part in problem["parts"][1:]:
        assert {"yes", "no"} < {option["text"] for option in part["options"]}


def test_a_class_gets_trees_with_equally_many_parts(tmp_path, get_verdict):
    roster, directory = tmp_path / "class.csv", tmp_path / "set"
    roster.write_text("id,name\n" + "".join(f"{n},Student {n}\n" for n in range(1, 16)))
    generate("id3", only="whole-tree", roster=roster, seed=1, out=directory, formats="html")
    problems = [
        v["problems"][0] for v in json.loads((directory / "set.json").read_bytes())["versions"]
    ]
    assert len({len(problem["parts"]) for problem in problems}) == 1
    for part in (part for problem in problems for part in problem["parts"]):
        assert get_verdict(directory, part["id"], part["accepted"][0][0]) == "correct"


@pytest.mark.parametrize("options", [{}, {"ask": "splits"}, {"depth": "1..3", "rows": "6..12"}])
def test_versions_without_a_roster_have_equally_many_parts(make_set, options):
    directory, problems = make_set(25, kind="grow-tree", **options)
    added = add_versions(read_set(directory), [None] * 10).quizset.versions[25:]
    counts = [len(p["parts"]) for p in problems] + [len(v.problems[0].parts) for v in added]
    assert counts == counts[:1] * 35


def test_either_tree_of_a_tie_gets_full_marks(make_set, get_verdict):
    rows = ["A, B, y", "p, u, yes", "p, v, no", "q, u, no", "q, v, yes"]
    directory, _ = make_set(kind="grow-tree", table=rows, ask="splits")
    for answers in ("ABB", "BAA"):
        marks = {
            get_verdict(directory, f"A1{part}", a) for part, a in zip("abc", answers, strict=True)
        }
        assert marks == {"correct"}


def test_options_follow_one_tree_whose_tie_rule_is_stated(make_set):
    rows = ["A, B, y", "p, u, yes", "p, v, no", "q, u, no", "q, v, yes"]
    directory, (problem,) = make_set(kind="grow-tree", table=rows, ask="splits", style="choice")
    keys = [o["text"] for part in problem["parts"] for o in part["options"] if o["correct"]]
    assert keys == ["A", "B", "B"]
    assert "furthest left" in (directory / "worksheet.html").read_text("utf-8")


def test_the_weather_table_gives_the_published_tree(tmp_path):
    generate("id3", seed=1, out=tmp_path / "set", formats="html")
    (version,) = json.loads((tmp_path / "set" / "set.json").read_bytes())["versions"]
    (weather,) = (problem for problem in version["problems"] if problem["exercise"] == "weather")
    keys = [name for part in weather["parts"] for (name,) in part["accepted"]]
    assert keys == ["Outlook", "Humidity", "P", "Windy", "N", "P", "N", "P"]
    key = (tmp_path / "set" / "key.html").read_text("utf-8")
    assert all(gain in key for gain in ("0.2467", "0.0292", "0.1518", "0.0481"))


def test_the_number_of_rows_asked_does_not_tell_the_root(make_set):
    attributes = {"A": ["p", "q"], "B": ["r", "s", "t"], "C": ["u", "v"]}
    _, problems = make_set(20, kind="grow-tree", attributes=attributes)
    assert {p["parts"][0]["accepted"][0][0] for p in problems} == {"A", "B", "C"}
    for problem in problems:
        assert sum(part["ref"].count("-") == 1 for part in problem["parts"]) >= 3
