def test_one_gain_has_the_mistakes_of_a_split(make_set, get_verdict, picnics):
    directory, _ = make_set(kind="table-gain", table=picnics, attribute="Sky")
    marks = [get_verdict(directory, "A1", text) for text in ("0.6556", "0.6939", "0.3444")]
    assert marks == ["correct", "unweighted-mean", "remainder-as-gain"]
