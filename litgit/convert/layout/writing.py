"""Writing passages out as Markdown, each under the marker of the page that it is printed on."""

import re
from bisect import bisect_left, bisect_right, insort
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import itemgetter

from litgit.convert.layout.flow import Passage, find_passages
from litgit.convert.layout.hyphens import Joiner
from litgit.convert.layout.listings import pitch_of
from litgit.convert.layout.model import Body, Kind, Paragraph, Row, Sheet
from litgit.convert.layout.tables import tabbed
from litgit.convert.layout.tidying import STRUCK
from litgit.text.markers import HIDDEN_END, HIDDEN_START, defuse_markers, page_marker
from litgit.text.sentences import ends_in_stop, sentence_starts, split_sentences

# What Markdown would read as a heading, as the line under one, or as a fence.
_STRUCTURE = re.compile(r"#{1,6}(?:\s|$)|```|~~~|=+$|-+$")
_HEADING = re.compile("#{1,6} ")
_BACKTICKS = re.compile("`+")
_DEEPEST_INDENT = 80


def write_text(paragraphs: Sequence[Paragraph], sheets: Sequence[Sheet], body: Body) -> str:
    """The text, with one marker for every page, in order."""
    writer = _Writer(sheets, body)
    writer.write(paragraphs, aside=False)
    return writer.finish()


def _escape(line: str) -> str:
    line = defuse_markers(line.replace("\xad", "-"))
    return "\\" + line if line[:1] in "#`~=-" and _STRUCTURE.match(line) else line


class _Writer:
    def __init__(self, sheets: Sequence[Sheet], body: Body) -> None:
        self._sheets = sheets
        self._body = body
        self._joiner = Joiner(sheets)
        self._lines: list[str] = []
        self._page = 0
        self._previous: tuple[Kind, int] | None = None  # the kind and page of the rows just written
        self._hidden = [
            Paragraph(Kind.HIDDEN, sheet.number, sheet.hidden, 0.0, 0.0, 0.0) for sheet in sheets[::-1] if sheet.hidden
        ]

    def write(self, paragraphs: Sequence[Paragraph], *, aside: bool = True) -> None:
        for passage in find_passages(paragraphs, self._body):
            first = passage.parts[0]
            if self._hidden and not aside:
                self._place_hidden(passage)
            if first.kind is Kind.HIDDEN:
                self._write_hidden(first)
            elif len(passage.parts) == 1 and self._is_label(first):
                self._write_rows(first, Kind.DISPLAY)
            elif first.kind in (Kind.PROSE, Kind.CAPTION):
                self._write_prose(passage)
            elif first.kind is Kind.HEADING:
                title = defuse_markers(self._join([first])[0].replace("\xad", "-"))
                self._write_lines(first, [f"{'#' * first.level} {title}"])
            elif first.kind is Kind.CODE:
                self._write_code(first)
            else:
                self._write_rows(first, first.kind)

    def finish(self) -> str:
        self.write(self._hidden[::-1])
        self._end_paragraph()
        self._lines += self._markers(len(self._sheets))
        return "\n".join(self._lines).rstrip("\n") + "\n"

    def _place_hidden(self, passage: Passage) -> None:
        """Hidden text comes as late on its page as it can without breaking into a sentence."""
        while self._hidden and self._hidden[-1].page < passage.parts[-1].page:
            hidden = self._hidden.pop()
            if hidden.page < passage.parts[0].page:
                self._write_hidden(hidden)
            else:
                insort(passage.asides, hidden, key=lambda aside: aside.page)

    def _write_hidden(self, paragraph: Paragraph) -> None:
        text = self._join([paragraph])[0].replace("\xad", "-")
        lines = [HIDDEN_START + defuse_markers(sentence) + HIDDEN_END for sentence in split_sentences(text)]
        self._write_lines(paragraph, lines)

    def _is_label(self, paragraph: Paragraph) -> bool:
        """Whether the paragraph is a few words in small type, as in a figure."""
        text = paragraph.rows[0].text
        small = paragraph.size < 0.85 * self._body.size or paragraph.sideways
        return (
            small
            and paragraph.kind is Kind.PROSE
            and len(paragraph.rows) == 1
            and len(text) < 30
            and not ends_in_stop(text)
        )

    def _markers(self, page: int) -> list[str]:
        """The markers that are due before text of the page."""
        due = [page_marker(sheet.number, sheet.label) for sheet in self._sheets[self._page : page]]
        self._page = max(self._page, page)
        return due

    def _end_paragraph(self) -> None:
        if self._lines and self._lines[-1]:
            self._lines.append("")
        self._previous = None

    def _write_lines(self, paragraph: Paragraph, lines: Iterable[str]) -> None:
        self._end_paragraph()
        if paragraph.page > self._page:
            self._lines += self._markers(paragraph.page)
        self._lines += lines

    def _write_rows(self, paragraph: Paragraph, kind: Kind) -> None:
        """A table or a formula. Its pieces, which may be many, are not parted by blank lines."""
        is_table = kind is Kind.TABLE
        lines = [
            _escape(tabbed(row) if is_table else " ".join([cell.text for cell in row.cells]) or row.text)
            for row in paragraph.rows
        ]
        if self._previous == (kind, paragraph.page):
            self._lines += lines
        else:
            self._write_lines(paragraph, lines)
        self._previous = kind, paragraph.page

    def _write_code(self, paragraph: Paragraph) -> None:
        pitch = pitch_of(paragraph)
        margin = min(row.left for row in paragraph.rows) - paragraph.indent
        lines = [defuse_markers(_spaced_out(row, margin, pitch)) for row in paragraph.rows]
        fence = "`" * max([3, *(len(run) + 1 for line in lines for run in _BACKTICKS.findall(line))])
        self._write_lines(paragraph, [fence, *lines, fence])

    def _join(self, parts: Sequence[Paragraph]) -> tuple[str, list[tuple[int, int]]]:
        """The parts' text on one line, and the offset at which each later page begins, with its number."""
        if len(parts) == 1 == len(parts[0].rows):
            return parts[0].rows[0].text, []
        rows = [(row.text, part.page) for part in parts for row in part.rows]
        for index in [index for index, (line, _) in enumerate(rows[:-1]) if line[-1] == "~"]:
            (line, page), (following, next_page) = rows[index : index + 2]
            # A strike that runs on to the next line is one, and must not keep a broken word apart.
            if all(len(text) > len(STRUCK) for text in (line, following)) and line[-2:] == following[:2] == STRUCK:
                rows[index : index + 2] = (line[:-2], page), (following[2:], next_page)
        pieces: list[str] = []
        turns = []
        length = measured = 0
        for (line, page), (following, next_page) in pairwise(rows):
            pieces += self._joiner.join(line, following)
            if next_page > page:
                offset = length = length + sum(map(len, pieces[measured:]))
                measured = len(pieces)
                # A word that is broken over the page stays whole, on the page where it starts.
                if not pieces[-1] and (following[0].isascii() or following[0].islower()):
                    offset += len(following.partition(" ")[0]) + 1
                turns.append((offset, next_page))
        return "".join(pieces) + rows[-1][0], turns

    def _write_prose(self, passage: Passage) -> None:
        text, turns = self._join(passage.parts)
        starts = [0, *sentence_starts(text)]
        sentences = list(pairwise([*starts, len(text)]))
        first = passage.parts[0]
        asides = passage.asides
        if not turns:
            self._write_lines(first, [_escape(text[start:end].rstrip()) for start, end in sentences])
        else:
            # A page's asides must come before its marker is left behind: ahead of the paragraph if that starts there.
            self._write_before_headings([aside for aside in asides if aside.page == first.page])
            waiting = deque(aside for aside in asides if aside.page > first.page)
            self._write_lines(first, [])
            turns = [(min(offset, len(text)), page) for offset, page in turns]
            for start, end in sentences:
                self._write_sentence(text, start, end, turns, waiting)
            asides = list(waiting)
        if asides:
            self._end_paragraph()
            self.write(asides)
            self._previous = None

    def _write_before_headings(self, asides: list[Paragraph]) -> None:
        """Write asides where they do not part a heading from the paragraph that is about to follow it."""
        headings: list[str] = []
        if asides and asides[0].page == self._page:
            while self._lines and (not self._lines[-1] or _HEADING.match(self._lines[-1])):
                headings.insert(0, self._lines.pop())
        self._previous = None
        self.write(asides)
        for heading in filter(None, headings):
            self._end_paragraph()
            self._lines.append(heading)

    def _write_sentence(
        self, text: str, start: int, end: int, turns: list[tuple[int, int]], asides: deque[Paragraph]
    ) -> None:
        """Write one sentence of a paragraph that spans pages. It takes from `asides` those that are due."""
        begun = bisect_right(turns, start, key=itemgetter(0))
        inside = turns[begun : bisect_left(turns, end, begun, key=itemgetter(0))]
        page = turns[begun - 1][1] if begun else self._page
        self._write_asides(asides, page + 1 if inside else page)
        self._lines += self._markers(page)
        line = ""
        for offset, page in inside:
            # A whole page of figures lies within the sentence. It keeps its marker, so the sentence must end first.
            if asides and asides[0].page < page:
                break
            line += _escape(text[start:offset])
            start = offset
            space = " " if line.endswith(" ") else ""
            line += space.join(self._markers(page)) + space
        self._lines.append((line + _escape(text[start:end])).rstrip())

    def _write_asides(self, asides: deque[Paragraph], before_page: int) -> None:
        due = []
        while asides and asides[0].page < before_page:
            due.append(asides.popleft())
        if due:
            self.write(due)
            self._end_paragraph()


def _spaced_out(row: Row, margin: float, pitch: float) -> str:
    """A line of code, with its indentation and its wider gaps."""
    line = ""
    for text, left in [cell[:2] for cell in row.cells] or [(row.text, row.left)]:
        column = min(round((left - margin) / pitch), len(line) + _DEEPEST_INDENT)
        line = line.ljust(max(column, len(line) + 2 if line else 0)) + text
    return line.replace("\xad", "-")
