"""Every language of manuscript. A new one needs a module that scans it and prints it, and a row in `LANGUAGES`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from litgit.manuscripts.markdown import scan_markdown
from litgit.manuscripts.model import File, Manuscript
from litgit.manuscripts.org import scan_org
from litgit.manuscripts.tex import TexReader
from litgit.manuscripts.tex_output import scan_aux, scan_bbl, scan_bcf
from litgit.manuscripts.typst import TypstReader

Scan = Callable[[File], None]
_HERE = "litgit.manuscripts"


class Language(NamedTuple):
    suffixes: tuple[str, ...]
    scanner: Callable[[Manuscript, TexReader, Path], Scan]  # the path is the main file's
    # As `module:function`, since an export needs no prose. It takes a text, a `ProseWriter` and `Definitions`.
    printer: str = ""


# The keys are what a scanner puts beside its file in `Manuscript.prose`.
LANGUAGES = {
    "tex": Language(
        (".tex", ".ltx", ".latex", ".rnw", ".sty"), lambda _, tex, __: tex.scan_file, f"{_HERE}.tex_prose:write_tex"
    ),
    "aux": Language((".aux",), lambda manuscript, *_: partial(scan_aux, manuscript)),
    "bcf": Language((".bcf",), lambda manuscript, *_: partial(scan_bcf, manuscript)),
    "bbl": Language((".bbl",), lambda manuscript, *_: partial(scan_bbl, manuscript)),
    "markdown": Language(
        (".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"),
        lambda manuscript, tex, main: partial(scan_markdown, manuscript, tex, main),
        f"{_HERE}.markdown_org_prose:write_markdown",
    ),
    "typst": Language(
        (".typ",),
        lambda manuscript, _, main: TypstReader(manuscript, main).scan_file,
        f"{_HERE}.typst_prose:write_typst",
    ),
    "org": Language(
        (".org",),
        lambda manuscript, tex, _: partial(scan_org, manuscript, tex),
        f"{_HERE}.markdown_org_prose:write_org",
    ),
}
