"""Sphinx: the root document, and the toctrees that lead on from it. `conf.py` is never run."""

import posixpath
import re

from litgit.books.files import BookFiles, is_address, joined, matches, named
from litgit.books.model import BookError, Node, Outline, Toctree, as_part
from litgit.books.settings import as_list, as_map, as_text, authors_of, read_assignments, year_of

_SUFFIXES = (".rst", ".md", ".ipynb")
_GENERATED = ("self", "genindex", "modindex", "py-modindex", "search")
_TITLED = re.compile(r"([^<]*[^<\s])\s*<([^<>]+)>|(.+\S)\s+<([^<>]+)>")


def sphinx_outline(files: BookFiles, marker: str) -> Outline:
    """`marker` is `conf.py`, or a root document that has none beside it."""
    has_settings = marker.endswith(".py")
    settings = read_assignments(files, marker) if has_settings else {}
    stated = settings.get("source_suffix")
    own = [s for s in (list(stated) if isinstance(stated, dict) else as_list(stated)) if isinstance(s, str) and s]
    suffixes = tuple(dict.fromkeys([*own, *_SUFFIXES]))
    key = next((key for key in ("root_doc", "master_doc") if key in settings), None)
    name = as_text(settings[key]) if key else None
    if key and not name:
        files.warn(f"{marker} computes {key}, and is never run, so the usual root document was assumed")
    folder, root = _root(files, posixpath.dirname(marker), [name] if name else ["index", "contents"], suffixes)
    excluded = [joined(folder, p) for p in as_list(settings.get("exclude_patterns")) if isinstance(p, str)]
    documents = Documents(files, folder, suffixes, excluded)
    as_markdown = [suffix for suffix, parser in as_map(stated).items() if parser in ("markdown", "myst", "myst-nb")]
    return Outline(
        kind="sphinx",
        nodes=[Node(root, listed_in=marker)],
        declared_in=root,
        folder=folder,
        pages=files.under(folder, suffixes),
        title=as_text(settings.get("project")),
        authors=authors_of(settings.get("author")),
        year=year_of(settings.get("copyright") or settings.get("project_copyright")),
        rst_suffixes=tuple(s for s in suffixes if s not in (".md", ".markdown", ".ipynb", *as_markdown)),
        follow=documents.listed_by,
    )


def _root(files: BookFiles, beside: str, names: list[str], suffixes: tuple[str, ...]) -> tuple[str, str]:
    """`sphinx-build -c` lets the sources lie elsewhere than the settings."""
    for folder in (beside, joined(beside, "source"), joined(beside, "src"), posixpath.dirname(beside)):
        for path in (joined(folder, name + suffix) for name in names for suffix in suffixes):
            if files.has(path):
                return folder, path
    raise BookError(f"its root document, {joined(beside, names[0])}, is missing or lies outside the book")


class Documents:
    """Pages by the names that Sphinx and Jupyter Book give them, which may lack the ending."""

    def __init__(self, files: BookFiles, folder: str, suffixes: tuple[str, ...], excluded: list[str]) -> None:
        self._files, self._folder, self._suffixes = files, folder, suffixes
        patterns = [form for pattern in excluded for form in (pattern, f"{pattern}/**")]
        self._pages = [path for path in files.under(folder, suffixes) if not any(matches(p, path) for p in patterns)]

    def path_of(self, name: str) -> str:
        """The name itself where no file has it."""
        forms = [name] * name.lower().endswith(self._suffixes) + [name + suffix for suffix in self._suffixes]
        return next(filter(self._files.has, forms), name)

    def matching(self, pattern: str, listed_in: str) -> list[str]:
        """In natural order, with one file for each document."""
        self._files.spend(0)
        names = {posixpath.splitext(path)[0]: None for path in self._pages}
        found = [self.path_of(name) for name in names if matches(pattern, name)]
        found = found or [path for path in self._pages if matches(pattern, path)]
        if not found:
            self._files.warn(f"{listed_in} has the pattern {pattern}, which matches no page")
        return found

    def listed_by(self, page: str, toctrees: list[Toctree]) -> list[Node]:
        nodes = []
        for toctree in toctrees:
            listed = [node for entry in toctree.entries for node in self._nodes(page, entry, "glob" in toctree.options)]
            named_outright = {node.path for node in listed if not node.is_matched}
            first_places = {node.path: node for node in reversed(listed)}
            # Before `:reversed:` turns them round, or a pattern would take the place of a page named ahead of it.
            listed = [
                n for n in listed if not (n.is_matched and n.path in named_outright and first_places[n.path] is not n)
            ]
            nodes += as_part(toctree.options.get("caption"), listed[::-1] if "reversed" in toctree.options else listed)
        return nodes

    def _nodes(self, page: str, entry: str, has_patterns: bool) -> list[Node]:
        titled = _TITLED.fullmatch(entry[:1000])
        title, name = (titled[1] or titled[3], titled[2] or titled[4]) if titled else (None, entry)
        if is_address(name):
            return [Node(name, title, listed_in=page)]
        path = named(name, page, self._folder)
        if has_patterns and not titled and re.search(r"[*?\[]", name):
            # Sphinx sorts the names as plain strings.
            found = sorted(self.matching(path, page), key=lambda path: posixpath.splitext(path)[0])
            return [Node(match, listed_in=page, is_matched=True) for match in found if match != page]
        path = self.path_of(path)
        if name == "self" or (name.lstrip("/") in _GENERATED and not self._files.has(path)):
            return []
        return [Node(path, title, listed_in=page)]
