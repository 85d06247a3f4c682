"""A book's table of contents as it is declared, and the book once it is joined."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from litgit.errors import LitgitError

Kind = Literal["sphinx", "jupyter-book", "mdbook", "mkdocs", "folder", "urls"]


class BookError(LitgitError):
    """No book can be made of this place. The message is its cause, worded to follow the place's name and a colon."""


@dataclass(frozen=True)
class ContentsLine:
    """A page or a heading, where it stands in the joined book."""

    path: str  # from the folder that was given, or an address; empty for a heading that has no page
    depth: int  # 1 for a chapter
    title: str
    part: str | None = None  # the title of the part that begins here


@dataclass(frozen=True, kw_only=True)
class Assembled:
    text: str  # as a corpus's `text.md`, with one `#` heading for each entry of depth 1
    title: str
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    origin: str  # a folder's or file's name, or an address without credentials
    kind: Kind
    order: list[ContentsLine]
    unreached: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # pages that are listed and were not read; a warning says why
    declared_in: str | None = None  # the file that gives the order; None where the order is a guess
    is_title_stated: bool = False
    markdown: str = field(default="", repr=False)  # the file that the Markdown converter turns into `text`


@dataclass
class Node:
    """A line of a table of contents as it is declared. With no path it is a heading over its children."""

    path: str | None = None
    title: str | None = None
    children: list["Node"] = field(default_factory=list)
    part: str | None = None
    listed_in: str = ""
    is_matched: bool = False  # by a pattern, which may well match a page that has its place already


@dataclass(frozen=True)
class Toctree:
    entries: list[str]
    options: dict[str, str]


@dataclass(frozen=True)
class Page:
    markdown: str
    title: str | None = None  # as its front matter or metadata has it
    toctrees: list[Toctree] = field(default_factory=list)


@dataclass(kw_only=True)
class Outline:
    kind: Kind
    nodes: list[Node]
    declared_in: str | None
    folder: str = ""  # where the pages lie, and absolute names start
    pages: list[str] = field(default_factory=list)  # all that could have been listed
    title: str | None = None
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    include_bases: list[str] = field(default_factory=list)  # where its settings say that included files lie
    rst_suffixes: tuple[str, ...] = (".rst", ".rest")
    # Where pages list further pages: those that this page's toctrees name.
    follow: Callable[[str, list[Toctree]], list[Node]] | None = None


def as_part(title: str | None, nodes: list[Node]) -> list[Node]:
    """A part is no level of its own, so that chapters share one level inside and outside parts."""
    if nodes and title:
        nodes[0].part = title
    return nodes
