"""What every kind of search says of the sources that it left out, and of a query that it cannot answer."""

from dataclasses import dataclass

from litgit.errors import LitgitError


class EmptyPhraseError(LitgitError):
    """Nothing of a phrase is left once it is folded."""

    def __init__(self, phrase: str) -> None:
        super().__init__(f"{phrase!r} has no letter or digit, and only those are searched")


@dataclass(frozen=True)
class Unsearched:
    id: str
    reason: str
    partly: bool = False  # it was searched, but some of its pages have no text
