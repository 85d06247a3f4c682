"""A manuscript as its reader sees it: paragraphs without markup, in which citations and notes keep their places."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from litgit.manuscripts.model import File, Place

# Each takes one character of a paragraph's text. The last two are quotation marks that a command has set.
CITE, NOTE, OPEN, CLOSE = "\ue000", "\ue001", "\ue002", "\ue003"
# Stands in for source that prints nothing, not even a space. Parsers pass over it as they do over a space.
UNPRINTED = "\x1f"

_DROPPED = dict.fromkeys(map(ord, f"{CITE}{NOTE}{OPEN}{CLOSE}{UNPRINTED}"))
_SPACES = re.compile(r"\s+")


class Reference(NamedTuple):
    key: str
    locator: str = ""  # as in `p. 12`


class Cite(NamedTuple):
    references: tuple[Reference, ...]
    is_narrative: bool = False  # part of its sentence, as in `Holm (1998) says`


@dataclass(eq=False)
class Paragraph:
    """`cites` and `notes` go by their offset in `text`, which is one line with single spaces."""

    file: File
    text: str = ""
    block: int = 0  # which block quotation it is in, if any
    cites: dict[int, Cite] = field(default_factory=dict)
    notes: dict[int, list["Paragraph"]] = field(default_factory=dict)
    before: "Paragraph | None" = field(default=None, repr=False)
    after: "Paragraph | None" = field(default=None, repr=False)
    origins: list[tuple[int, int]] = field(default_factory=list)  # an offset here, and the same in the file
    unread: list[tuple[int, str]] = field(default_factory=list)  # where markup may print unknown words, and its name
    turns: set[int] = field(default_factory=set)  # where the markup starts a new line
    source_at: int | None = None  # where the markup says that a block's attribution starts
    is_note: bool = False

    def turns_at(self, offset: int) -> bool:
        return offset in self.turns or offset - 1 in self.turns

    def unread_in(self, start: int, end: int) -> tuple[str, ...]:
        """It takes no room, so both ends count."""
        first, last = (bisect_right(self.unread, at, key=lambda pair: pair[0]) for at in (start - 1, end))
        return tuple(dict.fromkeys(name for _, name in self.unread[first:last]))

    def place(self, offset: int) -> Place:
        return self.file.place(self.origins[bisect_right(self.origins, offset, key=lambda pair: pair[0]) - 1][1])


@dataclass
class _Flow:
    """The main text, or a note."""

    current: Paragraph
    done: list[Paragraph]
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    block: int = 0
    block_depth: int = 0


class ProseWriter:
    """Takes what one file prints, in order. `at` is always an offset in the file."""

    def __init__(self, file: File, is_key: Callable[[str], bool]) -> None:
        self.is_key = is_key
        self._file = file
        self._paragraphs: list[Paragraph] = []
        self._flows = [_Flow(Paragraph(file), [])]
        self._labelled: dict[str, list[Paragraph]] = {}

    def add(self, text: str, at: int) -> None:
        for line in text.splitlines(keepends=True):
            self.sign(_SPACES.sub(" ", unicodedata.normalize("NFC", line.translate(_DROPPED))), at)
            at += len(line)

    def sign(self, text: str, at: int) -> None:
        flow = self._flows[-1]
        if not flow.pieces or flow.pieces[-1].endswith(" "):
            text = text.lstrip(" ")
        if text:
            flow.current.origins.append((flow.length, at))
            flow.pieces.append(text)
            flow.length += len(text)

    def cite(self, references: Iterable[Reference], at: int, *, is_narrative: bool = False) -> None:
        if cited := tuple(reference for reference in references if self.is_key(reference.key)):
            self._flows[-1].current.cites[self._flows[-1].length] = Cite(cited, is_narrative)
            self.sign(CITE, at)

    def unread(self, name: str, at: int) -> None:
        """Markup that may print words which are not known."""
        flow = self._flows[-1]
        if flow.block and not flow.pieces:
            self.sign("…", at)  # it may be all that the block holds
        flow.current.unread.append((flow.length, " ".join(name.split())))

    def turn(self) -> None:
        self._flows[-1].current.turns.add(self._flows[-1].length)

    def begin_source(self) -> None:
        """The rest of this paragraph of a block is its attribution."""
        self._flows[-1].current.source_at = self._flows[-1].length

    def end_paragraph(self) -> None:
        flow = self._flows[-1]
        if not flow.pieces:
            flow.current = Paragraph(self._file)
            return
        paragraph = flow.current
        paragraph.is_note = len(self._flows) > 1
        paragraph.text, paragraph.block = "".join(flow.pieces).rstrip(" "), flow.block
        if flow.done:
            paragraph.before, flow.done[-1].after = flow.done[-1], paragraph
        flow.done.append(paragraph)
        self._paragraphs.append(paragraph)
        flow.current, flow.pieces, flow.length = Paragraph(self._file), [], 0

    def begin_block(self) -> None:
        self.end_paragraph()
        flow = self._flows[-1]
        flow.block = flow.block or len(self._paragraphs) + 1
        flow.block_depth += 1

    def end_block(self) -> None:
        self.end_paragraph()
        flow = self._flows[-1]
        flow.block_depth = max(flow.block_depth - 1, 0)
        flow.block = flow.block if flow.block_depth else 0

    def call_note(self, label: str, at: int) -> None:
        """The mark of a note whose text stands elsewhere."""
        self._flows[-1].current.notes[self._flows[-1].length] = self._labelled.setdefault(label, [])
        self.sign(NOTE, at)

    def begin_note(self, at: int, label: str | None = None) -> None:
        """Without a label, the note's mark is here too."""
        if label is None:
            label = f" {len(self._labelled)}"
            self.call_note(label, at)
        self._flows.append(_Flow(Paragraph(self._file), self._labelled.setdefault(label, [])))

    def end_note(self) -> None:
        self.end_paragraph()
        if len(self._flows) > 1:
            self._flows.pop()

    def finish(self) -> list[Paragraph]:
        for _ in range(len(self._flows)):
            self.end_note()
        return self._paragraphs
