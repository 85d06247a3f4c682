"""A DjVu file's outline, as bookmarks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

from litgit.convert.djvu.expressions import Expression
from litgit.convert.layout.model import Bookmark
from litgit.text.cleaning import clean_line

# Some programs list the document and each of its pages under the names of their files.
_FILE_NAME = re.compile(r".*\.djvu?", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:#|\?(?:.*&)?page=)(\d{1,6})(?:&.*)?")


def read_bookmarks(printed: Sequence[Expression], names: Mapping[int, tuple[str, str]]) -> list[Bookmark]:
    """The entries that lead to a page, in order. `names` has each page's id and title."""
    pages = {name: number for which in (1, 0) for number, both in names.items() if (name := both[which])}
    entries = printed[0][1:] if printed and isinstance(printed[0], list) else []
    listed = list(_walk(entries, 0, pages))
    return [entry for entry in listed if entry.page in names and entry.title and not _FILE_NAME.fullmatch(entry.title)]


def _walk(entries: Sequence[Expression], depth: int, pages: Mapping[str, int]) -> Iterator[Bookmark]:
    for entry in entries:
        match entry:
            case [str(title), str(target), *children]:
                title = clean_line(title)
                below = list(_walk(children, depth + (not _FILE_NAME.fullmatch(title)), pages))
                # An entry that only gathers others starts where they do.
                yield Bookmark(title, depth, _page(target, pages) or (below[0].page if below else 0))
                yield from below


def _page(target: str, pages: Mapping[str, int]) -> int:
    if numbered := _NUMBERED.fullmatch(target):
        return int(numbered[1])
    if not target.startswith("#"):
        return 0
    return pages.get(target[1:]) or pages.get(unquote(target[1:]), 0)
