"""The files that a run of LaTeX leaves: `.aux`, biblatex's `.bcf`, and the `.bbl` of BibTeX or Biber."""

import html
import re
from functools import partial

from litgit.errors import LitgitError
from litgit.manuscripts.model import File, Manuscript
from litgit.manuscripts.tex_syntax import Cursor, without_comments

_IN_AUX = re.compile(r"\\(citation|abx@aux@cite|@input)(?:\{\d+\}(?=\{))?\{([^{}]*)\}")
# Packages pass options to a style as entries of their own making, and Biber keys its copies of entries by a hash.
_NO_WORK = re.compile(r".*[cC]ontrol|[0-9a-f]{32}")
_IN_BCF = re.compile(r"<bcf:citekey\b([^<>]*)>([^<]*)</bcf:citekey>")
_MEMBERS = re.compile(r'\bmembers="([^"]*)"')
_IN_BBL = re.compile(r"\\(bibitem|harvarditem|entry|missing|keyalias|bib)(?![a-zA-Z@])")


def scan_aux(manuscript: Manuscript, file: File) -> None:
    for found in _IN_AUX.finditer(file.text):
        place = file.place(found.start())
        if found[1] == "@input":
            manuscript.include(found[2], [file.path.parent / found[2]], place, partial(scan_aux, manuscript))
            continue
        for key in found[2].split(","):
            manuscript.cite(key, place, certain=not _NO_WORK.fullmatch(key))


def scan_bcf(manuscript: Manuscript, file: File) -> None:
    if "</bcf:controlfile>" not in file.text:
        raise LitgitError(f"{file.path} is cut short, or is no control file of biblatex. Run LaTeX again.")
    for found in _IN_BCF.finditer(file.text):
        key, members = html.unescape(found[2]), _MEMBERS.search(found[1])
        if members:
            manuscript.labels.add(key)
        for cited in html.unescape(members[1]).split(",") if members else [key]:
            manuscript.cite(cited, file.place(found.start()))


def scan_bbl(manuscript: Manuscript, file: File) -> None:
    cursor = Cursor(without_comments(file.text))
    for found in _IN_BBL.finditer(cursor.text):
        cursor.at = found.end()
        cursor.skip_options("[")
        for _ in range(2 if found[1] == "harvarditem" else 0):
            cursor.group()
        key = cursor.group()
        if key and "#" not in key and "\\" not in key:
            manuscript.cite(key, file.place(cursor.start), certain=not _NO_WORK.fullmatch(key))
