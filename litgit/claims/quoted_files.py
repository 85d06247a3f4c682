"""Which files of a corpus hold quotes. The hook asks this at every commit, so it imports next to nothing."""

from litgit.corpus.layout import SOURCES, source_of


def is_markdown(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown", ".qmd"))


def holds_quotes(path: str) -> bool:
    """A finding or a card."""
    return path == f"{SOURCES}/{source_of(path)}/card.md" or (path.startswith("findings/") and is_markdown(path))
