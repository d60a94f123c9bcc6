def test_a_drawn_tree_to_trace_tests_a_number(make_set):
    _, problems = make_set(15, kind="trace")
    for problem in problems:
        assert "threshold" in [d["type"] for d in problem["data"]["divisions"] if d]


def test_a_value_on_the_threshold_is_traced_to_the_left(make_set, get_verdict, doses):
    directory, _ = make_set(kind="trace", table=doses, case={"Dose": "1.75"})
    assert [get_verdict(directory, "A1a", leaf) for leaf in ("1", "leaf 2")] == [
        "correct",
        "wrong-side",
    ]
    assert get_verdict(directory, "A1b", "Yes") == "correct"
