def test_training_error_counts_rows(make_set, get_verdict, picnics):
    directory, _ = make_set(kind="training-error", table=picnics, max_depth=1)
    marks = [
        get_verdict(directory, "A1", text) for text in ("1/8", "12.5%", "0.875", "0.1111", "1")
    ]
    assert marks == ["correct", "correct", "rows-right", "unweighted-leaves", "count-as-rate"]
    directory, _ = make_set(kind="training-error", table=picnics, max_depth=1, ask="count")
    assert [get_verdict(directory, "A1", text) for text in "17"] == ["correct", "rows-right"]
    assert "0.13 <i>Gave a share for a count" in (directory / "key.html").read_text("utf-8")  # 1/8
