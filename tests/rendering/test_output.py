from io import BytesIO

from quizgen.rendering.output import DirectoryOutput, GroupedSpool


def test_a_directory_output_creates_subdirectories_and_leaves_no_scratch_file(tmp_path):
    output = DirectoryOutput(tmp_path)
    with output.open_scratch() as scratch:
        scratch.write(b"intermediate")
        output.write_file("papers/a.txt", b"content")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.txt", "papers"]
    assert (tmp_path / "papers" / "a.txt").read_bytes() == b"content"


def test_a_spool_returns_a_group_by_rank_and_then_by_arrival():
    spool = GroupedSpool(BytesIO())
    for group, content, rank in [("x", b"c", 1), ("y", b"-", 0), ("x", b"b", 0), ("x", b"a", 1)]:
        spool.add_content(group, content, rank)
    assert list(spool.read_group("x")) == [b"b", b"c", b"a"]
