"""mdBook: `SUMMARY.md`, which GitBook has too, and `book.toml`."""

import posixpath
import re
import tomllib
from typing import Any
from urllib.parse import unquote

from litgit.books.files import MARKDOWN, BookFiles, is_address, joined, named
from litgit.books.model import BookError, Node, Outline
from litgit.books.settings import as_map, as_text, authors_of

_LINK = r"\[(?P<title>(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*)\]\((?P<target><[^<>]*>|(?:[^()]|\([^()]*\))*)\)"
_ITEM = re.compile(rf"(?P<indent> *)(?P<bullet>(?:[-*+]|\d+[.)]) +)?(?:[*_]{{0,2}}{_LINK}.*|(?P<words>\w.*))")
_HEADING = re.compile(r" {0,3}#+ +(\S.*)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def mdbook_outline(files: BookFiles, marker: str) -> Outline:
    """`marker` is `book.toml`, or a `SUMMARY.md` that has none."""
    book, summary = {}, marker
    if marker.endswith(".toml"):
        book = _settings(files, marker)
        summary = joined(posixpath.dirname(marker), f"{as_text(book.get('src')) or 'src'}/SUMMARY.md")
    folder = posixpath.dirname(summary)
    nodes = summary_nodes(files, summary)
    # GitBook opens with the README, listed or not.
    if summary == marker and files.has(readme := joined(folder, "README.md")) and not _lists(nodes, readme):
        nodes.insert(0, Node(readme, listed_in=summary))
    return Outline(
        kind="mdbook",
        nodes=nodes,
        declared_in=summary,
        folder=folder,
        pages=[path for path in files.under(folder, MARKDOWN) if path != summary],
        title=as_text(book.get("title")),
        authors=authors_of(book.get("authors") or book.get("author")),
    )


def _settings(files: BookFiles, path: str) -> dict[str, Any]:
    try:
        settings = tomllib.loads(files.require(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BookError(f"{path} is not valid TOML: {error}") from None
    return as_map(settings.get("book")) or settings


def _lists(nodes: list[Node], path: str) -> bool:
    return any(node.path == path or _lists(node.children, path) for node in nodes)


def summary_nodes(files: BookFiles, summary: str) -> list[Node]:
    top: list[Node] = []
    above: list[tuple[int, Node]] = []
    part, is_first = None, True
    for line in _COMMENT.sub("", files.require(summary)).expandtabs(4).replace("\xa0", " ").split("\n"):
        if heading := _HEADING.fullmatch(line):
            # The first is the summary's own title.
            part, is_first, above = None if is_first else heading[1].rstrip("# "), False, []
        elif (item := _ITEM.fullmatch(line[:2000])) and (item["bullet"] or not item["words"]):
            indent = len(item["indent"])
            # One space more is a slip of the hand: Markdown needs two to nest a list.
            above = [(at, node) for at, node in above if at + 1 < indent]
            node = _node(files, item, summary)
            node.part, part, is_first = part, None, False
            (above[-1][1].children if above else top).append(node)
            above += [(indent, node)] if item["bullet"] else []
            files.require_depth(len(above), summary)
        elif "](" in line:
            files.warn(f"{summary} has a line that is no entry, and was left out: {line.strip()}")
    return top


def _node(files: BookFiles, item: re.Match[str], summary: str) -> Node:
    title = as_text(re.sub(r"\\(?=\W)", "", item["words"] or item["title"]))
    target = _without_title((item["target"] or "").strip()).strip("<>")
    if is_address(target):
        return Node(target, title, listed_in=summary)
    name, _, anchor = target.partition("#")
    path = named(unquote(name), summary, posixpath.dirname(summary)) if name else None
    if path is not None and files.has_folder(path):
        path = next(filter(files.has, (joined(path, index) for index in ("README.md", "index.md"))), path)
    return Node(path, title, listed_in=summary, is_matched=bool(anchor))


def _without_title(target: str) -> str:
    title = re.search(r"""\s["'].""", target) if target.endswith(("'", '"')) else None
    return target[: title.start()].rstrip() if title else target
