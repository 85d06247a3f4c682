"""Where in a folder the book lies, and which tool it is written for."""

import os
import posixpath
import re
from collections.abc import Callable

from litgit.books.files import BookFiles, UnreadableError, is_source_folder, joined
from litgit.books.folders import folder_outline
from litgit.books.jupyter_book import myst_outline, toc_outline
from litgit.books.mdbook import mdbook_outline
from litgit.books.mkdocs import mkdocs_outline
from litgit.books.model import Outline
from litgit.books.sphinx import sphinx_outline
from litgit.text.wording import some_of

# In the order of precedence, each with what its text must hold where the name alone says little.
_MARKERS: dict[str, tuple[Callable[[BookFiles, str], Outline], str]] = {
    "myst.yml": (myst_outline, ""),
    "_toc.yml": (toc_outline, ""),
    "book.toml": (mdbook_outline, ""),
    "mkdocs.yml": (mkdocs_outline, ""),
    "mkdocs.yaml": (mkdocs_outline, ""),
    "conf.py": (sphinx_outline, r"(?im)sphinx|^(project|root_doc|master_doc|extensions|source_suffix|html_\w+)\b"),
    "SUMMARY.md": (mdbook_outline, r"(?m)^[ \t]*(?:[-*+]|\d+\.)? *\[.{0,300}\]\(<?[^:()\n]{1,300}\.(?:md|markdown)\b"),
    "index.rst": (sphinx_outline, r"\.\. +toctree ?::"),
    "contents.rst": (sphinx_outline, r"\.\. +toctree ?::"),
    "index.md": (sphinx_outline, r"[`:~]\{toctree\}"),
}
USUAL_FOLDERS = ("docs", "doc", "book", "documentation", "guide", "manual", "source", "src", "content", "site", "en")
_NEVER_THE_BOOK = ("test", "tests", "testing", "fixtures", "examples", "vendor", "third_party", "templates")
_DEEPEST = 3


def find_outline(files: BookFiles) -> Outline:
    markers = find_markers(files, anywhere=True)
    if not markers:
        return folder_outline(files)
    chosen = markers[0]
    # Among a folder's own pages there may be a theme or a tool that has a manual.
    if _unlikeliness(chosen)[0] and 2 * len(files.under(posixpath.dirname(chosen))) < len(files.under("")) - 1:
        files.warn(f"{some_of(markers)} may declare a book among these pages. For that alone, give its folder")
        return folder_outline(files)
    outline = _MARKERS[posixpath.basename(chosen)][0](files, chosen)
    own = (f"{outline.folder}/", f"{posixpath.dirname(chosen)}/")
    if others := [marker for marker in markers[1:] if outline.folder and not marker.startswith(own)]:
        files.warn(f"The book of {chosen} was taken. For that of {some_of(others)}, give its folder")
    return outline


def find_markers(files: BookFiles, *, anywhere: bool) -> list[str]:
    """One for each folder that declares a book, the likeliest first.

    Unless `anywhere`, only in the folder itself and those with the usual names: a shelf that holds a book is none.
    """
    level = [""]
    found = []
    for _ in range(_DEEPEST + 1):
        found += [marker for folder in level if (marker := _marker_in(files, folder))]
        level = [inner for folder in level for inner in _folders_in(files, folder, anywhere)]
    return sorted(found, key=_unlikeliness)


def _unlikeliness(marker: str) -> tuple[bool, int, list[int]]:
    steps = marker.lower().split("/")[:-1]
    ranks = [USUAL_FOLDERS.index(step) if step in USUAL_FOLDERS else len(USUAL_FOLDERS) for step in steps]
    return len(USUAL_FOLDERS) in ranks, len(steps), ranks


def _folders_in(files: BookFiles, folder: str, anywhere: bool) -> list[str]:
    try:
        names = sorted(one.name for one in os.scandir(files.root / folder) if one.is_dir(follow_symlinks=False))
    except OSError:
        return []
    names = [n for n in names if n.lower() in USUAL_FOLDERS or (anywhere and n.lower() not in _NEVER_THE_BOOK)]
    return [joined(folder, name) for name in names if is_source_folder(files.root / folder / name)]


def _marker_in(files: BookFiles, folder: str) -> str | None:
    for name, (_, sign) in _MARKERS.items():
        if not os.path.lexists(files.root / folder / name):
            continue
        path = joined(folder, name)
        has_root = name == "conf.py" and any(files.has(joined(folder, f"index.{end}")) for end in ("rst", "md"))
        try:
            if not sign or has_root or re.search(sign, files.read(path)):
                return path
        except UnreadableError as error:
            files.warn(f"{path} {error}, and was not read")
    return None
