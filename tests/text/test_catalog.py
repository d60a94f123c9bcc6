import gc
import pickle
import weakref

import pytest

from quizgen.errors import BankError
from quizgen.model.blocks import Num, Text
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import PlainPrinter, render_plain


def test_a_pickled_catalog_keeps_its_language_overrides_and_decimal_comma():
    catalog = MessageCatalog("es", {"common.or": "{{ first }} / {{ last }}"}, decimal_comma=True)
    assert catalog.render_plain(catalog.join([1, 2])) == "1 y 2"
    restored = pickle.loads(pickle.dumps(catalog))
    assert restored.render_plain(restored.join([Num("0.5"), 2])) == "0,5 y 2"
    assert restored.render_plain(restored.join([1, 2], "or")) == "1 / 2"


def test_rendering_its_messages_does_not_keep_a_catalog_alive():
    catalog = MessageCatalog(overrides={"common.and": "{{ first }} & {{ last }}"})
    assert render_plain(catalog.join([1, 2])) == "1 & 2"
    reference = weakref.ref(catalog)
    del catalog
    gc.collect()
    assert reference() is None


def test_a_printer_retains_a_bounded_number_of_sources():
    class Source(str):
        """A string that can be weakly referenced."""

    printer, source = PlainPrinter(), Source("Edit 0")
    assert printer.render_inline(Text(source)) == "Edit 0"
    reference = weakref.ref(source)
    del source
    for index in range(1, 5000):
        printer.render_inline(Text(f"Edit {index}"))
    assert reference() is None


def test_an_unknown_message_is_a_bank_error():
    with pytest.raises(BankError, match="no message 'common\\.missing'") as raised:
        MessageCatalog()("common.missing")
    assert raised.value.diagnostics[0].code == "unknown-message"


def test_a_regional_language_has_its_own_messages_and_falls_back_to_english(tmp_path, monkeypatch):
    for language, text in {"en": "yes: Yes\nno: No", "pt-br": "yes: Sim"}.items():
        (tmp_path / language).mkdir()
        (tmp_path / language / "regional.yaml").write_text(text)
    monkeypatch.setattr("quizgen.text.catalog.WORDING_DIRECTORY", tmp_path)
    catalog = MessageCatalog("pt-br")
    assert [catalog(f"regional.{key}").source for key in ("yes", "no")] == ["Sim", "No"]
