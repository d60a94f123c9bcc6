"""The themes of drawn tables: a setting, with the names and values of the columns."""

from typing import NamedTuple

from quizgen.kinds.tables.options import AttributeDomain, TableOptions, parse_domain
from quizgen.model.blocks import Text
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain


class Theme(NamedTuple):
    setting: Text | None
    target: str
    classes: tuple[str, ...]
    attributes: dict[str, AttributeDomain]
    is_builtin: bool = False


def _load_builtin_theme(key: str, catalog: MessageCatalog) -> Theme:
    def load_column(column_key: str) -> tuple[str, str]:
        name, _, values = (catalog.find_message(f"{key}.{column_key}") or "").partition(":")
        return name.strip(), values.strip()

    target, class_names = load_column("target")
    columns = [load_column(f"attributes.{n}") for n in catalog.list_children(f"{key}.attributes")]
    attributes = {name: parse_domain(values) for name, values in columns}
    classes = tuple(name.strip() for name in class_names.split(","))
    return Theme(catalog(f"{key}.setting"), target, classes, attributes, is_builtin=True)


def build_themes(
    spec: TableOptions, catalog: MessageCatalog, *, needs_numeric: bool
) -> dict[str, Theme]:
    """Return the themes that an exercise draws from, by the name that a problem stores.

    They come from the exercise's columns, or else from its stories, or else from `catalog`.
    Stories have no numeric attributes, so they are ignored if the kind or `spec` needs one.
    """
    target, themes = render_plain(catalog("table-kinds.target")), {}
    if spec.table or spec.attributes:
        classes = tuple(render_plain(catalog(f"table-kinds.{key}")) for key in ("yes", "no"))
        themes[""] = Theme(None, target, classes, dict(spec.attributes))
    elif not needs_numeric and not spec.numeric:
        for number, story in enumerate(spec.stories, 1):
            if len(story.attributes) > 1 and min(map(len, story.attributes.values())) > 1:
                setting = Text(story.setting) if story.setting else None
                themes[str(number)] = Theme(setting, target, story.classes, dict(story.attributes))
    if not themes:
        names = catalog.list_children("themes")
        themes = {name: _load_builtin_theme(f"themes.{name}", catalog) for name in names}
    return {
        name: theme._replace(
            setting=Text(spec.setting) if spec.setting else theme.setting,
            target=spec.target or theme.target,
            classes=spec.classes or theme.classes,
        )
        for name, theme in themes.items()
    }
