"""Gathering RTF's paragraphs, cells and rows into blocks."""

import re
from dataclasses import dataclass, field

from litgit.convert.structured.model import Block, Cell, Colour, Paragraph, Span, has_text
from litgit.convert.structured.numbering import item_label
from litgit.convert.structured.pictures import settle_pictures
from litgit.convert.structured.tables import table_blocks

_TYPED_LABEL = re.compile(r"\s*([•·◦▪–-]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)]) ?\t")
_EDGE_STEP = 60  # twips within which two cells' edges are the same


@dataclass
class Flow:
    """Where text is going: the page, a note or a text box."""

    blocks: list[Block] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    label: str = ""
    after: list[Block] = field(default_factory=list)  # the open paragraph's notes and text boxes
    edges: list[int] = field(default_factory=list)  # the right edge of each cell of the row
    grounds: list[Colour | None] = field(default_factory=list)
    _cell: list[Block] = field(default_factory=list)
    _pictures: list[Span] = field(default_factory=list)  # those that have a paragraph of the cell to themselves
    _row: list[Cell] = field(default_factory=list)
    _rows: list[tuple[list[Cell], list[int]]] = field(default_factory=list)

    @property
    def cell_ground(self) -> Colour | None:
        return self.grounds[len(self._row)] if len(self._row) < len(self.grounds) else None

    def end_paragraph(self, paragraph: Paragraph, *, in_table: bool) -> None:
        """`paragraph` has the role, level and depth, and gets the text."""
        paragraph.spans, alone = settle_pictures(self.spans, is_heading=paragraph.level > 0)
        paragraph.label = item_label(self.label)
        if not paragraph.label and paragraph.role == "prose":
            _take_typed_label(paragraph)
        paragraph.depth = max(paragraph.depth, 1) if paragraph.label else 0
        if in_table:
            self._pictures += alone
            self._cell += [paragraph, *self.after] if has_text(paragraph.spans) else self.after
        else:
            self.end_table()
            self.blocks += [paragraph, *self.after]
        self.spans, self.label, self.after = [], "", []

    def end_cell(self) -> None:
        self._row.append(Cell(self._cell, pictures=self._pictures))
        self._cell, self._pictures = [], []

    def end_row(self) -> None:
        if self._cell:
            self.end_cell()
        if self._row:
            self._rows.append((self._row, [round(edge / _EDGE_STEP) for edge in self.edges[: len(self._row)]]))
        self._row = []

    def end_table(self) -> None:
        self.end_row()
        if not self._rows:
            return
        # A cell spans as many columns as it passes edges of the fullest row.
        fullest = max((edges for _, edges in self._rows), key=len)[:100]
        for cells, edges in self._rows:
            if len(cells) == len(edges) < len(fullest):
                for cell, left, right in zip(cells, [-(1 << 40), *edges], edges, strict=False):
                    cell.columns = max(sum(left < edge <= right for edge in fullest), 1)
        self.blocks += table_blocks([cells for cells, _ in self._rows])
        self._rows = []


def _take_typed_label(paragraph: Paragraph) -> None:
    """Many programs write a list item as its bullet, a tab and its text."""
    match = _TYPED_LABEL.match("".join(span.text for span in paragraph.spans[:6]))
    if match is None or any(span.look.hidden for span in paragraph.spans[:6]):
        return
    paragraph.label = item_label(match[1])
    left = match.end()
    for at, span in enumerate(paragraph.spans[:6]):
        paragraph.spans[at] = span._replace(text=span.text[left:])
        left = max(left - len(span.text), 0)
