"""Lines that start with a tag, to records: RIS, MEDLINE and Web of Science differ only in their `Syntax`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from litgit.bibliography.entry import BibEntry, Bibliography
from litgit.bibliography.stated import Stated
from litgit.text.invisible import strip_invisible
from litgit.text.wording import some_of

# What Ovid, Wiley and others put between records.
_FURNITURE = re.compile(r"<?\d+[.>]$|Link to .{0,60}: ?http|Record #\d|(?:Provider|Database|Content|Tagformat) ?:")
_TITLES = frozenset(("TI", "T1"))
_SUBSTANCE = _TITLES | {"AU", "A1", "FAU", "DO", "DI"}


class Syntax(NamedTuple):
    name: str
    tag: re.Pattern[str]  # with the tag and the value as its groups
    opener: str
    closer: str | None
    listed: frozenset[str] = frozenset()  # tags under which each line is a value
    ignored: frozenset[str] = frozenset()  # tags that belong to the file


class _Field(NamedTuple):
    tag: str
    lines: list[str]


class _Block(NamedTuple):
    """Tags with no blank line, second opener or closer between them."""

    line: int
    fields: list[_Field]


@dataclass
class _Record:
    line: int
    fields: list[_Field] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)


def read_tagged(text: str, syntax: Syntax, read_entry: Callable[[Stated], BibEntry]) -> Bibliography:
    stray: list[int] = []
    records = _records(_blocks(text, syntax, stray), syntax)
    entries = [_entry(record, syntax, read_entry, record is records[-1]) for record in records]
    lines = some_of([str(line) for line in stray])
    warnings = [f"has text outside its records, which was not read (line {lines})"] if stray else []
    return Bibliography(syntax.name, entries, warnings)


def _entry(record: _Record, syntax: Syntax, read_entry: Callable[[Stated], BibEntry], is_last: bool) -> BibEntry:
    entry = read_entry(
        Stated(
            (tag, value)
            for tag, lines in record.fields
            for value in (lines if tag in syntax.listed else [" ".join(lines)])
        )
    )
    entry.line = record.line
    if syntax.opener not in record.tags and syntax.closer:
        entry.remarks.append(f"has no {syntax.opener} line to give its type")
    if syntax.closer and syntax.closer not in record.tags:
        cause = ": the file may be cut short" if is_last else ""
        entry.remarks.append(f"has no {syntax.closer} line at its end{cause}")
    if not entry.key and entry.fields.keys() <= {"doc_type", "entry_type"}:
        entry.fault = "is empty"
    return entry


def _blocks(text: str, syntax: Syntax, stray: list[int]) -> Iterator[_Block]:
    """Adds to `stray` the lines that belong to no tag."""
    block, last, is_broken = _Block(0, []), None, True
    # Files that were joined have a byte-order mark each, and text that was pasted has no-break spaces.
    for number, line in enumerate(strip_invisible(text).replace("\xa0", " ").split("\n"), 1):
        found, bare = syntax.tag.match(line), line.strip()
        if found and (tag := found[1].upper()) not in syntax.ignored:
            if is_broken or (tag == syntax.opener and any(known.tag in _TITLES | {tag} for known in block.fields)):
                yield block
                block = _Block(number, [])
            block.fields.append(_Field(tag, [found[2].strip()]))
            is_broken = tag == syntax.closer
            last = None if is_broken else block.fields[-1]
        elif found or not bare or ((is_broken or last is None) and _FURNITURE.match(bare)):
            is_broken = True
        elif last is not None:
            last.lines.append(bare)
        elif block.fields:
            stray.append(number)
    yield block


def _records(blocks: Iterator[_Block], syntax: Syntax) -> list[_Record]:
    records: list[_Record] = []
    for block in (block for block in blocks if block.fields):
        tags = {known.tag for known in block.fields}
        if not records and tags == {syntax.closer}:
            continue
        if not records or _starts_record(tags, records[-1].tags, syntax):
            records.append(_Record(block.line))
        records[-1].fields += block.fields
        records[-1].tags |= tags
    return records


def _starts_record(tags: set[str], before: set[str], syntax: Syntax) -> bool:
    if syntax.closer in before:
        # Ovid puts a tag after the end of the record that it belongs to.
        return syntax.opener in tags or bool(tags & _SUBSTANCE)
    if syntax.opener in tags:
        return syntax.opener in before or bool(tags & _TITLES and before & _TITLES)
    return bool(tags & before & _TITLES)
