"""MkDocs: `nav` in `mkdocs.yml`, or else the order that MkDocs gives the files."""

import posixpath
import re
from itertools import islice
from typing import Any
from urllib.parse import unquote

from litgit.books.files import MARKDOWN, BookFiles, is_address, is_index, joined, matches
from litgit.books.folders import guessed_nodes
from litgit.books.mdbook import summary_nodes
from litgit.books.model import BookError, Node, Outline
from litgit.books.settings import as_list, as_map, as_text, authors_of, read_yaml, year_of

_PLUGIN_FILES = (".pages", ".nav.yml")
_MOST_BASES = 100


def mkdocs_outline(files: BookFiles, marker: str) -> Outline:
    settings = _settings(files, marker)
    folder = joined(posixpath.dirname(marker), as_text(settings.get("docs_dir")) or "docs")
    if not files.has_folder(folder):
        raise BookError(f"{marker} has its pages in {folder}, which is missing or lies outside the book")
    pages, declared_in = files.under(folder, (*MARKDOWN, ".ipynb")), marker
    if nav := as_list(settings.get("nav") or settings.get("pages")):
        navigation = _Navigation(files, marker, folder, pages)
        nodes = navigation.listed(nav, 1)
        nodes += [Node(path, is_matched=True) for path in pages] if navigation.has_rest else []
    elif files.has(summary := joined(folder, "SUMMARY.md")):
        nodes, declared_in, pages = summary_nodes(files, summary), summary, [p for p in pages if p != summary]
    else:
        files.warn(f"{marker} has no nav, so the order is that of the files' names, as in MkDocs")
        for name in (name for name in _PLUGIN_FILES if files.has(joined(folder, name))):
            files.warn(f"{joined(folder, name)} gives a plugin another order, which was not read")
        kept = [path for path in pages if not _is_excluded(path, folder, settings)]
        nodes = guessed_nodes(sorted(kept, key=_as_mkdocs_sorts), folder, keep_order=True)
    # One section around everything is no chapter.
    while len(nodes) == 1 and nodes[0].path is None:
        nodes = nodes[0].children
    return Outline(
        kind="mkdocs",
        nodes=nodes,
        declared_in=declared_in,
        folder=folder,
        pages=pages,
        include_bases=_include_bases(files, marker, settings),
        title=as_text(settings.get("site_name")),
        authors=authors_of(settings.get("site_author")),
        year=year_of(settings.get("copyright")),
    )


def _settings(files: BookFiles, path: str) -> dict[str, Any]:
    settings, seen = as_map(read_yaml(files, path)), {path}
    while parent := as_text(settings.pop("INHERIT", None)):
        child, path = path, joined(posixpath.dirname(path), parent)
        if path in seen or not files.has(path):
            cause = "leads back to it" if path in seen else "is not a file of the book"
            files.warn(f"{child} inherits from {path}, which {cause}, and was not read")
            break
        seen.add(path)
        settings = {**as_map(read_yaml(files, path)), **settings}
    return settings


def _include_bases(files: BookFiles, marker: str, settings: dict[str, Any]) -> list[str]:
    """Each `base_path` of an extension, and then the folder where MkDocs is run. A file stands for its folder."""
    home, extensions = posixpath.dirname(marker), settings.get("markdown_extensions")
    groups = extensions if isinstance(extensions, list) else [extensions]
    given = (as_map(options).get("base_path") for group in groups for options in as_map(group).values())
    names = (name for value in given for name in (value if isinstance(value, list) else [value]))
    bases = (joined(home, name) for name in islice(names, _MOST_BASES) if isinstance(name, str))
    return [*(posixpath.dirname(base) if files.has(base) else base for base in bases), home]


def _as_mkdocs_sorts(path: str) -> list[tuple[int, str]]:
    """In each folder the index, then the files, then the folders."""
    *folders, name = path.split("/")
    return [*((2, folder) for folder in folders), (int(not is_index(name)), name)]


def _is_excluded(path: str, folder: str, settings: dict[str, Any]) -> bool:
    """The patterns are those of a `.gitignore`."""
    lists = (settings.get(key) for key in ("exclude_docs", "draft_docs"))
    verdict = False
    for line in ["/templates/", *(line for text in lists if isinstance(text, str) for line in text.split("\n"))]:
        pattern = line.partition(" #")[0].strip().removeprefix("!").rstrip("/")
        whole = joined(folder, pattern.lstrip("/") if "/" in pattern else f"**/{pattern}")
        if pattern and (matches(whole, path) or matches(f"{whole}/**", path)):
            verdict = not line.strip().startswith("!")
    return verdict


class _Navigation:
    def __init__(self, files: BookFiles, path: str, folder: str, pages: list[str]) -> None:
        self._files, self._path, self._folder, self._pages = files, path, folder, pages
        self.has_rest = False

    def listed(self, items: list[Any], depth: int) -> list[Node]:
        self._files.require_depth(depth, self._path)
        nodes = []
        for item in items:
            if isinstance(item, str) and re.fullmatch(r"\.\.\.(?: *\|.*)?", item):
                self._files.warn(
                    f"{self._path} leaves pages to a plugin (`...`), so they come last, in a guessed order"
                )
                self.has_rest = True
                continue
            # The oldest form is a list of the page, its section and its title.
            item = {item[-1]: item[0]} if isinstance(item, list) and item and isinstance(item[-1], str) else item
            for title, target in item.items() if isinstance(item, dict) else [(None, item)]:
                self._files.spend(0)
                nodes.append(self._node(as_text(title), target, depth))
        return nodes

    def _node(self, title: str | None, target: Any, depth: int) -> Node:
        if not isinstance(target, str):
            return _section(title, self.listed(as_list(target), depth + 1))
        name = target.strip().replace("\\", "/")
        if not name or is_address(name):
            return Node(name or None, title, listed_in=self._path)
        path = joined(self._folder, name.lstrip("/"))
        path = path if self._files.has(path) else unquote(path.partition("#")[0])
        if name.startswith("/") and not self._files.has(path) and not path.lower().endswith(MARKDOWN):
            self._files.warn(f"{self._path} links to {name}, elsewhere on its site, which was not fetched")
            return Node()
        if self._files.has_folder(path):
            self._files.warn(f"{self._path} lists the folder {path}, so the order inside it is a guess")
            if self._files.has(summary := joined(path, "SUMMARY.md")):
                return _section(title, summary_nodes(self._files, summary))
            return _section(title, guessed_nodes([p for p in self._pages if p.startswith(f"{path}/")], path))
        return Node(path, title, listed_in=self._path, is_matched="#" in name)


def _section(title: str | None, children: list[Node]) -> Node:
    """A section that opens with an untitled index page is that page."""
    first = children[0] if children else None
    if first and first.path and is_index(first.path) and not first.title and not first.children:
        return Node(first.path, title, children[1:], listed_in=first.listed_in)
    return Node(None, title, children)
