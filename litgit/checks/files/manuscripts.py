"""Telling a manuscript's figures and its own output from somebody else's paper."""

import re
from collections.abc import Collection
from functools import cached_property
from posixpath import basename, dirname, splitext
from urllib.parse import unquote

from litgit.corpus.layout import LOCAL_TEXTS, ORIGINALS
from litgit.corpus.snapshot import Snapshot

_WRITTEN_AS_TEXT = (".tex", ".ltx", ".lyx", ".typ", ".qmd", ".rmd", ".md", ".org", ".ipynb")
MANUSCRIPTS = (*_WRITTEN_AS_TEXT, ".docx", ".odt")
_NO_MANUSCRIPT = re.compile(
    r"(?i)^libraries/|(?:^|/)\."
    r"|(?:^|/)(?:readme|licen[cs]e|contributing|changelog|agents|claude|gemini|skill|todo|notes|wanted|corpus-map)\.\w+\Z"
)
_FIGURES = re.compile(r"(?i)(?:^|/)(?:fig(?:ure)?s?|im(?:g|age)s?|plots?|graphics|diagrams|assets)/|\.ai\Z")
_OUTPUT = re.compile(r"(?i)(?:^|/)_?(?:out|outputs?|build|dist|book|manuscript|site)/")
# Only what sets a file into the page counts. A reading list links to papers, too.
_INCLUDED = re.compile(
    r"\\include(?:graphics|pdf|standalone)\*?\s*(?:\[[^\]]{0,300}\]\s*)?\{+([^{}]{1,300})\}"
    r"|!\[[^\]]{0,2000}\]\(<?([^()<>\"\n]{1,300})"
    r"|\b(?:image\(|include_graphics\(|src=)\s*\\?[\"']([^\"'\\\n]{1,300})"
    r"|\[\[(?:file:|\./)([^\]\n]{1,300})\]\]"
    r"|^\tfilename ([^\n]{1,300})",
    re.MULTILINE,
)
_PAGE = re.compile(rb"/Type\s*/Page\b")


class Manuscripts:
    """Those among the files beside a corpus. `imported` are the names of files that sources came from."""

    def __init__(self, around: Snapshot, imported: Collection[str | None]) -> None:
        self._around = around
        self._paths = [
            path
            for path in around.paths()
            if path.lower().endswith(MANUSCRIPTS) and around.stamp(path) and basename(path) not in imported
            if not (_NO_MANUSCRIPT.search(path) or path.startswith((f"{ORIGINALS}/", f"{LOCAL_TEXTS}/")))
        ]

    def own(self, path: str, *, is_one_page: bool) -> bool:
        if _FIGURES.search(path):
            return True
        return bool(self._paths) and (is_one_page or self._is_output(path) or _stem(path) in self._included)

    def _is_output(self, path: str) -> bool:
        """Notes on a paper are often named after it, so Markdown's output must lie beside it, or where output goes."""
        return any(
            not other.lower().endswith((".md", ".org")) or dirname(other) == dirname(path) or _OUTPUT.search(path)
            for other in self._paths
            if splitext(basename(other))[0] == _stem(path)
        )

    @cached_property
    def _included(self) -> set[str]:
        contents = self._around.read_each([path for path in self._paths if path.lower().endswith(_WRITTEN_AS_TEXT)])
        texts = (
            content.decode(errors="replace").replace("\0", "") for content in contents if isinstance(content, bytes)
        )
        return {_stem(unquote(found[found.lastindex or 0].strip())) for t in texts for found in _INCLUDED.finditer(t)}


def has_one_page(pdf: bytes) -> bool:
    """As plotting programs write one. Where objects are packed into streams, other pages may be among them."""
    return b"/ObjStm" not in pdf and len(_PAGE.findall(pdf)) == 1


def _stem(path: str) -> str:
    """LaTeX names a figure without its suffix."""
    return re.sub(r"(?i)\.(?:pdf|epub)\Z", "", basename(path))
