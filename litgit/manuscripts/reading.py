"""From the names of a manuscript's files to what it cites."""

import os
from collections.abc import Sequence
from pathlib import Path

from litgit.corpus.settings import Limits
from litgit.errors import LitgitError
from litgit.manuscripts.languages import LANGUAGES, Scan
from litgit.manuscripts.model import Manuscript
from litgit.manuscripts.tex import Definitions, TexReader
from litgit.manuscripts.tex_commands import CITE_COMMANDS


def read_manuscript(
    paths: Sequence[str | os.PathLike[str]], limits: Limits | None = None, definitions: Definitions | None = None
) -> Manuscript:
    """The citations in these files and in those that they include, in order. Its macros go into `definitions`."""
    most_bytes, definitions = (limits or Limits()).text_bytes, definitions or Definitions()
    manuscript = _read_all(paths, most_bytes, definitions)
    # A macro may be defined in a file that is named after the one that uses it, or by way of a later macro.
    if definitions.macros or definitions.shapes != CITE_COMMANDS:
        manuscript = _read_all(paths, most_bytes, definitions)
    manuscript.citations = [cited for cited in manuscript.citations if cited.key not in manuscript.labels]
    manuscript.gaps = list(dict.fromkeys(manuscript.gaps))
    return manuscript


def _read_all(paths: Sequence[str | os.PathLike[str]], most_bytes: int, definitions: Definitions) -> Manuscript:
    manuscript = Manuscript(most_bytes)
    for path in map(Path, paths):
        manuscript.read(path, _scanner(manuscript, definitions, path))
    return manuscript


def _scanner(manuscript: Manuscript, definitions: Definitions, path: Path) -> Scan:
    for language in LANGUAGES.values():
        if path.suffix.lower() in language.suffixes:
            return language.scanner(manuscript, TexReader(manuscript, definitions, path), path)
    known = ", ".join(suffix for language in LANGUAGES.values() for suffix in language.suffixes)
    raise LitgitError(f"{path} is no manuscript that litgit reads. It finds citations in files that end in {known}.")
