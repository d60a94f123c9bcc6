"""No built-in kind mixes marked and open parts, but a plug-in's kind may."""

import pytest
from msgspec.structs import replace

from quizgen.presentation import build_paper
from quizgen.rendering.formats import RenderJob
from quizgen.rendering.lms import canvas, moodle
from quizgen.rendering.output import DirectoryOutput
from quizgen.text.catalog import MessageCatalog
from tests.rendering.lms.canvas_player import read_items
from tests.rendering.lms.moodle_player import read_questions


@pytest.fixture
def job(exported):
    export = exported("labels.yaml")
    paper = build_paper(export.quizset.versions[0], export.exercises, MessageCatalog())
    steps = paper.questions[1]
    open_part = replace(steps.parts[-1].part, id="A2f", type="open", ref="why", answer=None)
    open_part = replace(open_part, after=(steps.parts[0].part.ref,))
    view = replace(steps.parts[-1], part=open_part, letter="f", prompt="Why?", answer="Because.")
    mixed = replace(paper, questions=[replace(steps, parts=[*steps.parts, view])])
    return RenderJob("SET", export.quizset.look, MessageCatalog(), 1, 1, lambda _: mixed)


def test_moodle_asks_an_open_part_as_an_essay_beside_the_cloze_question(job, tmp_path):
    (file,) = moodle.write_set(job, DirectoryOutput(tmp_path))
    cloze, essay = read_questions(tmp_path / "moodle.xml")
    assert (len(cloze.fields), essay.question_id, essay.fields[0].form) == (5, "A2f", "essay")
    assert essay.category == f"{cloze.category} (essay 1)"
    assert "A rule is tried" in essay.text and "An open part of a longer problem" in file.note


def test_a_part_alone_shows_the_data_and_the_parts_it_depends_on(job, tmp_path):
    canvas.write_set(job, DirectoryOutput(tmp_path))
    text = read_items(tmp_path / "canvas.zip")["A2f"].text
    assert (
        "A rule is tried" in text
        and "(a) Find the entropy of the parent" in text
        and "(b)" not in text
    )
