"""The formats that litgit writes."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.errors import LitgitError

if TYPE_CHECKING:  # every command loads this module, for its help
    from litgit.bibliography.entry import BibEntry, Written

FORMATS = {"bibtex": "BibTeX", "biblatex": "BibLaTeX", "csl-json": "CSL-JSON", "ris": "RIS", "csv": "CSV"}
EXTENSIONS = {".bib": "bibtex", ".bibtex": "bibtex", ".biblatex": "biblatex", ".json": "csl-json"}
EXTENSIONS |= {".ris": "ris", ".csv": "csv"}


def choose_format(given: str | None, output: Path | None) -> str:
    if given is not None and given not in FORMATS:
        raise LitgitError(f"there is no format {given!r}, only {', '.join(FORMATS)}")
    if given or output is None:
        return given or "bibtex"
    if output.suffix.lower() not in EXTENSIONS:
        raise LitgitError(f"the name {output} does not tell the format. Give --format: {', '.join(FORMATS)}.")
    return EXTENSIONS[output.suffix.lower()]


def write_entries(format_: str, entries: list["BibEntry"], macros: Sequence[str] = ()) -> "Written":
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
