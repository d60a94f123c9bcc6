import re

import pytest
import yaml

from quizgen.bank import load_bank
from quizgen.bank.entries import find_bank
from quizgen.generation.sets import generate_set
from quizgen.model.blocks import Text
from quizgen.presentation import build_question
from quizgen.readers.sources import InputFile
from quizgen.text import markup
from quizgen.text.catalog import WORDING_DIRECTORY, flatten_mapping
from quizgen.text.printer import render_plain

SECTIONS = sorted({path.stem for path in WORDING_DIRECTORY.glob("*/*.yaml")})
ENGLISH = re.compile(r"\b(the|and|of|with|is|which|each|answer)\b", re.IGNORECASE)


def read_messages(language, section):
    """Read the file directly, because the catalog would fall back to English."""
    text = (WORDING_DIRECTORY / language / f"{section}.yaml").read_bytes()
    leaves = flatten_mapping(yaml.load(text, yaml.CBaseLoader), ())
    return {".".join(keys): message for keys, message in leaves}


def list_slots_by_key(language, section):
    return {
        key: set(markup.list_slots(text)) for key, text in read_messages(language, section).items()
    }


@pytest.mark.parametrize("section", SECTIONS)
def test_spanish_has_the_keys_and_slots_of_english(section):
    assert list_slots_by_key("es", section) == list_slots_by_key("en", section)


@pytest.mark.parametrize("section", SECTIONS)
def test_every_message_prints_as_spanish(section):
    for key, text in read_messages("es", section).items():
        rendered = render_plain(Text(text, dict.fromkeys(markup.list_slots(text), 1)))
        assert not ENGLISH.search(rendered), key
        assert "$" not in rendered, key
        assert rendered.count("¿") <= rendered.count("?"), key
        assert "¿" in rendered or not rendered.endswith("?"), key


@pytest.mark.parametrize("section", ["stories", "themes"])
def test_lists_keep_their_lengths_so_that_a_seed_draws_the_same_numbers(section):
    english = read_messages("en", section)
    for key, text in read_messages("es", section).items():
        if not key.endswith("setting"):
            assert text.count(",") == english[key].count(","), key
            assert re.findall(r"\d+\.\..*", text) == re.findall(r"\d+\.\..*", english[key]), key


def test_no_story_uses_its_classes_as_adjectives():
    stories = read_messages("es", "stories")
    assert {text for key, text in stories.items() if key.endswith("singular")} == {""}


@pytest.mark.parametrize("name", ["entropy", "id3", "cart"])
def test_a_bank_asks_in_spanish_for_the_same_numbers(name):
    def build_part_views(language):
        source = find_bank(name).read_text("utf-8") + f"\nlanguage: {language}\n"
        bank = load_bank(InputFile.from_text("bank.yaml", source))
        exercises = {exercise.spec.id: exercise for exercise in bank.exercises}
        (version,) = generate_set(bank, "1").quizset.versions
        questions = [build_question(exercises[p.exercise], p) for p in version.problems]
        return [view for question in questions for view in question.parts]

    spanish, english = build_part_views("es"), build_part_views("en")
    assert [view.part.answer for view in spanish] == [view.part.answer for view in english]
    for view in spanish:
        assert not ENGLISH.search(render_plain((view.prompt, view.instruction)))
