"""What every structured format is read into."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Colour = tuple[int, int, int]
WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)

_SMALLEST_LEGIBLE = 3.0  # points
_LEAST_CONTRAST = 20  # of 255, in the channel that differs most

Role = Literal["prose", "code", "formula", "caption", "note", "contents", "title", "subtitle", "author", "date"]


class Look(NamedTuple):
    """How text is set. `script` has a `^` for each step up and a `_` for each step down."""

    size: float = 12.0
    bold: bool = False
    script: str = ""
    hidden: bool = False
    monospaced: bool = False
    struck: bool = False
    picture: Literal["", "sign", "small", "doubtful"] = ""  # where the text stands in for one


class Span(NamedTuple):
    """Text in one look. LF is a forced line break."""

    text: str
    look: Look = Look()


@dataclass
class Paragraph:
    spans: list[Span]
    role: Role = "prose"
    level: int = 0  # from 1 in a heading
    label: str = ""  # a list item's bullet or number
    depth: int = 0  # how many lists it stands in

    @property
    def seen(self) -> str:
        """What a reader sees of it, on one line."""
        return " ".join("".join(span.text for span in self.spans if not span.look.hidden).split())


@dataclass
class Cell:
    blocks: list["Block"] = field(default_factory=list)
    columns: int = 1
    rows: int = 1
    pictures: list[Span] = field(default_factory=list)  # those that have a paragraph to themselves


class Table(NamedTuple):
    """A grid of each cell's text. A cell that another one spans is empty."""

    rows: list[list[list[Span]]]


class Anchor(NamedTuple):
    """A place that a table of contents points to."""

    name: str


Block = Paragraph | Table | Anchor


def has_text(spans: Iterable[Span]) -> bool:
    return any(span.text and not span.text.isspace() for span in spans)


def is_illegible(size: float, ink: Colour | None, ground: Colour | None) -> bool:
    """Whether type is microscopic or in its ground's colour. A colour that is not known is None."""
    if size < _SMALLEST_LEGIBLE:
        return True
    if ink is None or ground is None:
        return False
    return max(abs(one - other) for one, other in zip(ink, ground, strict=True)) < _LEAST_CONTRAST
