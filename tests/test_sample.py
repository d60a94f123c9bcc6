"""The sample set is what this seed gives today, on every Python. To make it again:

quizgen generate entropy --count 5 --seed sample --out output/sample --force
"""

from pathlib import Path

import pytest

from quizgen import generate

SAMPLE = Path(__file__).parent.parent / "output" / "sample"


@pytest.mark.parametrize(
    "name", ["set.json", "worksheet.html", "key.html", "worksheet.tex", "key.tex"]
)
def test_the_sample_set_is_current(tmp_path, name):
    result = generate("entropy", count=5, seed="sample", out=tmp_path / "set")
    assert (result.folder / name).read_text("utf-8") == (SAMPLE / name).read_text("utf-8")
