"""A folder that declares no order."""

import posixpath
import re

from litgit.books.files import PAGES, BookFiles, is_index, joined, natural
from litgit.books.model import BookError, Node, Outline

DOCUMENTS = (".html", ".htm", ".xhtml", ".pdf", ".djvu", ".docx", ".rtf", ".epub", ".txt", ".adoc", ".asciidoc")
_HOUSEKEEPING = re.compile(
    r"(licen[cs]e|copying|contributing|code.of.conduct|changelog|requirements.*|cmakelists|robots)\.\w+", re.IGNORECASE
)


def folder_outline(files: BookFiles) -> Outline:
    everything = files.under("", (*PAGES, *DOCUMENTS))
    wanted = [path for path in everything if not _HOUSEKEEPING.fullmatch(path)]
    written = [path for path in wanted if path.lower().endswith(PAGES)]
    # Beside pages of Markdown, a PDF is a figure or the book as built. Beside PDFs, a README is only a README.
    pages = written if any(not is_index(path) for path in written) else wanted
    if not pages:
        raise BookError("holds no table of contents, and no page that litgit reads")
    files.warn("No table of contents was found, so the order is a guess from the files' names")
    return Outline(kind="folder", nodes=_unwrapped(guessed_nodes(pages, "")), declared_in=None, pages=everything)


def guessed_nodes(pages: list[str], folder: str, *, keep_order: bool = False) -> list[Node]:
    """Each folder is a section, and its index page comes first."""
    top = Node()
    sections = {folder: top}

    def section(path: str) -> Node:
        if path not in sections:
            sections[path] = Node(None, title_from_name(path))
            section(posixpath.dirname(path)).children.append(sections[path])
        return sections[path]

    for page in pages if keep_order else sorted(pages, key=_index_first):
        parent = section(posixpath.dirname(page))
        if is_index(page) and parent is not top and parent.path is None:
            parent.path, parent.title = page, None
        else:
            parent.children.append(Node(page))
    return top.children


def _unwrapped(nodes: list[Node]) -> list[Node]:
    """A lone folder beside the README, such as `chapters/`, is no chapter: what it holds are."""
    others = [node for node in nodes if node.children or not is_index(node.path or "")]
    if len(others) != 1 or not others[0].children:
        return nodes
    own_page = [Node(others[0].path)] if others[0].path else []
    return [*nodes[:-1], *own_page, *_unwrapped(others[0].children)]


def _index_first(path: str) -> tuple[list[list[tuple[int, str]]], str]:
    return natural(joined(posixpath.dirname(path), "x"))[0][:-1] if is_index(path) else natural(path)[0], path


def title_from_name(path: str) -> str:
    path = posixpath.dirname(path) if is_index(path) and "/" in path else path
    name = posixpath.basename(path.rstrip("/"))
    stem = name.rpartition(".")[0] if name.lower().endswith((*PAGES, *DOCUMENTS)) else name
    words = " ".join(re.split(r"[-_\s]+", stem)).strip() or "Untitled"
    return words[0].upper() + words[1:]
