"""Small pieces of English for messages."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 source`, `2 sources`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def some_of(names: Sequence[str], most: int = 3) -> str:
    """The first few names, and how many were left out."""
    shown = ", ".join(names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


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
