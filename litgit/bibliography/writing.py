"""Entries to the text of any format that litgit writes. A format's writer is loaded only when it is needed."""

from collections.abc import Sequence

from litgit.bibliography.entry import BibEntry, Written


def write_entries(format_: str, entries: list[BibEntry], macros: Sequence[str] = ()) -> Written:
    if format_ in ("bibtex", "biblatex"):
        from litgit.bibliography.bibtex.writing import write_biblatex, write_bibtex

        write = write_bibtex if format_ == "bibtex" else write_biblatex
        return write(entries, {name.removeprefix("\\") for name in macros})
    if format_ == "ris":
        from litgit.bibliography.ris.writing import write_ris

        return write_ris(entries)
    if format_ == "csv":
        from litgit.bibliography.tables.writing import write_csv

        return write_csv(entries)
    from litgit.bibliography.csl.writing import write_csl

    return write_csl(entries)
