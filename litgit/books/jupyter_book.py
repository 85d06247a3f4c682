"""Jupyter Book: `_toc.yml` in each of its formats, and the `myst.yml` of its second version."""

import posixpath
from typing import Any

from litgit.books.files import PAGES, BookFiles, joined
from litgit.books.folders import guessed_nodes
from litgit.books.model import BookError, Node, Outline, as_part
from litgit.books.settings import (
    as_list,
    as_map,
    as_text,
    authors_of,
    optional_yaml,
    read_assignments,
    read_yaml,
    year_of,
)
from litgit.books.sphinx import Documents

_SUFFIXES = tuple(dict.fromkeys((".md", ".ipynb", ".rst", *PAGES, ".Rmd")))
_LISTS = ("parts", "subtrees", "chapters", "sections", "entries", "children")


def toc_outline(files: BookFiles, marker: str) -> Outline:
    folder = posixpath.dirname(marker)
    nodes = _Contents(files, marker).top_level(read_yaml(files, marker))
    settings = optional_yaml(files, joined(folder, "_config.yml"))
    if not settings and files.has(conf := joined(folder, "conf.py")):
        settings = read_assignments(files, conf)
    settings = settings or as_map(optional_yaml(files, joined(folder, "myst.yml")).get("project"))
    return _outline(files, folder, nodes, marker, settings)


def myst_outline(files: BookFiles, marker: str) -> Outline:
    folder, settings = posixpath.dirname(marker), as_map(read_yaml(files, marker))
    project, declared_in = as_map(settings.get("project")), marker
    for name in filter(None, map(as_text, as_list(settings.get("extends")))):
        if not files.has(path := joined(folder, name)):
            files.warn(f"{marker} extends {name}, which is not a file of the book, and was not read")
            continue
        inherited = as_map(as_map(read_yaml(files, path)).get("project"))
        declared_in = path if "toc" in inherited and "toc" not in project else declared_in
        project = {**inherited, **project}
    if project.get("toc"):
        return _outline(files, folder, _Contents(files, marker).top_level(project["toc"]), declared_in, project)
    if files.has(older := joined(folder, "_toc.yml")):
        return toc_outline(files, older)
    files.warn(f"{marker} has no table of contents, so the order is a guess from the files' names")
    return _outline(files, folder, guessed_nodes(files.under(folder), folder), None, project)


def _outline(
    files: BookFiles, folder: str, nodes: list[Node], declared_in: str | None, settings: dict[str, Any]
) -> Outline:
    return Outline(
        kind="jupyter-book",
        nodes=nodes,
        declared_in=declared_in,
        folder=folder,
        pages=files.under(folder),
        title=as_text(settings.get("title")) or as_text(settings.get("project")),
        authors=authors_of(settings.get("authors") or settings.get("author")),
        year=year_of(settings.get("date") or settings.get("copyright")),
    )


class _Contents:
    def __init__(self, files: BookFiles, path: str) -> None:
        self._files, self._path, self._folder = files, path, posixpath.dirname(path)
        self._documents = Documents(files, self._folder, _SUFFIXES, [])

    def top_level(self, contents: Any) -> list[Node]:
        """What the root page holds are the chapters, so they stand beside it."""
        if isinstance(contents, list):
            return self._listed(contents, 1)
        if not isinstance(contents, dict):
            raise BookError(f"{self._path} is no table of contents: it has neither `root` nor a list of files")
        root = as_text(contents.get("root")) or as_text(contents.get("file"))
        if not root:
            self._files.warn(f"{self._path} names no root page")
        return ([self._page(root, contents)] if root else []) + self._below(contents, 1)

    def _below(self, item: dict[str, Any], depth: int) -> list[Node]:
        return [node for key in _LISTS for node in self._listed(as_list(item.get(key)), depth)]

    def _listed(self, items: list[Any], depth: int) -> list[Node]:
        nodes: list[Node] = []
        heading = None
        for item in items:
            self._files.require_depth(depth, self._path)
            self._files.spend(0)
            # The oldest format has a part's title as an entry of its own.
            if as_map(item).keys() & {"header", "divider"}:
                heading = as_text(item.get("header")) or heading
            else:
                nodes += as_part(heading, self._nodes({"file": item} if isinstance(item, str) else as_map(item), depth))
                heading = None
        return nodes

    def _nodes(self, item: dict[str, Any], depth: int) -> list[Node]:
        title = as_text(item.get("caption")) or as_text(item.get("part")) or as_text(item.get("title"))
        if name := as_text(item.get("file")):
            node = self._page(name, item)
            node.children = self._below(item, depth + 1)
            return [node]
        if pattern := as_text(item.get("glob")) or as_text(item.get("pattern")):
            found = self._documents.matching(joined(self._folder, pattern), self._path)
            found = found[::-1] if item.get("sort") == "descending" else found
            return [Node(path, listed_in=self._path, is_matched=True) for path in found]
        if address := as_text(item.get("url")):
            return [Node(address if "//" in address else f"//{address}", title, listed_in=self._path)]
        if not item.keys() & set(_LISTS):
            self._files.warn(f"{self._path} has an entry with no file, pattern or address, which was left out")
            return []
        if depth > 1 and "children" in item and title:
            return [Node(None, title, self._below(item, depth + 1))]
        is_reversed = (as_text(item.get("reversed")) or "").lower() == "true"
        return as_part(title, self._below(item, depth)[:: -1 if is_reversed else 1])

    def _page(self, name: str, item: dict[str, Any]) -> Node:
        path = self._documents.path_of(joined(self._folder, name.replace("\\", "/").lstrip("/")))
        return Node(path, as_text(item.get("title")), listed_in=self._path)
