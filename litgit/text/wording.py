"""Putting values into messages. Every command loads this, so it imports nothing of litgit's."""

import re
from collections.abc import Sequence

# Bidirectional overrides make a line show other words than it holds.
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 source`, `2 sources`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def some_of(names: Sequence[str], most: int = 3) -> str:
    """The first few names, and how many were left out."""
    shown = ", ".join(names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def clauses(*parts: str | None) -> str:
    """Those that say something, with semicolons between them."""
    return "; ".join(filter(None, parts))


def page_ranges(pages: Sequence[int]) -> str:
    """`page 3`, or `pages 1-3, 7`."""
    runs: list[list[int]] = []
    for page in sorted(set(pages)):
        if runs and page == runs[-1][1] + 1:
            runs[-1][1] = page
        else:
            runs.append([page, page])
    listed = some_of([str(first) if first == last else f"{first}-{last}" for first, last in runs], 8)
    return f"{'page' if len(pages) == 1 else 'pages'} {listed}"


def printable(text: str) -> str:
    """The text on one line, with escapes such as `\\n` in place of what a terminal would act on."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def encodable(text: str) -> str:
    """With `?` for each lone surrogate, which JSON and file names can hold and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def shorten(text: str, width: int) -> str:
    """At most `width` characters, ending in an ellipsis where some were cut."""
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"
