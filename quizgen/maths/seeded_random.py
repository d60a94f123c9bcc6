"""Seeded randomness that is the same on every machine and Python version."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random


class SeededRandom:
    """Uses only `Random.random`, the one method whose sequence Python guarantees to keep."""

    def __init__(self, *seed: object, pinned: Mapping[str, int] | None = None) -> None:
        self.random = Random("\0".join(map(str, seed))).random
        self._pinned = pinned or {}
        self.sizes: dict[str, int] = {}  # the latest result of `draw_size` for each name

    def draw_size(self, name: str, low: int, high: int) -> int:
        """Return the size `name`, such as a branch count. `pinned` fixes it, to equalise papers."""
        size = low if low == high else self.randint(low, high)
        self.sizes[name] = self._pinned.get(name, size)
        return self.sizes[name]

    def randint(self, low: int, high: int) -> int:
        """Return an integer from `low` to `high` inclusive."""
        return low + int(self.random() * (high - low + 1))

    def wholes(self, low: int, high: int, count: int) -> tuple[int, ...]:
        """Return `count` integers from `low` to `high` inclusive."""
        random, width = self.random, high - low + 1
        return tuple([low + int(random() * width) for _ in range(count)])

    def choice[T](self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def shuffle_items[T](self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())
