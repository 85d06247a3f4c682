"""One reference, as a text prints it."""

from dataclasses import dataclass, field


@dataclass(kw_only=True)
class Printed:
    """Every field but `line` and `text` is read from the print, and so a guess. What is not printed is None."""

    line: int = 1  # where the reference begins
    text: str  # on one line, without its label
    title: str | None = None
    authors: list[str] = field(default_factory=list)  # `Family, Given`
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    venue: str | None = None
    volume: str | None = None
    page: str | None = None  # the first, or an article's number
    label: str | None = None  # `12` or `Knu84`, without its brackets
    contexts: list[str] = field(default_factory=list)  # up to two sentences that cite it
