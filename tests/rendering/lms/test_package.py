from zipfile import ZipFile

from quizgen.model.blocks import Label, Picture
from quizgen.rendering.html import render_svg
from quizgen.rendering.lms.package import open_package
from quizgen.rendering.lms.questions import MathJaxPrinter
from quizgen.rendering.output import DirectoryOutput


def test_labels_are_drawn_in_a_png(tmp_path):
    svgs = {
        name: render_svg(Picture(60, 20, [Label(30, 14, text)], ""))
        for name, text in {"none": "", "word": "pièces ≥9", "other": "pièces ≥8"}.items()
    }
    with open_package(DirectoryOutput(tmp_path), "package.zip", workers=None) as package:
        package.add_pictures(svgs)
    with ZipFile(tmp_path / "package.zip") as archive:
        assert len({archive.read(f"pictures/{name}.png") for name in svgs}) == 3


def test_a_picture_has_its_description_and_is_taken_once():
    printer = MathJaxPrinter()
    html = printer.render_picture(Picture(60, 20, [], 'Two "big" nodes'))
    (name,) = printer.take_pictures()
    assert f'src="pictures/{name}.png" alt="Two &quot;big&quot; nodes"' in html
    assert not printer.take_pictures()


def test_pictures_keep_their_names_across_batches_and_repeats_are_drawn_once(tmp_path):
    widths = {f"p{n}": 28 + 3 * n for n in range(130)}  # points, and 2 more of margin
    with open_package(DirectoryOutput(tmp_path), "package.zip", workers=None) as package:
        for name, width in [*widths.items(), *widths.items()]:
            package.add_pictures({name: render_svg(Picture(width, 10, [], ""))})
    with ZipFile(tmp_path / "package.zip") as archive:
        pixels = [int.from_bytes(archive.read(name)[16:20]) for name in archive.namelist()]
        assert archive.namelist() == [f"pictures/{name}.png" for name in widths]
    assert pixels == sorted(set(pixels))
