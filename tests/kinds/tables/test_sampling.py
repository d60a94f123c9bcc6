"""Where tables come from: drawn, sampled or given."""

import msgspec
import pytest

from quizgen import check
from quizgen.bank import load_bank
from quizgen.errors import QuizgenError
from quizgen.maths.dataset import Dataset
from quizgen.maths.impurity import get_method
from quizgen.maths.scoring import score_attributes
from quizgen.maths.trees import compute_depth, count_training_errors, grow_tree
from quizgen.readers.sources import InputFile

ENTROPY = get_method("entropy")
ATTRIBUTES = {
    "Size": ["big", "mid", "small"],
    "Ripe": "Yes, No",
    "Cost": "0.5..4 by 0.25",
    "Days": "9..1",
}
STOCK_CSV = "id,Size,Weight,Note,Keep\n" + "".join(
    f"{n},{'SML'[n % 3]},{n * 7 % 50},n{n % 2},{'yes' if n % 3 and n * 7 % 50 > 15 else 'no'}\n"
    for n in range(1, 101)
)
INLINE_ROWS = ["a, b, y", "p, 1, yes", "q, 2, no", "q, 3, yes"]


def load_tables(problems):
    return [msgspec.convert(problem["data"]["table"], Dataset) for problem in problems]


def compute_top_gains(table):
    return sorted((score.gain for score in score_attributes(table, ENTROPY)), reverse=True)[:2]


@pytest.mark.parametrize("levels", [1, 2, 3])
def test_drawn_tables_have_the_requested_depth_and_a_clear_root(make_set, levels):
    _, problems = make_set(15, kind="root", attributes=ATTRIBUTES, rows="12..16", depth=levels)
    assert len(set(load_tables(problems))) == 15
    for table in load_tables(problems):
        tree, (first, second) = grow_tree(table, ENTROPY), compute_top_gains(table)
        assert (compute_depth(tree), count_training_errors(tree)) == (levels, 0)
        assert second <= 0.9 * first
        assert 12 <= len(table.rows) <= 16
        assert set(table.attributes[1].cells) == {"Yes", "No"}
        assert all(0.5 <= cost <= 4 and cost % 0.25 == 0 for cost in table.attributes[2].cells)


def test_values_listed_first_favour_the_first_class(make_set):
    _, problems = make_set(10, kind="table-gain", attributes={"Days": "90..1"}, classes="keep, bin")
    for table in load_tables(problems):
        by_days = [
            label
            for _, label in sorted(zip(table.attributes[0].cells, table.target.cells, strict=True))
        ]
        assert by_days == sorted(by_days)  # every "bin" lies below every "keep"


def test_a_tie_can_be_asked_for(make_set):
    _, problems = make_set(10, kind="root", ties=True)
    for table in load_tables(problems):
        first, second = compute_top_gains(table)
        assert first == pytest.approx(second)


def test_noise_gives_rows_that_no_tree_fits(make_set):
    _, problems = make_set(5, kind="root", columns=2, rows=30, noise=0.2)
    assert all(count_training_errors(grow_tree(table, ENTROPY)) for table in load_tables(problems))


def test_a_story_with_attributes_names_the_columns(make_set):
    story = {
        "classes": ["ok", "bad"],
        "attributes": {"Shift": ["day", "night"], "Line": ["1", "2", "3"]},
    }
    _, problems = make_set(kind="root", stories=[story])
    assert [(t.names, t.classes) for t in load_tables(problems)] == [
        (("Shift", "Line"), ("ok", "bad"))
    ]


def test_samples_are_rows_of_the_file_and_do_not_need_it_later(make_set, tmp_path):
    options = {"table": "stock.csv", "ignore": "Note", "rows": 10}
    directory, problems = make_set(5, {"stock.csv": STOCK_CSV}, kind="root", **options)
    (tmp_path / "stock.csv").unlink()
    rows = {(c[1], float(c[2]), c[4]) for c in (line.split(",") for line in STOCK_CSV.split()[1:])}
    assert len(set(load_tables(problems))) == 5
    for problem, table in zip(problems, load_tables(problems), strict=True):
        assert {(*table.get_case(row), table.target.cells[row]) for row in table.rows} <= rows
        assert check(directory, problem["id"], problem["parts"][0]["accepted"][0][0]).score == 1


@pytest.mark.parametrize(
    ("exercise", "message"),
    [
        ({"table": "stock.csv"}, "100 rows.*sample"),
        ({"table": "stock.csv", "rows": 9, "target": "Kep"}, "Keep"),
        ({"table": "missing.csv"}, "missing.csv"),
        ({"table": "../stock.csv"}, "outside the bank.s directory"),
        ({"table": INLINE_ROWS, "rows": 9}, "only 3 rows"),
        ({"table": [*INLINE_ROWS, "p, 4"]}, "Row 4 has 2 values"),
        ({"table": INLINE_ROWS, "target": "Y"}, "Did you mean 'y'"),
        ({"table": INLINE_ROWS, "attributes": ATTRIBUTES}, "drawn table"),
        ({"table": ["a, y", "p, yes", "q, yes"]}, "two classes"),
        ({"table": ["a, y", "p, yes", "p, no"]}, "nothing to split"),
        ({"table": {"a": "b"}}, "Name a file"),
        ({"attributes": {"a": "p, q"}}, "at least 2 attributes"),
        ({"attributes": {"a": "p", "b": "p, q"}}, "2 to 8 values"),
        ({"attributes": {"a": "1..5 by 0", "b": "p, q"}}, "step above 0"),
        ({"attributes": {"a": "1/3..5", "b": "p, q"}}, "must use decimals"),
        ({"attributes": {"a": "1..1e12", "b": "p, q"}}, "below a billion"),
        ({"attributes": ATTRIBUTES, "target": "Size"}, "also an attribute"),
        ({"columns": 9}, "only 4 attributes"),
        ({"columns": 2, "depth": 3}, "cannot meet 'depth"),
        ({"mistakes": "lowest-gian"}, "lowest-gain"),
        ({"kind": "threshold", "attributes": {"a": "p, q"}}, "needs a numeric"),
        ({"kind": "table-gain", "table": INLINE_ROWS, "attribute": "c"}, "no attribute 'c'"),
        ({"kind": "trace", "table": INLINE_ROWS, "case": {"a": "p"}}, "no value for b"),
        (
            {"kind": "trace", "table": INLINE_ROWS, "case": {"a": "r", "b": "1"}},
            "no branch for 'r'",
        ),
        ({"kind": "trace", "table": INLINE_ROWS, "case": {"a": "p", "b": "nan"}}, "not a number"),
    ],
)
def test_an_invalid_exercise_is_refused_with_its_cause(make_set, exercise, message):
    with pytest.raises(QuizgenError, match=f"(?s)bank.yaml.*{message}"):
        make_set(files={"stock.csv": STOCK_CSV}, **{"kind": "root", **exercise})


@pytest.mark.parametrize("days", ["1..9 by 2", "1 to 9 step 2", {"min": 1, "max": 9, "step": 2}])
def test_every_range_syntax_gives_the_same_values(make_set, days):
    _, problems = make_set(kind="table-gain", attributes={"Days": days})
    assert set(load_tables(problems)[0].attributes[0].cells) == {1, 3, 5, 7, 9}


def test_a_bank_in_memory_reads_its_table_from_memory():
    text = "title: T\nexercises: [{id: x, kind: root, table: data/cafés.csv}]"
    content = "Size,Place,Keep\nS,café,yes\nL,café,no\nS,bar,yes\n".encode("cp1252")
    file = InputFile.from_text("bank.yaml", text, files={"data/cafés.csv": content})
    (exercise,) = load_bank(file).exercises
    assert exercise.spec.table.attributes[1].cells == ("café", "café", "bar")


def test_an_error_in_a_table_file_names_bank_keys_as_remedies(make_set):
    rows = "".join(f"{n * 7 % 23},{'pq'[n % 2]}\n" for n in range(20))
    with pytest.raises(QuizgenError, match="name it in `categorical`;"):
        make_set(files={"t.csv": f"x,y\n{rows}1O,p\n"}, kind="threshold", table="t.csv")
