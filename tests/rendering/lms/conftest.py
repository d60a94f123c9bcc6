from functools import cache

import pytest

from tests.rendering.lms.exports import BUILT_IN, export_bank


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """A function that exports a bank to all three platforms, once."""

    @cache
    def get_export(bank, **options):
        versions = 1 if bank in BUILT_IN else 2
        directory = tmp_path_factory.mktemp("platforms") / "set"
        return export_bank(
            bank, directory, ("moodle", "canvas", "qti"), versions=versions, **options
        )

    return get_export
