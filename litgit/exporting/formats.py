"""The formats that litgit writes."""

from pathlib import Path

from litgit.errors import LitgitError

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
