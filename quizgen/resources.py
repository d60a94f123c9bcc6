"""The directories of the built-in templates and banks."""

from pathlib import Path

_PACKAGE_DIRECTORY = Path(__file__).parent
# A wheel carries both directories inside the package; a checkout has them beside it.
_DATA_DIRECTORY = (
    _PACKAGE_DIRECTORY / "data"
    if (_PACKAGE_DIRECTORY / "data").is_dir()
    else _PACKAGE_DIRECTORY.parent
)

TEMPLATES_DIRECTORY = _DATA_DIRECTORY / "templates"
BANKS_DIRECTORY = _DATA_DIRECTORY / "banks"
