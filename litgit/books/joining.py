"""Following a table of contents, and joining the pages that it reaches."""

import tempfile
from pathlib import Path

from litgit.books.files import PAGES, BookFiles, UnreadableError, is_address, is_index, too_long
from litgit.books.folders import DOCUMENTS, title_from_name
from litgit.books.including import shown
from litgit.books.levels import placed
from litgit.books.model import Assembled, BookError, ContentsLine, Node, Outline, Page
from litgit.books.pages import convert_pages, read_page
from litgit.convert.finishing import finish_text
from litgit.convert.plain import read_plain
from litgit.corpus.settings import Limits
from litgit.text.cleaning import clean_line, with_lf_only
from litgit.text.wording import counted, some_of

_Above = tuple[Path, ...]


def join_book(files: BookFiles, outline: Outline, origin: str) -> Assembled:
    walk = _Walk(files, outline)
    walk.follow(outline.nodes)
    if not any(entry.path for entry in walk.order):
        cause = f": {files.warnings[-1]}" if files.warnings else ""
        raise BookError(f"{outline.declared_in or 'the folder'} leads to no page that can be read{cause}")
    if walk.addresses:
        links = some_of(list(dict.fromkeys(walk.addresses)))
        files.warn(f"Links to other sites in the table of contents were not fetched: {links}")
    if walk.generated:
        pages = f"{counted(len(walk.generated), 'page')}: {some_of(walk.generated)}"
        files.warn(f"What a build would make from code, such as an API's reference, is not in the text of {pages}")
    reached = {*(entry.path for entry in walk.order), *walk.missing, *walk.repeated, *files.included}
    has_front_page = bool(outline.follow) or is_index(walk.order[0].path)
    if files.was_led_above:
        files.warn("Only files inside the folder that is given are read. For those above it, give the project's folder")
    markdown, text = finished(walk.texts, files.limits)
    return Assembled(
        text=text,
        markdown=markdown,
        title=outline.title or (has_front_page and walk.first_title) or title_from_name(origin),
        is_title_stated=bool(outline.title),
        authors=outline.authors,
        year=outline.year,
        origin=origin,
        kind=outline.kind,
        order=walk.order,
        unreached=[path for path in outline.pages if path not in reached],
        warnings=files.warnings,
        missing=list(dict.fromkeys(walk.missing)),
        declared_in=outline.declared_in,
    )


def finished(pages: list[str], limits: Limits) -> tuple[str, str]:
    """The pages as one Markdown file, and the text that importing that file gives."""
    content = "\n".join(pages).encode(errors="replace")
    if len(content) > limits.text_bytes:
        raise too_long(limits)
    with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
        file = Path(scratch, "book.md")
        file.write_bytes(content)
        return content.decode(), finish_text(read_plain(file, "markdown").text, {}).text


class _Walk:
    def __init__(self, files: BookFiles, outline: Outline) -> None:
        self._files, self._outline = files, outline
        self._seen: set[Path] = set()
        self._converted = self._convert_documents()
        self._part: str | None = None
        self._size = 0
        self.order: list[ContentsLine] = []
        self.texts: list[str] = []
        self.missing: list[str] = []
        self.repeated: list[str] = []
        self.addresses: list[str] = []
        self.generated: list[str] = []
        self.first_title = ""

    def follow(self, nodes: list[Node]) -> None:
        waiting: list[tuple[Node, int, _Above]] = [(node, 1, ()) for node in reversed(nodes)]
        while waiting:
            node, depth, above = waiting.pop()
            self._files.require_depth(max(depth, len(above)), "the table of contents")
            self._part = node.part if node.part and depth == 1 else self._part
            file, page = self._open(node, above)
            children = node.children
            if page and node.path and self._outline.follow:
                children = self._outline.follow(node.path, page.toctrees)
            # What Sphinx's root lists are the chapters.
            lists_chapters = bool(self._outline.follow) and not above
            if page or (children and (node.title or node.path)):
                self._add(node, page, depth)
                depth += not lists_chapters
            elif not node.path and node.title:
                self._files.warn(f"The table of contents has no page for {node.title!r}")
            waiting += [(child, depth, (*above, file) if file else above) for child in reversed(children)]

    def _open(self, node: Node, above: _Above) -> tuple[Path | None, Page | None]:
        path, files = node.path, self._files
        if not path or is_address(path):
            self.addresses += [shown(path)] if path else []
            return None, None
        listed = f"{node.listed_in} lists {path}, which" if node.listed_in else path
        try:
            file = files.locate(path)
            if file not in self._seen:
                page = self._read(path, file)
                self._seen.add(file)
                return file, page
        except UnreadableError as error:
            files.warn(f"{listed} {error}; it was left out")
            self.missing.append(path)
            return None, None
        self.repeated.append(path)
        if not node.is_matched:
            cause = "leads back to it (a cycle)" if file in above else "comes earlier in the book"
            files.warn(f"{listed} {cause}; it is read once")
        return None, None

    def _read(self, path: str, file: Path) -> Page:
        if not self._is_document(path):
            page, is_generated = read_page(self._files, self._outline, path)
            self.generated += [path] if is_generated else []
            return page
        result = self._converted.get(path) or convert_pages([(file, path)], self._files.limits)[0]
        if isinstance(result, str):
            raise UnreadableError(result)
        for warning in result[1]:
            self._files.warn(f"{path} {warning}")
        return result[0]

    def _is_document(self, path: str) -> bool:
        return not path.lower().endswith((*PAGES, *self._outline.rst_suffixes)) and path.lower().endswith(DOCUMENTS)

    def _convert_documents(self) -> dict[str, tuple[Page, list[str]] | str]:
        """In one batch, since a converter takes long to start."""
        found, waiting = {}, list(self._outline.nodes)
        while waiting:
            node = waiting.pop()
            waiting += node.children
            try:
                if node.path and self._is_document(node.path) and not is_address(node.path):
                    found[node.path] = self._files.locate(node.path)
            except UnreadableError:
                continue
        jobs = [(file, path) for path, file in found.items()]
        return dict(zip(found, convert_pages(jobs, self._files.limits), strict=True)) if jobs else {}

    def _add(self, node: Node, page: Page | None, depth: int) -> None:
        fallback = (page.title if page else None) or node.title or title_from_name(node.path or "")
        text, title = placed(with_lf_only(page.markdown) if page else "", depth, fallback, self._part)
        if not self.order and title != title_from_name(node.path or ""):
            self.first_title = title
        self.order.append(
            ContentsLine((node.path or "") if page else "", depth, clean_line(node.title or title), self._part)
        )
        self.texts.append(text)
        self._part, self._size = None, self._size + len(text)
        if self._size > self._files.limits.text_bytes:
            raise too_long(self._files.limits)
        if len(self.order) > self._files.limits.pages:
            raise BookError(f"has more than {self._files.limits.pages:,} pages (limits.pages in litgit.json)")
