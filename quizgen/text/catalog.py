"""The message catalog.

`templates/wording/` has a directory per language and a YAML file per section. The key
`split.ask.gain` is `ask:`, then `gain:`, in `split.yaml`. A stored set keeps a snapshot of its
messages, so a message that needs other slots must get a new key.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

lazy import yaml

from quizgen.errors import BankError
from quizgen.model.blocks import Inline, Text
from quizgen.resources import TEMPLATES_DIRECTORY
from quizgen.text.printer import PlainPrinter

WORDING_DIRECTORY = TEMPLATES_DIRECTORY / "wording"
MAX_LISTED_ITEMS = 24


def list_languages() -> list[str]:
    return sorted(path.name for path in WORDING_DIRECTORY.iterdir())


def flatten_mapping(tree: Any, keys: tuple[Any, ...]) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Yield the key path and the value of each leaf of `tree`. Every path begins with `keys`."""
    if isinstance(tree, dict):
        for name, subtree in tree.items():
            yield from flatten_mapping(subtree, (*keys, name))
    else:
        yield keys, tree


@lru_cache(maxsize=256)
def load_section(name: str, language: str = "en") -> dict[str, str]:
    """Return the built-in messages of section `name`, in English where `language` lacks one."""
    fallback = {} if language == "en" else load_section(name)
    path = WORDING_DIRECTORY / language / f"{name}.yaml"
    if not (all(part.replace("-", "").isalnum() for part in (name, language)) and path.is_file()):
        return fallback
    leaves = flatten_mapping(yaml.load(path.read_bytes(), yaml.CBaseLoader), (name,))
    return fallback | {".".join(keys): message for keys, message in leaves}


class MessageCatalog:
    """The messages of `language`, with the `overrides` of a bank or a set. It is picklable."""

    def __init__(
        self,
        language: str = "en",
        overrides: Mapping[str, str] | None = None,
        decimal_comma: bool = False,
    ) -> None:
        self.language, self.decimal_comma = language, decimal_comma
        self.render_plain = PlainPrinter(decimal_comma).render_inline  # for labels in pictures
        self._overrides = dict(overrides or {})
        self._messages = dict(self._overrides)
        self._children: dict[str, list[str]] = {}

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.language, self._overrides, self.decimal_comma)

    def __call__(self, key: str, /, **values: Inline) -> Text:
        """Return the message `key` with `values` for its slots."""
        source = self._messages.get(key) or self.find_message(key)
        if source is None:
            raise BankError(f"The wording has no message '{key}'.", code="unknown-message")
        return Text(source, values)

    def find_message(self, key: str) -> str | None:
        if key not in self._messages:
            message = load_section(key.partition(".")[0], self.language).get(key)
            if message is None:
                return None
            self._messages[key] = message
        return self._messages[key]

    def count(self, key: str, n: float, /, **values: Inline) -> Text:
        """Return the `zero`, `one` or `other` form of message `key`, with `int(n)` in slot `n`."""
        if n == 0 and self.find_message(f"{key}.zero"):
            plural_form = "zero"
        else:
            plural_form = "one" if n == 1 else "other"
        return self(f"{key}.{plural_form}", **{"n": int(n), **values})

    def join(self, items: Sequence[Inline], word: str = "and") -> Inline:
        """Return `items` as `a, b and c`. `word` is "and" or "or"."""
        if len(items) < 2:
            return tuple(items)
        first = items[0] if len(items) == 2 else join_inlines(items[:-1], ", ")
        return self(f"common.{word}", first=first, last=items[-1])

    def list_children(self, key: str) -> list[str]:
        """Return the names directly under `key`, in the order of the catalog."""
        if key not in self._children:
            prefix = f"{key}."
            paths = [*load_section(key.partition(".")[0], self.language), *self._overrides]
            suffixes = (path.removeprefix(prefix) for path in paths if path.startswith(prefix))
            names = (suffix.partition(".")[0] for suffix in suffixes)
            self._children[key] = list(dict.fromkeys(names))
        return self._children[key]

    def take_snapshot(self, sections: Iterable[str]) -> dict[str, str]:
        """Return every message of `sections` and every override, to store with a set."""
        messages: dict[str, str] = {}
        for name in sorted(set(sections)):
            messages |= load_section(name, self.language)
        return messages | self._overrides


def join_inlines(items: Iterable[Inline], separator: Inline) -> tuple[Inline, ...]:
    return tuple([inline for item in items for inline in (separator, item)][1:])


def join_truncated(
    items: Sequence[Inline], catalog: MessageCatalog, max_items: int = MAX_LISTED_ITEMS
) -> Inline:
    """Return `items` as `1, 2 and 5`, or the first `max_items` and the number omitted."""
    if len(items) <= max_items:
        return catalog.join(items)
    listed = join_inlines(items[:max_items], ", ")
    return catalog("trees.and-more", some=listed, n=len(items) - max_items)
