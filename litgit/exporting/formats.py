"""The formats that litgit writes."""

from pathlib import Path

from litgit.errors import LitgitError

FORMATS = {"bibtex": "BibTeX", "biblatex": "BibLaTeX", "csl-json": "CSL-JSON", "ris": "RIS", "csv": "CSV"}
EXTENSIONS = {".bib": "bibtex", ".bibtex": "bibtex", ".biblatex": "biblatex", ".json": "csl-json"}
EXTENSIONS |= {".ris": "ris", ".csv": "csv"}
# No bibliographies, but the files of skill-literature and lit-tools. Each is called by its file's name.
OLDER_FORMATS = {"index-json": "index.json", "bibmap": "bibmap.tsv", "manifest": "MANIFEST.tsv"}
OLDER_FORMATS |= {"corpus-map": "CORPUS-MAP.md"}
ALL_FORMATS = (*FORMATS, *OLDER_FORMATS)


def choose_format(given: str | None, output: Path | None) -> str:
    if given is not None and given not in ALL_FORMATS:
        raise LitgitError(f"there is no format {given!r}, only {', '.join(ALL_FORMATS)}")
    if given or output is None:
        return given or "bibtex"
    for format_, name in OLDER_FORMATS.items():
        if output.name.lower() == name.lower():
            return format_
    if output.suffix.lower() not in EXTENSIONS:
        raise LitgitError(f"the name {output} does not tell the format. Give --format: {', '.join(ALL_FORMATS)}.")
    return EXTENSIONS[output.suffix.lower()]
