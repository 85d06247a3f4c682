"""What a record looks like once exported and read again. That is no news, though it may differ from the record."""

from collections.abc import Iterator
from typing import Any

from litgit.bibliography.entry import BibEntry, BibliographyError
from litgit.bibliography.reading import read_text
from litgit.bibliography.writing import write_entries
from litgit.corpus.record import Record
from litgit.corpus.settings import Limits
from litgit.importing.entries.statements import Statement, flattened

# By the name that a reader gives its format. A `.bib` of one entry may not show its dialect.
_WRITTEN_AS = {
    **dict.fromkeys(("BibTeX", "BibLaTeX"), (("bibtex", "bibtex"), ("biblatex", "bibtex"))),
    "CSL-JSON": (("csl-json", "csl-json"),),
    "RIS": (("ris", "ris"),),
    "CSV": (("csv", "csv"),),
}


def echoed_fields(record: Record, statement: Statement) -> set[str]:
    """The fields in which the entry says just what litgit's own export of the record would."""
    return {key for echo in _echoes(record, statement) for key in echo if echo[key] == statement.values.get(key)}


def _echoes(record: Record, statement: Statement) -> Iterator[dict[str, Any]]:
    for written_as, read_as in _WRITTEN_AS.get(statement.format, ()):
        text = write_entries(written_as, [BibEntry("key", dict(record.fields))]).text
        try:
            yield flattened(read_text(text.removeprefix("\ufeff"), read_as, Limits()).entries[0].fields)
        except BibliographyError:
            continue
