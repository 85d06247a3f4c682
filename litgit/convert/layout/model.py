"""What the stages of layout analysis hand to one another."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

# A page with more rows than this is not a scan under a stamp.
SPARSE_ROWS = 12
# How far a row's type reaches above and below its baseline, as multiples of its size.
ASCENT, DESCENT = 0.8, 0.2


class Cell(NamedTuple):
    """A stretch of a row between gaps wider than a space."""

    text: str
    left: float
    right: float
    size: float


@dataclass(slots=True)
class Row:
    """A printed line. Positions are in points from the top left corner of the page, turned to read this row."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str  # empty if the row mixes fonts
    bold: bool
    monospaced: bool
    direction: int
    cells: tuple[Cell, ...] = ()  # empty if the row has no wide gap
    bold_opening: str = ""  # the words in bold at the start of a row that goes on in other type
    in_table: bool = False  # its cells line up with those of a table
    columns: tuple[int, ...] = ()  # the column of each cell, if the row leaves some of its table's empty

    def part(self, cells: tuple[Cell, ...]) -> "Row":
        """A row of just these cells."""
        text = " ".join(cell.text for cell in cells)
        style = max(cells, key=lambda cell: len(cell.text)).size, self.font, self.bold, self.monospaced, self.direction
        return Row(text, cells[0].left, cells[-1].right, self.baseline, *style, cells if len(cells) > 1 else ())


@dataclass(slots=True)
class Sheet:
    """A page on its way to becoming text."""

    number: int
    width: float = 0.0
    height: float = 0.0
    rows: list[Row] = field(default_factory=list)
    sideways: list[Row] = field(default_factory=list)  # rows that run another way than most
    has_picture: bool = False  # looked for only on pages with little text
    recognised: bool = False  # its text comes from OCR
    garbled: bool = False
    damaged: bool = False
    label: str = ""
    hidden: list[Row] = field(default_factory=list)  # what a reader would not see, in the order it is drawn

    @property
    def has_text(self) -> bool:
        return bool(self.rows or self.sideways)

    @property
    def is_empty(self) -> bool:
        """Whether something is drawn on it, or may be, but it has no text."""
        return self.damaged or (self.has_picture and not self.garbled and not self.has_text)

    @property
    def length(self) -> int:
        """How many characters it shows."""
        return sum(len(row.text) for row in self.rows + self.sideways)


class Kind(Enum):
    """How a paragraph is written out."""

    PROSE = auto()
    CAPTION = auto()
    HEADING = auto()
    CODE = auto()
    TABLE = auto()
    DISPLAY = auto()  # a formula, or the labels in a figure
    HIDDEN = auto()


@dataclass(slots=True)
class Paragraph:
    """Rows that belong together, within one column of one page."""

    kind: Kind
    page: int
    rows: list[Row]
    size: float
    left: float  # the edges of the block of text that it stands in
    right: float
    alone: bool = False  # it is the whole of its block
    sideways: bool = False
    level: int = 0  # of a heading
    indent: float = 0.0  # of code, from the margin of the listing that it carries on

    @property
    def text(self) -> str:
        """The rows run together, good enough to judge the paragraph by."""
        return " ".join([row.text for row in self.rows])


class Body(NamedTuple):
    """The type that most of the document is set in."""

    size: float
    font: str
    bold: bool
    monospaced: bool
    leading: float  # from one baseline to the next, as a multiple of the size
    size_tolerance: float  # how far two sizes may differ and be the same, as a share; OCR only estimates them


class Bookmark(NamedTuple):
    """An entry of the document's outline. The top level has depth 0; pages count from 1."""

    title: str
    depth: int
    page: int


class Bitmap(NamedTuple):
    """A page in shades of grey: one byte for each pixel, row by row from the top."""

    pixels: bytes
    width: int
    height: int
    dpi: float
