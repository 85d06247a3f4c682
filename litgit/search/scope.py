"""What every kind of search says of its sources and its query, apart from the hits."""

from collections.abc import Callable
from dataclasses import dataclass

from litgit.errors import LitgitError

# Told how many texts are ready to be searched, and of how many.
Progress = Callable[[int, int], None]


class EmptyPhraseError(LitgitError):
    """Nothing of a phrase is left once it is folded."""

    def __init__(self, phrase: str) -> None:
        super().__init__(f"{phrase!r} has no letter or digit, and only those are searched")


@dataclass(frozen=True)
class Unsearched:
    id: str
    reason: str
    partly: bool = False  # it was searched, but some of its pages have no text
