def test_a_threshold_is_marked_by_its_partition(make_set, get_verdict, doses):
    directory, _ = make_set(kind="threshold", table=doses)
    is_correct = [
        get_verdict(directory, "A1a", t) == "correct" for t in ("1", "1.75", "2.5", "0.9", "2.6")
    ]
    assert is_correct == [True, True, False, False, False]
    assert get_verdict(directory, "A1b", "0.4696") == "correct"  # H(3,4) - 5/7 H(1,4)


def test_tied_thresholds_are_both_accepted(make_set, get_verdict):
    directory, _ = make_set(kind="threshold", table=["x, y", "1, a", "2, b", "5, b", "6, a"])
    is_correct = [
        get_verdict(directory, "A1a", text) == "correct" for text in ("1.5", "3.5", "5.5")
    ]
    assert is_correct == [True, False, True]
