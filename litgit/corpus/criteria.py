"""What sources can be chosen and sorted by. It stands apart so that a command's grammar loads nothing more."""

from typing import NamedTuple

QUALITIES = ("ok", "ocr-fair", "ocr-poor", "extraction-failed")
ORDERS = ("id", "key", "year", "author", "title", "type", "tradition", "tokens")


class Years(NamedTuple):
    """Both ends count. None leaves one open."""

    first: int | None = None
    last: int | None = None

    def holds(self, year: int) -> bool:
        return (self.first is None or self.first <= year) and (self.last is None or year <= self.last)
