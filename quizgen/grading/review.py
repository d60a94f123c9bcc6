"""The review list: everything that a teacher should check before trusting the grades."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, get_args

from quizgen.model.blocks import Inline
from quizgen.model.responses import ResponseSource
from quizgen.model.results import ReviewItem, ReviewReason
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

_URGENCY = {reason: rank for rank, reason in enumerate(get_args(ReviewReason.__value__))}


class ReviewCause(NamedTuple):
    """Why a row or a response needs review, apart from whose it is."""

    reason: ReviewReason
    variant: str = ""  # selects one of the reason's messages
    values: Mapping[str, Inline] = {}  # for the message's slots
    is_unsettled: bool = True

    def create_item(
        self, catalog: MessageCatalog, student: str, location: str, part: str = "", text: str = ""
    ) -> ReviewItem:
        """Return the item for a whole row, or for the response `text` to `part`."""
        key = f"{self.reason}-{self.variant}" if self.variant else self.reason
        message = render_plain(catalog(f"grading.review.{key}", **self.values))
        return ReviewItem(self.reason, student, part, text, location, message, self.is_unsettled)


def list_skipped_items(sources: Iterable[ResponseSource]) -> list[ReviewItem]:
    return [
        ReviewItem("not-read", skip.student, "", skip.response_text, skip.location, skip.message)
        for skip in dict.fromkeys(skip for source in sources for skip in source.skipped)
    ]


def sort_by_urgency(items: Iterable[ReviewItem]) -> list[ReviewItem]:
    return sorted(items, key=lambda item: (not item.is_unsettled, _URGENCY[item.reason]))
