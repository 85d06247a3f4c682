"""`index/glossary.md`: what each tradition calls an idea."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from litgit.corpus.layout import GLOSSARY
from litgit.corpus.snapshot import Snapshot
from litgit.knowledge.files import Fault, label, read_writing, unescaped
from litgit.knowledge.phrases import Phrases, word_spans, words_of
from litgit.knowledge.tables import Row, Table, cells_of, read_tables
from litgit.text.cleaning import clean_line
from litgit.text.folding import fold
from litgit.text.wording import counted, shorten

MOST_PHRASINGS = 200

_IDEA_COLUMNS = ("idea", "ideas", "concept", "concepts", "notion")
_REMARKS = re.compile(r"(?:note|comment|remark|definition|meaning|description|example|source)s?|see also|#")
_NO_TERM = re.compile(r"n/a|none|no term", re.IGNORECASE)
_VARIANT = re.compile(r"(?:`[^`]{1,200}`|\([^()]{0,200}\)|(?<=\d),(?=\d)|[^,;，；、])+")
_BREAK = re.compile(r"<br\s*/?>|\s/\s", re.IGNORECASE)
_ASIDE = re.compile(r"(?:^|\s)\(([^()]*)\)(?!\S)")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]*\)")
_EMPHASIS = re.compile(r"(?<![\w\\])([*_]{1,3})(?=\S)([^*_]+)\1(?!\w)")
_SMALL_WORDS = re.compile(r"[A-Z]{1,2}|ALL|AND|ARE|BUT|CAN|FOR|HAS|ITS|MAY|NOT|ONE|THE|WAS|WHO")


@dataclass(frozen=True)
class Idea:
    name: str
    line: int
    terms: dict[str, list[str]] = field(hash=False)  # only of the traditions that have a term for it


class Mention(NamedTuple):
    idea: Idea
    start: int
    end: int


class Rephrasing(NamedTuple):
    text: str
    tradition: str


@dataclass
class Glossary:
    ideas: list[Idea] = field(default_factory=list)
    traditions: dict[str, int] = field(default_factory=dict)  # each column's name, and the line that first gives it
    faults: list[Fault] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.ideas)

    def ideas_in(self, text: str) -> list[Mention]:
        """In order. Where one term stands for two ideas, both are mentioned, at the same place."""
        spans, mentions, done = word_spans(text), [], 0
        for found in self._phrases.everywhere([b"".join(words_of(text[start:end])) for start, end in spans]):
            start, end = spans[found.start][0], spans[found.end - 1][1]
            meant = [idea for term, idea in found.values if not needs_capitals(term) or text[start:end].isupper()]
            if meant and start >= done:
                mentions += [Mention(idea, start, end) for idea in dict.fromkeys(meant)]
                done = end
        return mentions

    def rephrasings(self, text: str) -> list[Rephrasing]:
        """The text in each tradition's words, with every variant at least once, up to `MOST_PHRASINGS`.

        Variants are not multiplied out: the second phrasing has each idea's second variant, and so on. A tradition with
        no term for any idea in the text has no phrasing. One phrasing may be the text as it came.
        """
        mentions = self.ideas_in(text)
        rounds = [list(_phrasings(text, mentions, tradition)) for tradition in self.traditions]
        # If some must go, they are the last variants, and no tradition goes whole.
        kept = sorted((turn, at) for at, made in enumerate(rounds) for turn in range(len(made)))[:MOST_PHRASINGS]
        return list(dict.fromkeys(rounds[at][turn] for at, turn in sorted((at, turn) for turn, at in kept)))

    @cached_property
    def _phrases(self) -> Phrases[tuple[str, Idea]]:
        return Phrases(
            (term, (term, idea))
            for idea in self.ideas
            for term in (*_variants(idea.name, split=False), *(t for terms in idea.terms.values() for t in terms))
        )


def needs_capitals(term: str) -> bool:
    """Whether it is an abbreviation that in lower case could be an everyday word, like OR or WHO."""
    return bool(_SMALL_WORDS.fullmatch(term))


def load_glossary(snapshot: Snapshot) -> Glossary:
    """Empty if there is none."""
    return parse_glossary(read_writing(snapshot, GLOSSARY), list(snapshot.corpus.settings.traditions))


def parse_glossary(text: str, declared: Sequence[str] = ()) -> Glossary:
    """A column takes the spelling that its tradition is declared with."""
    reader = _Reader(declared)
    tables = read_tables(text, lambda cells: _idea_column(cells) is not None)
    for table in tables:
        reader.read(table)
    glossary = reader.glossary
    in_tables = {row.line for table in tables for row in (table.header, *table.rows)}
    if text.strip() and not any(_idea_column(table.header.cells) is not None for table in tables):
        message = "no table here has a column called `idea`, so no search uses this file. Start one with a row like "
        glossary.faults.append(Fault(min(in_tables, default=1), "schema-glossary", message + "`| idea | NAME |`."))
    elif tables:
        glossary.faults += _stray_rows(text, in_tables)
    return glossary


class _Reader:
    def __init__(self, declared: Sequence[str]) -> None:
        self.glossary = Glossary()
        self._names = {label(name): name for name in declared}
        self._declared = set(self._names)
        self._ideas: dict[str, Idea] = {}

    def read(self, table: Table) -> None:
        place = _idea_column(table.header.cells)
        if place is None:
            if any(label(_plain(cell)) in self._names for cell in table.header.cells):
                message = "this table has no column called `idea`, so no search uses it. Name its first column so."
                self._fault(table.header, "schema-glossary", message)
            return
        columns = [None if at == place else self._column(table.header, at) for at in range(len(table.header.cells))]
        seen: dict[str, int] = {}
        for row in (row for row in table.rows if any(map(_variants, row.cells))):
            self._check_width(row, table.header)
            name = _plain("".join(row.cells[place : place + 1]))
            if not fold(name):
                self._fault(row, "schema-glossary-row", "this row names no idea, so its terms are lost. Name one.")
                continue
            if (first := seen.setdefault(label(name), row.line)) != row.line:
                message = f"{shorten(name, 60)!r} is also on line {first}. The rows count as one; join them."
                self._fault(row, "duplicate-idea", message)
            self._add(name, row, columns)

    def _column(self, header: Row, at: int) -> str | None:
        name = _plain(header.cells[at])
        if not name or (_REMARKS.fullmatch(label(name)) and label(name) not in self._declared):
            return None
        name = self._names.setdefault(label(name), name)
        self.glossary.traditions.setdefault(name, header.line)
        return name

    def _add(self, name: str, row: Row, columns: list[str | None]) -> None:
        if label(name) not in self._ideas:
            self._ideas[label(name)] = Idea(name, row.line, {})
            self.glossary.ideas.append(self._ideas[label(name)])
        terms = self._ideas[label(name)].terms
        for tradition, cell in zip(columns, row.cells, strict=False):
            if tradition and (variants := _variants(cell)):
                terms[tradition] = list(dict.fromkeys([*terms.get(tradition, ()), *variants]))

    def _check_width(self, row: Row, header: Row) -> None:
        named = header.cells + [""] * len(row.cells)
        widths = f"this row has {counted(len(row.cells), 'cell')} and its header {len(header.cells)}"
        if lost := next((cell for cell, name in zip(row.cells, named, strict=False) if fold(cell) and not name), None):
            message = f"{shorten(lost, 60)!r} stands under no heading, and is lost. Name its column, or take out a `|`."
            self._fault(row, "schema-glossary-row", message)
        elif any(header.cells[len(row.cells) :]):
            message = f"{widths}, so a term may be in the wrong column. Put a dash where a tradition has none."
            self._fault(row, "schema-glossary", message)

    def _fault(self, row: Row, code: str, message: str) -> None:
        self.glossary.faults.append(Fault(row.line, code, message))


def _stray_rows(text: str, in_tables: set[int]) -> Iterator[Fault]:
    """Rows that a line of prose has cut off from their header."""
    lines = text.split("\n")
    for table in read_tables(text, lambda cells: True):
        line = lines[table.header.line - 1]
        if table.header.line not in in_tables and line.lstrip().startswith("|") and any(cells_of(line) or ()):
            message = "this row has no header above it, so no search uses it. Move it into a table."
            yield Fault(table.header.line, "schema-glossary", message)


def _idea_column(header: list[str]) -> int | None:
    return next((at for at, cell in enumerate(header) if label(_plain(cell)).rstrip(":") in _IDEA_COLUMNS), None)


def _plain(cell: str) -> str:
    text = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", clean_line(cell)).replace("`", ""))
    return unescaped(text).strip(' "“”')


def _variants(cell: str, *, split: bool = True) -> list[str]:
    """What stands in brackets is a remark, unless it is an abbreviation."""
    variants = []
    for written in _VARIANT.findall(_BREAK.sub(";", _EMPHASIS.sub(r"\2", cell))) if split else [cell]:
        term = _plain(written)
        abbreviations = [aside for aside in _ASIDE.findall(term) if aside.isupper() and aside.isalnum()]
        variants += [_plain(_ASIDE.sub("", term)), *abbreviations]
    return [term for term in dict.fromkeys(variants) if fold(term) and not _NO_TERM.fullmatch(term)]


def _phrasings(text: str, mentions: list[Mention], tradition: str) -> Iterator[Rephrasing]:
    choices: dict[tuple[int, int], list[str]] = {}
    for mention in mentions:
        if terms := mention.idea.terms.get(tradition):
            choices.setdefault((mention.start, mention.end), []).extend(terms)
    for turn in range(min(max(map(len, choices.values()), default=0), MOST_PHRASINGS)):
        pieces, done = [], 0
        for (start, end), terms in choices.items():
            pieces += [text[done:start], terms[turn] if turn < len(terms) else terms[0]]
            done = end
        yield Rephrasing("".join(pieces) + text[done:], tradition)
