"""Typeset `manuscripts/*.toml` as the PDFs in `papers/`. The same manuscripts give the same bytes.

Usage: python examples/make_samples.py [OUTPUT_FOLDER]
"""

import re
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.pagesizes import A4
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

HERE = Path(__file__).parent
NOTICE = "Sample paper for litgit. Its authors, findings and references are fictional."
GUTTER = 18.0
JOURNAL_PAGE = (482.0, 680.0)

SYLLABLE_BREAK = re.compile(r"(?<=[a-z]{3})(?=tion|ment|ture|ity|sure|ward)|(?<=^con)(?=[a-z]{4})")
FORCED_BREAK = "~"
LETTER_SPACED = re.compile(r"\[\[(.+?)\]\]")
UNBROKEN_SPACE = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Manuscript:
    """One paper. In `body`, a blank line ends a paragraph and `# ` starts a heading."""

    title: str
    authors: str
    affiliations: str
    masthead: str
    running_head: str
    abstract: str
    body: str
    references: list[str]
    metadata: dict[str, str]
    doi: str = ""
    keywords: str = ""
    footnote: str = ""
    columns: int = 1
    first_page: int = 1
    journal_size: bool = True


class Style(NamedTuple):
    font: str
    size: float
    leading: float
    align: str = "justify"
    indent: float = 0  # of the first line; a negative one makes it hang
    space_before: float = 0

    def width(self, text: str) -> float:
        return float(stringWidth(text, self.font, self.size))


TITLE = Style("Helvetica-Bold", 17, 21, "centre", space_before=14)
BYLINE = Style("Times-Roman", 12, 15, "centre", space_before=10)
AFFILIATION = Style("Times-Italic", 9, 11, "centre", space_before=4)
HEADING = Style("Helvetica-Bold", 11.5, 16, "left", space_before=10)
ABSTRACT = Style("Times-Roman", 9.5, 12, space_before=3)
BODY = Style("Times-Roman", 10.5, 13.5, indent=12)
REFERENCE = Style("Times-Roman", 9, 11.5, "left", indent=-14, space_before=2)
FOOTNOTE = Style("Times-Roman", 8, 10, "left")
MARGINAL = Style("Helvetica", 8, 10)


def split_to_fit(line: str, word: str, style: Style, width: float) -> tuple[str, str]:
    """As much of the word as fits after the line, with a hyphen, and the rest of it."""
    if FORCED_BREAK in word:
        head, _, tail = word.partition(FORCED_BREAK)
        return f"{head}-", tail
    for point in reversed([match.start() for match in SYLLABLE_BREAK.finditer(word)]):
        if style.align == "justify" and style.width(f"{line} {word[:point]}-") <= width:
            return f"{word[:point]}-", word[point:]
    return "", word


def break_lines(text: str, style: Style, width: float) -> Iterator[tuple[str, float, bool]]:
    """Each line of a paragraph, with its indent and whether it is the last."""
    text = LETTER_SPACED.sub(
        lambda match: f"{UNBROKEN_SPACE} ".join(UNBROKEN_SPACE.join(word) for word in match[1].split()), text
    )
    line, indent = "", max(style.indent, 0)
    for word in re.split(r"[ \n]+", text.strip()):
        longer = f"{line} {word}" if line else word
        if FORCED_BREAK not in word and style.width(longer) <= width - indent:
            line = longer
            continue
        head, tail = split_to_fit(line, word, style, width - indent)
        yield f"{line} {head}".strip(), indent, False
        line, indent = tail, max(-style.indent, 0)
    yield line, indent, True


class Typesetter:
    """Pours paragraphs into the columns of one page after another."""

    def __init__(self, paper: Manuscript, path: Path) -> None:
        self.paper = paper
        self.width, self.height = JOURNAL_PAGE if paper.journal_size else A4
        self.margin = 56.0 if paper.journal_size else 72.0
        self.canvas = Canvas(str(path), pagesize=(self.width, self.height), invariant=True)
        self.columns, self.column = 1, 0
        self.top = self.y = self.height - self.margin - 24
        self.bottom = self.margin + 8

    def write(self) -> None:
        paper = self.paper
        self.canvas.setTitle(paper.metadata.get("title", ""))
        self.canvas.setAuthor(paper.metadata.get("author", ""))
        self.canvas.setSubject(NOTICE)
        self.opening()
        for block in paper.body.strip().split("\n\n"):
            self.paragraph(block.removeprefix("# "), HEADING if block.startswith("# ") else BODY)
        self.paragraph("References", HEADING)
        for number, reference in enumerate(paper.references, 1):
            self.paragraph(f"[{number}] {reference}", REFERENCE)
        self.canvas.save()

    def opening(self) -> None:
        paper = self.paper
        self.margins(paper.masthead, f"doi:{paper.doi}" if paper.doi else "")
        self.canvas.setFont("Helvetica-Oblique", 8)
        self.canvas.drawCentredString(self.width / 2, self.height - self.margin - 10, NOTICE)
        self.paragraph(paper.title, TITLE)
        self.paragraph(paper.authors, BYLINE)
        self.paragraph(paper.affiliations, AFFILIATION)
        self.paragraph("Abstract", HEADING)
        self.paragraph(paper.abstract, ABSTRACT)
        if paper.keywords:
            self.paragraph(f"Keywords: {paper.keywords}", ABSTRACT._replace(space_before=8))
        self.columns = paper.columns
        self.top = self.y = self.y - 8

    def margins(self, left: str, right: str) -> None:
        self.canvas.setFont(MARGINAL.font, MARGINAL.size)
        y = self.height - self.margin + 14
        self.canvas.drawString(self.margin, y, left)
        self.canvas.drawRightString(self.width - self.margin, y, right)
        self.canvas.setLineWidth(0.4)
        self.canvas.line(self.margin, y - 5, self.width - self.margin, y - 5)
        number = self.paper.first_page + self.canvas.getPageNumber() - 1
        self.canvas.drawCentredString(self.width / 2, self.margin - 22, str(number))

    def column_width(self) -> float:
        return (self.width - 2 * self.margin - GUTTER * (self.columns - 1)) / self.columns

    def footnote_lines(self) -> list[str]:
        """The footnote stands under the first column of the first page."""
        if not self.paper.footnote or self.column or self.canvas.getPageNumber() > 1:
            return []
        return [line for line, _, _ in break_lines(self.paper.footnote, FOOTNOTE, self.column_width())]

    def make_room(self, height: float) -> None:
        footnote = self.footnote_lines()
        footnote_top = self.bottom + FOOTNOTE.leading * len(footnote)
        if self.y - height >= footnote_top + (12 if footnote else 0):
            return
        if footnote:
            self.canvas.line(self.margin, footnote_top, self.margin + 60, footnote_top)
            self.canvas.setFont(FOOTNOTE.font, FOOTNOTE.size)
            for row, line in enumerate(footnote, 1):
                self.canvas.drawString(self.margin, footnote_top - row * FOOTNOTE.leading, line)
        self.column += 1
        if self.column == self.columns:
            self.canvas.showPage()
            self.margins(self.paper.running_head, self.paper.masthead.partition(",")[0])
            self.column, self.top = 0, self.height - self.margin - 4
        self.y = self.top

    def paragraph(self, text: str, style: Style) -> None:
        self.y -= style.space_before
        if style is HEADING:
            self.make_room(style.leading + 2 * BODY.leading)
        width = self.column_width()
        for line, indent, last in break_lines(text, style, width):
            self.make_room(style.leading)
            self.y -= style.leading
            shown = line.replace(UNBROKEN_SPACE, " ")
            slack = width - indent - style.width(shown)
            left = self.margin + self.column * (width + GUTTER) + (slack / 2 if style.align == "centre" else indent)
            pen = self.canvas.beginText(left, self.y)
            pen.setFont(style.font, style.size)
            pen.setWordSpace(slack / max(shown.count(" "), 1) if style.align == "justify" and not last else 0)
            pen.textOut(shown)
            pen.setWordSpace(0)
            self.canvas.drawText(pen)


def main(arguments: list[str]) -> None:
    folder = Path(arguments[0]) if arguments else HERE / "papers"
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted((HERE / "manuscripts").glob("*.toml")):
        path = folder / f"{source.stem}.pdf"
        Typesetter(Manuscript(**tomllib.loads(source.read_text("utf-8"))), path).write()
        print(path)


if __name__ == "__main__":
    main(sys.argv[1:])
