"""What a record looks like once exported and read again. That is no news, though it may differ from the record."""

from collections.abc import Iterator
from typing import Any

from litgit.bibliography.entry import BibEntry, BibliographyError
from litgit.bibliography.formats import FORMATS
from litgit.bibliography.reading import read_text
from litgit.bibliography.writing import write_entries
from litgit.corpus.record import Record
from litgit.corpus.settings import Limits
from litgit.importing.entries.statements import Statement
from litgit.importing.records.fields import flattened


def echoed_fields(record: Record, statement: Statement) -> set[str]:
    """The fields in which the entry says just what litgit's own export of the record would."""
    return {key for echo in _echoes(record, statement) for key in echo if echo[key] == statement.values.get(key)}


def _echoes(record: Record, statement: Statement) -> Iterator[dict[str, Any]]:
    written = {name: format_ for name, format_ in FORMATS.items() if format_.reader and format_.writer}
    # Every format of that reader, since a `.bib` of one entry may not show its dialect.
    readers = {format_.reader for format_ in written.values() if format_.title == statement.format}
    for name in (name for name, format_ in written.items() if format_.reader in readers):
        text = write_entries(name, [BibEntry("key", dict(record.fields))]).text
        try:
            yield flattened(read_text(text.removeprefix("\ufeff"), name, Limits()).entries[0].fields)
        except BibliographyError:
            continue
