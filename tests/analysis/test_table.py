import json
import random

import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from quizgen import QuizgenError, check, solve
from quizgen.cli import run_command

LN2 = 0.6931471805599453
YIELDS = "Bed,Crop\na,10\na,14\nb,20\nb,22\nb,30\n"  # RSS 236.8, and 8 + 56 after the split


def format_csv(*columns):
    names = ",".join(f"c{n}" for n in range(len(columns)))
    return "\n".join([names, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


def compute_stump_gain(model, xs, ys):
    tree = model.fit([[x] for x in xs], ys).tree_
    return tree.impurity[0] - tree.impurity[1:] @ tree.n_node_samples[1:] / len(xs)


@pytest.mark.parametrize("seed", range(12))
def test_gains_agree_with_scikit_learn(write, seed):
    rng, size = random.Random(seed), 3000 if seed == 0 else 30
    kinds, ys = rng.choices("uvw", k=size), rng.choices("pqr", k=size)
    xs = [rng.randrange(100) / 4 for _ in ys]
    amounts = [rng.randrange(1000) / 8 for _ in ys]
    path = write(format_csv(kinds, xs, ys))
    assert solve(path).attributes[0].gain.value == pytest.approx(mutual_info_score(kinds, ys) / LN2)
    for measure in "entropy", "gini":
        expected = compute_stump_gain(
            DecisionTreeClassifier(criterion=measure, max_depth=1), xs, ys
        )
        assert solve(path, measure=measure).attributes[1].gain.value == pytest.approx(expected)
    expected = compute_stump_gain(DecisionTreeRegressor(max_depth=1), xs, amounts)
    assert solve(write(format_csv(kinds, xs, amounts))).attributes[1].gain.value == pytest.approx(
        expected
    )


def test_json_has_the_documented_shape(garden, capsys):
    assert run_command(["solve", str(garden), "--json", "--tree"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["rows"], found["target"], found["best"]) == (10, "Sprouts", ["Soil"])
    assert found["parent"]["rounded"] == "0.9710"
    soil, shade, water = found["attributes"]
    assert (soil["gain"]["rounded"], shade["gain"]["exact"]) == ("0.3219", "0")
    assert water["threshold"] == 9
    assert "threshold" not in soil
    assert [child["branch"] for child in found["tree"]["children"]] == ["clay", "loam", "sand"]


def test_a_gain_ratio_divides_by_the_entropy_of_the_branch_sizes(garden):
    soil = solve(garden, measure="gain-ratio").attributes[0]
    assert soil.gain.value == pytest.approx(0.321928094887 / entropy([4, 2, 4], base=2))


def test_a_numeric_attribute_is_scored_where_it_is_known(write):
    (x,) = solve(write("x,y\n1.5,a\n,a\n2,a\n7,b\n")).attributes
    assert (x.rows, x.threshold) == (3, 4.5)
    assert x.gain.value == pytest.approx(entropy([2, 1], base=2))


def test_attributes_compete_on_all_rows(write):
    solved = solve(write("rare,fair,y\n1,u,p\n2,v,q\n,u,p\n,u,p\n,v,q\n,u,q\n"))
    assert (solved.attributes[0].gain.value, solved.best) == (1, ["fair"])


def test_every_attribute_that_ties_is_best(write):
    assert solve(write("a,b,y\nu,q,0\nu,q,0\nv,p,1\n")).best == ["a", "b"]


def test_a_numeric_target_is_split_by_variance_or_rss(write):
    assert solve(write(YIELDS)).attributes[0].gain.rounded == "34.5600"
    assert solve(write(YIELDS), measure="rss").attributes[0].gain.rounded == "172.8000"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,y\nu,yes\nv,yes\n", "In every row, y is yes"),
        ("a,y\nu,yes\n", "In every row, y is yes"),
        ("a,y\nu,yes\nu,no\n", "same value in every row"),
        ("id,y\n1,yes\n2,no\n3,no\n", "nothing to split on"),
        ("a,b,y\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no\n", "exclusive or"),
    ],
)
@pytest.mark.parametrize("flags", [[], ["--tree"], ["--tree", "--json"]])
def test_a_table_with_nothing_to_learn_is_explained(write, capsys, text, words, flags):
    assert run_command(["solve", str(write(text)), *flags]) == 0
    assert words in capsys.readouterr().out


def test_the_terminal_shows_the_notes_the_working_and_the_tree(garden, capsys):
    run_command(["solve", str(garden), "--tree"])
    shown = capsys.readouterr().out
    for words in "The target is Sprouts", "Plot is left out", "0.3219", "    loam → yes (2 : 0)\n":
        assert words in shown


def test_a_large_tree_is_summarised(write, capsys):
    rng = random.Random(1)
    columns = [[rng.randrange(999) for _ in range(2000)] for _ in range(3)]
    run_command(["solve", str(write(format_csv(*columns, rng.choices("pq", k=2000)))), "--tree"])
    shown = capsys.readouterr().out
    assert "too large for a page" in shown
    assert shown.count("\n") < 300


def test_labels_stay_text_in_a_sheet(write, tmp_path):
    path = write("<b>a</b>,y\n$x$,*p*\n<i>,q\n")
    (sheet,) = solve(path, tree=True, formats="html", out=tmp_path / "out").files
    page = sheet.read_text(encoding="utf-8")
    assert all(text in page for text in ("&lt;b&gt;a", "$x$", "*p*"))
    assert "<b>a" not in page


def test_a_split_takes_no_table_options():
    with pytest.raises(QuizgenError, match="`tree=True` applies only to a table"):
        solve("4,1|2,3", tree=True)


@pytest.mark.parametrize(
    ("answer", "options", "verdict", "mistakes"),
    [
        ("0.3219", {"attribute": "soil"}, "correct", []),
        ("0.0969", {"attribute": "Soil"}, "mistake", ["log10"]),
        ("0.5555", {"attribute": "Soil"}, "wrong", []),
        ("0.6490", {"attribute": "Soil", "quantity": "weighted"}, "correct", []),
        ("0.9710", {"quantity": "entropy"}, "correct", []),
        ("0.18", {"attribute": "Soil", "measure": "gini"}, "correct", []),
        ("0.1245", {"attribute": "Water", "threshold": 10}, "correct", []),
    ],
)
def test_check_marks_a_figure_and_keeps_the_key(garden, answer, options, verdict, mistakes):
    checked = check(table=garden, answer=answer, **options)
    assert (checked.verdict, checked.mistakes) == (verdict, mistakes)
    assert "0.32" not in repr(checked)


@pytest.mark.parametrize(
    ("answer", "mistakes"),
    [("34.56", []), ("172.8", ["rss-as-variance"]), ("39.2", ["sample-variance"])],
)
def test_check_marks_a_decrease_in_variance(write, answer, mistakes):
    checked = check(table=write(YIELDS), attribute="Bed", answer=answer)
    assert (checked.verdict, checked.mistakes) == ("mistake" if mistakes else "correct", mistakes)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "Name an attribute"),
        (["--attribute", "Soyl"], "Did you mean 'Soil'"),
        (["--attribute", "Plot"], "looks like an ID"),
        (["--attribute", "Sprouts"], "is the target"),
        (["--attribute", "Water", "--threshold", "99"], "no numbers on both sides"),
    ],
)
def test_check_refuses_what_the_table_does_not_have(garden, capsys, flags, message):
    assert run_command(["check", "--table", str(garden), *flags, "0.3"]) == 2
    assert message in capsys.readouterr().err


def test_check_asks_a_tables_figure_to_four_places_like_any_other(garden):
    def get_verdict(answer, **options):
        return check(table=garden, attribute="Soil", answer=answer, **options).verdict

    assert [get_verdict(a) for a in ("0.32", "0.322", "0.321928")] == [
        "imprecise",
        "imprecise",
        "correct",
    ]
    assert get_verdict("0.3") != "correct"
    assert get_verdict("0.322", places=3) == "correct"


@pytest.mark.parametrize("measure", ["entropy", "gain-ratio"])
def test_a_summary_line_gives_its_last_figure_when_redone(write, measure):
    """Rounded to four places, these figures give 0.2468 for the gain, which is 0.2467."""
    rows = ["p,yes"] * 2 + ["p,no"] * 3 + ["q,yes"] * 4 + ["r,yes"] * 3 + ["r,no"] * 2
    solved = solve(write("\n".join(["a,y", *rows])), measure=measure)
    *_, before, last = figures = solved.document.steps[-1].blocks[0].rows[0][2:]
    gain = 0.940286 - float(figures[0])
    assert f"{gain if measure == 'entropy' else float(figures[1]) / float(before):.4f}" == last
