"""The formats that litgit writes."""

from pathlib import Path

from litgit.bibliography import formats
from litgit.errors import LitgitError

_WRITTEN = {name: format_ for name, format_ in formats.FORMATS.items() if format_.writer}
FORMATS = {name: format_.title for name, format_ in _WRITTEN.items()}
EXTENSIONS = {suffix: name for name, format_ in _WRITTEN.items() for suffix in format_.suffixes}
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
