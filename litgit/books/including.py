"""What one page takes in from other files of the book."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence

from litgit.books.files import BookFiles, UnreadableError, is_address, named
from litgit.books.levels import fenced
from litgit.books.model import Toctree

_DEEPEST_INCLUDE = 30
_NAMING_A_PAGE = ("id", "p", "page", "page_id", "ch", "chapter", "section", "title", "lang")


class PageReading:
    """The state of reading one page."""

    def __init__(self, files: BookFiles, page: str, folder: str, bases: Sequence[str] = ()) -> None:
        self.files, self.page, self.folder, self.bases = files, page, folder, bases
        self.toctrees: list[Toctree] = []
        self.is_generated = False  # some of it is made from code when the book is built
        self.styles: list[tuple[str, bool]] = []  # of reStructuredText's headings, in the order of their rank
        self.substitutions: dict[str, str] = {}
        self._open = [page]

    @property
    def current(self) -> str:
        return self._open[-1]

    def path_of(self, name: str) -> str:
        """Sphinx starts at the page, also in a file that the page includes; docutils starts at that file."""
        forms = [named(name, start, self.folder) for start in (self.page, self.current)]
        return name if is_address(name) else next(filter(self.files.has, forms), forms[0])

    def include(self, path: str, use: Callable[[str], list[str]], *, is_literal: bool = False) -> list[str]:
        """What `use` makes of the file's text; or nothing, with a warning."""
        try:
            if is_address(path):
                raise UnreadableError("is an address")
            if path in self._open and not is_literal:
                raise UnreadableError("leads back to it (a cycle)")
            if len(self._open) > min(_DEEPEST_INCLUDE, self.files.limits.nesting):
                raise UnreadableError("is nested too deeply")
            text = self.files.read(path)
            self._open.append(path)
            try:
                lines = use(text.removesuffix("\n"))
            finally:
                self._open.pop()
        except UnreadableError as error:
            self.files.warn(f"{self.current} includes {shown(path)}, which {error}; it was left out")
            return []
        self.files.included.add(path)
        self.files.spend(sum(map(len, lines)) + len(lines))
        return lines

    def literal(self, name: str, options: Mapping[str, str]) -> list[str]:
        return self.code(self.path_of(name), options)

    def code(self, path: str, options: Mapping[str, str]) -> list[str]:
        def as_code(text: str) -> list[str]:
            language = options.get("language") or options.get("code") or ""
            return fenced(textwrap.dedent("\n".join(_chosen_lines(text, options))).split("\n"), language)

        return self.include(path, as_code, is_literal=True)


def shown(path: str) -> str:
    """An address without its credentials. Any part of a query may be one, unless it plainly names a page."""
    if not is_address(path):
        return path
    address, _, query = re.sub(r"(?<=//)[^/]*@", "", path).partition("?")
    kept = "&".join(pair for pair in query.split("&") if pair.partition("=")[0].lower() in _NAMING_A_PAGE)
    return f"{address}?{kept}" if kept else address


def excerpt(text: str, options: Mapping[str, str]) -> str:
    """The piece that the options of `include` choose."""
    first, last = (_number(options.get(key, "")) for key in ("start-line", "end-line"))
    text = "\n".join(text.split("\n")[first:last])
    for key in ("start-after", "end-before"):
        if sign := options.get(key):
            before, found, after = text.partition(sign)
            if not found:
                raise UnreadableError(f"lacks the words of :{key}:")
            text = after if key == "start-after" else before
    return text


def _chosen_lines(text: str, options: Mapping[str, str]) -> list[str]:
    lines = text.split("\n")[_number(options.get("start-line", "")) : _number(options.get("end-line", ""))]
    if name := options.get("pyobject"):
        lines = _python_object(text, name)
    for key, shift in (("start-after", 1), ("start-at", 0), ("end-before", 0), ("end-at", 1)):
        if sign := options.get(key):
            at = next((at for at, line in enumerate(lines) if sign in line), None)
            if at is None:
                raise UnreadableError(f"lacks the words of :{key}:")
            lines = lines[at + shift :] if key.startswith("start") else lines[: at + shift]
    spans = [span.partition("-") for span in options.get("lines", "").split(",") if span.strip()][:100]
    chosen = (lines[max(_number(a) or 1, 1) - 1 : _number(b if dash else a)] for a, dash, b in spans)
    return [line for span in chosen for line in span] if spans else lines


def _python_object(text: str, name: str) -> list[str]:
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise UnreadableError("is not valid Python 3") from None
    for step in name.split("."):
        defined = (one for one in body if isinstance(one, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef))
        if (found := next((one for one in defined if one.name == step), None)) is None:
            raise UnreadableError(f"does not define {name}")
        body, start, end = found.body, min(one.lineno for one in [found, *found.decorator_list]), found.end_lineno
    return text.split("\n")[start - 1 : end]


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"\s*-?[0-9]{1,9}\s*", word) else None
