"""A book, wherever it came from, as the jobs here take it."""

from dataclasses import dataclass, field

from litgit.libraries.budgets import Mode


@dataclass(frozen=True, kw_only=True)
class Book:
    given: str  # the path, address or source as the user would name it
    origin: str  # a file's name or an address, fit for a committed file
    text: str  # as a corpus's `text.md`: NFC, LF, Markdown headings and page markers
    format: str
    title: str
    authors: list[str] = field(default_factory=list)  # `Family, Given`
    year: int | None = None
    pages: int = 0  # of the original, or else one for each 1,800 characters
    source: str | None = None  # its id in a corpus
    warnings: list[str] = field(default_factory=list)
    path: str = ""  # absolute, or an address; not for a committed file
    unreached: list[str] = field(default_factory=list)  # files that its declared order leaves out
    missing: list[str] = field(default_factory=list)  # pages that it lists and that were not read
    mode: Mode | None = None  # as the user gave it to an earlier extract


@dataclass(frozen=True)
class BookFailure:
    given: str
    format: str | None
    reason: str
    path: str = ""


@dataclass(frozen=True)
class Chapter:
    """A top-level section, from line `start` to line `end`."""

    title: str
    start: int
    end: int
    tokens: int


@dataclass(frozen=True, kw_only=True)
class Shape:
    """How a book is built."""

    chapters: list[Chapter]  # its own top-level sections; never empty
    mode: Mode  # what its share of code and tables suggests
    technical_share: float
    doubt: str | None = None  # why the chapters are a guess, if they are
    strategy: str = "markdown"  # the probe's name for how they were found; `none` if they were not
    left_out: list[str] = field(default_factory=list)  # titles of front and back matter, which is not counted
    has_toc: bool = False  # it prints a table of contents
