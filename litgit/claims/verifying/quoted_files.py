"""Which files of a corpus hold quotes. The hook asks this at every commit, so it imports next to nothing."""

import re

from litgit.corpus.layout import SOURCES, TRAPS, source_of


def is_markdown(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown", ".qmd"))


def holds_quotes(path: str) -> bool:
    """A finding or a card."""
    return path == f"{SOURCES}/{source_of(path)}/card.md" or (path.startswith("findings/") and is_markdown(path))


def may_quote(path: str) -> bool:
    """Also a route or the traps, in which only a quotation with a location counts."""
    is_route = path.endswith("/route.md") and path == f"{SOURCES}/{source_of(path)}/route.md"
    return is_route or path == TRAPS or holds_quotes(path)


def has_quotes(path: str, content: bytes) -> bool:
    """Spares most routes a closer look. The NUL is that of UTF-16."""
    return holds_quotes(path) or (may_quote(path) and re.search(rb"L\0?\d", content) is not None)
