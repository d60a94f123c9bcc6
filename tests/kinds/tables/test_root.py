from quizgen import check

TWINS = ["A, B, C, y", "p, p, u, yes", "p, p, v, yes", "q, q, u, no", "q, q, v, no", "q, q, w, yes"]


def test_the_root_is_read_in_any_case_and_wrong_roots_are_explained(make_set, get_verdict, picnics):
    directory, _ = make_set(kind="root", table=picnics)
    marks = [get_verdict(directory, "A1", text) for text in (" s KY", "day", "row", "Moon")]
    assert marks == ["correct", "lowest-gain", "id-column", "unreadable"]


def test_every_gain_can_be_asked_before_the_root(make_set, picnics):
    _, (problem,) = make_set(kind="root", table=picnics, gains="all")
    *gains, root = problem["parts"]
    # 1 - 3/8 H(1,2); 1 - H(3,1); and each day is half yes.
    assert [part["answer"]["rounded"] for part in gains] == ["0.6556", "0.1887", "0.0000"]
    assert root["accepted"] == [["Sky"]]


def test_any_tied_root_or_order_is_accepted(make_set, get_verdict):
    directory, _ = make_set(kind="root", table=TWINS)
    assert [get_verdict(directory, "A1", name) for name in "AB"] == ["correct", "correct"]
    directory, _ = make_set(kind="rank-attributes", table=TWINS)
    marks = [get_verdict(directory, "A1", order) for order in ("a, b, c", "B > A > C", "C, A, B")]
    assert marks == ["correct", "correct", "lowest-gain"]


def test_the_highest_ratio_of_a_small_gain_is_a_named_mistake(make_set, get_verdict):
    rows = [", ".join(row) for row in zip("xyyyyyyy", "aabcbcdd", "nnnnpppp", strict=True)]
    directory, _ = make_set(kind="root", measure="gain-ratio", table=["Odd, Fine, y", *rows])
    assert get_verdict(directory, "A1", "Fine") == "correct"
    assert "below-average-gain" in check(directory, "A1", "Odd").mistakes
