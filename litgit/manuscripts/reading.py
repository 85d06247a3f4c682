"""From the names of a manuscript's files to what it cites."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from litgit.corpus.settings import Limits
from litgit.errors import LitgitError
from litgit.manuscripts.markdown import scan_markdown
from litgit.manuscripts.model import File, Manuscript
from litgit.manuscripts.org import scan_org
from litgit.manuscripts.tex import Definitions, TexReader
from litgit.manuscripts.tex_commands import CITE_COMMANDS
from litgit.manuscripts.tex_output import scan_aux, scan_bbl, scan_bcf
from litgit.manuscripts.typst import TypstReader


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


def _scanner(manuscript: Manuscript, definitions: Definitions, path: Path) -> Callable[[File], None]:
    tex = TexReader(manuscript, definitions, path)
    match path.suffix.lower():
        case ".tex" | ".ltx" | ".latex" | ".rnw" | ".sty":
            return tex.scan_file
        case ".aux":
            return partial(scan_aux, manuscript)
        case ".bcf":
            return partial(scan_bcf, manuscript)
        case ".bbl":
            return partial(scan_bbl, manuscript)
        case ".md" | ".markdown" | ".mdown" | ".mkd" | ".qmd" | ".rmd":
            return partial(scan_markdown, manuscript, tex, path)
        case ".typ":
            return TypstReader(manuscript, path).scan_file
        case ".org":
            return partial(scan_org, manuscript, tex)
    kinds = ".tex, .aux, .bcf, .bbl, .md, .qmd, .Rmd, .typ and .org"
    raise LitgitError(f"{path} is no manuscript that litgit reads. It finds citations in {kinds} files.")
