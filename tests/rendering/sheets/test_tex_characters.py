import pytest

from quizgen.errors import UnprintableError
from quizgen.model.blocks import Text
from quizgen.rendering.sheets import tex_characters


def test_pdflatex_prints_every_character_that_is_accepted(write_sheets, read_pages, make_question):
    codes = [*range(0xA0, 0x3000), *range(0xFB00, 0xFB10), *range(0x1D400, 0x1D800)]
    chars = [char for char in map(chr, codes) if tex_characters.encode_character(char)]
    assert set("éłőğşșễ≥≤−±×€£°µαΩ→") <= set(chars)
    directory = write_sheets(
        "tex", questions=[make_question([Text("{{ all }}", {"all": " ".join(chars)})])]
    )
    assert "é" in " ".join(read_pages(directory / "worksheet.tex"))
    assert b"Missing character" not in (directory / "latex.log").read_bytes()


def test_latex_refuses_what_pdflatex_cannot_print(write_sheets, make_question):
    with pytest.raises(UnprintableError, match=r"李 \(U\+674E\) in '李明'.*formats=.pdf."):
        write_sheets("tex", names=["李明"])
    with pytest.raises(UnprintableError, match=r"does not know \\cancel"):
        write_sheets("tex", questions=[make_question([Text(r"$\cancel{x}$")])])
