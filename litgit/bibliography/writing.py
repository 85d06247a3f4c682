"""Entries to the text of any format that litgit writes."""

from collections.abc import Sequence
from pkgutil import resolve_name

from litgit.bibliography.entry import BibEntry, Written
from litgit.bibliography.formats import FORMATS
from litgit.errors import LitgitError


def write_entries(format_name: str, entries: list[BibEntry], macros: Sequence[str] = ()) -> Written:
    format_ = FORMATS[format_name]
    if format_.writer is None:
        raise LitgitError(f"litgit does not write {format_.title}")
    write, names = resolve_name(format_.writer), {name.removeprefix("\\") for name in macros}
    written: Written = write(entries, names) if format_.takes_macros else write(entries)
    return written
