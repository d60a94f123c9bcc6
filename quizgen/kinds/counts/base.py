"""The base class of kinds on class counts, and the stories that label their problems."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import ClassVar

from quizgen.kinds.counts.sampling import CONDITIONS, CountOptions
from quizgen.kinds.kind import Fault, Kind
from quizgen.kinds.mistakes import IMPURITY_MISTAKES, find_unknown_mistakes, list_mistake_ids
from quizgen.kinds.solutions.descriptions import ScenarioLabels
from quizgen.kinds.spec import Story
from quizgen.maths.impurity import Method, Quantity, Split, get_method
from quizgen.maths.seeded_random import SeededRandom
from quizgen.model.blocks import Text
from quizgen.model.stored import Part
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

_MAX_STORY_CLASSES = 5
_MAX_PROSE_CELLS = 6  # prose with more counts is hard to read


class StoryCatalog:
    """An exercise's custom stories, whose id is their index, and the built-in ones by name."""

    def __init__(self, custom_stories: Sequence[Story], catalog: MessageCatalog) -> None:
        self._custom_stories = {str(index): story for index, story in enumerate(custom_stories)}
        self._catalog = catalog
        self.get_story = lru_cache(maxsize=256)(self._load_story)
        self.list_ids = lru_cache(maxsize=16)(self._list_ids)
        self.get_labels = lru_cache(maxsize=1024)(self._build_labels)

    def _load_story(self, story_id: str) -> Story:
        if story_id in self._custom_stories:
            return self._custom_stories[story_id]

        def get_text(key: str) -> str:
            return self._catalog.find_message(f"stories.{story_id}.{key}") or ""

        def get_names(key: str) -> tuple[str, ...]:
            return tuple(name.strip() for name in get_text(key).split(","))

        attributes = {
            get_text(f"attributes.{name}.name"): get_names(f"attributes.{name}.values")
            for name in self._catalog.list_children(f"stories.{story_id}.attributes")
        }
        texts = {key: get_text(key) for key in ("setting", "unit", "singular")}
        classes = get_names("classes")
        return Story.model_construct(None, classes=classes, attributes=attributes, **texts)

    def _list_ids(self, class_count: int) -> list[str]:
        """Return the custom stories with `class_count` classes, or more, or else built-in ones."""
        sizes = {key: len(story.classes) for key, story in self._custom_stories.items()}
        builtin_ids = self._catalog.list_children("stories")
        return (
            [key for key, size in sizes.items() if size == class_count]
            or [key for key, size in sizes.items() if size > class_count]
            or [key for key in builtin_ids if len(self.get_story(key).classes) == class_count]
            or [""]
        )

    def _build_labels(
        self, story_id: str, attribute: str, branch_count: int, class_count: int
    ) -> ScenarioLabels:
        """Return a story's labels. Classes and branches that it does not name are numbered."""

        def make_labels(key: str, count: int) -> tuple[str, ...]:
            return tuple(render_plain(self._catalog(key, n=index + 1)) for index in range(count))

        story = self.get_story(story_id)
        classes = story.classes[:class_count]
        if len(classes) < class_count:
            classes = make_labels("counts.class", class_count)
        are_adjectives = all(label[:1].islower() for label in classes)
        return ScenarioLabels(
            Text(story.setting) if story.setting else None,
            story.unit or render_plain(self._catalog("counts.unit")),
            (story.singular or "") if are_adjectives and story.unit else "",
            classes,
            attribute,
            story.attributes.get(attribute) or make_labels("counts.branch", branch_count),
        )


class CountsKind[S: CountOptions, D](Kind[S, D]):
    """A kind whose problems are class counts in a story, with the impurity mistakes."""

    catalog_sections = ("counts", "working", "stories")
    quantity: ClassVar[Quantity] = "gain"

    @cached_property
    def stories(self) -> StoryCatalog:
        return StoryCatalog(self.spec.stories, self.say)

    @cached_property
    def method(self) -> Method:
        """The correct method of computing `quantity`."""
        return get_method(self.spec.measure, self.spec.base, self.quantity)

    @property
    def fixed_split(self) -> Split | None:
        return None

    @property
    def is_fixed(self) -> bool:
        return self.fixed_split is not None

    def is_count(self, data: D, part: Part) -> bool:
        return False  # an impurity is a real number, even with `places: 0`

    def list_mistakes(self) -> Sequence[str]:
        return list_mistake_ids(self.method)

    def get_distractor_mistakes(self) -> Sequence[str] | None:
        return self.spec.mistakes

    def faults(self) -> Iterator[Fault]:
        spec, split = self.spec, self.fixed_split
        impurity_ids = {mistake.id for mistake in IMPURITY_MISTAKES}
        yield from find_unknown_mistakes(spec.mistakes, self.list_mistakes(), impurity_ids)
        class_count = len(split[0]) if split else spec.classes.max if spec.classes else 0
        if spec.stories and all(len(story.classes) < class_count for story in spec.stories):
            message = f"The exercise has {class_count} classes, and no story names that many."
            yield Fault(("stories",), message, unless_inherited=True)
        if split and spec.classes and not spec.classes.min <= class_count <= spec.classes.max:
            message = f"The fixed counts have {class_count} classes. Remove `classes`."
            yield Fault(("classes",), message)
        for index, condition in enumerate(spec.require):
            if split and not CONDITIONS[condition](split):
                message = f"The fixed counts do not meet '{condition}'."
                yield Fault(("require", index), message, code="unmet-condition")
            elif not split and condition in ("pure-child", "empty-class") and spec.counts.min:
                message = f"'{condition}' needs a count of 0. Write `counts: 0..{spec.counts.max}`."
                yield Fault(("require", index), message, code="unmet-condition")
        if self.quantity != "gain" and spec.measure == "gain-ratio":
            yield Fault(("measure",), "Only a gain has a ratio. Use `kind: gain`.")

    def draw_class_count(self, rng: SeededRandom) -> int:
        spec = self.spec
        if spec.classes:
            return rng.draw_size("classes", *spec.classes)
        if spec.stories:
            story = spec.stories[rng.draw_size("story", 0, len(spec.stories) - 1)]
            return min(len(story.classes), _MAX_STORY_CLASSES)
        return 2

    def draw_table_display(self, rng: SeededRandom, cell_count: int) -> bool:
        """Return whether to show the counts as a table rather than as prose."""
        if self.spec.display == "mixed":
            return cell_count > _MAX_PROSE_CELLS or rng.random() < 0.5
        return self.spec.display == "table"
