"""The few pieces of Markdown that the generated pages are made of."""

import re
from collections.abc import Iterable, Sequence

_CODE_OR_MARKUP = re.compile(r"(`[^`]*`)|([<*\[$]|(?<!\w)_)")


def page(blocks: Iterable[str]) -> str:
    return "\n\n".join(block for block in blocks if block) + "\n"


def prose(text: str) -> str:
    """On one line, and with nothing but its code spans taken for markup."""
    return _CODE_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[2]}", " ".join(text.split()))


def codes(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def fenced(language: str, lines: Iterable[str]) -> str:
    return "\n".join([f"```{language}", *lines, "```"])


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def link_to_heading(heading: str, label: str | None = None) -> str:
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{label or heading}](#{anchor})"
