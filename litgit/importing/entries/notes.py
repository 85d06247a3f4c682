"""Imported notes in a source's `notes.md`. Each stands between two comments, and all around them is the user's."""

import re
from collections.abc import Mapping, Sequence

from litgit.bibliography.entry import Note

_END = "<!-- /imported note -->"
_BLOCK = re.compile(
    rf"^<!-- imported note ([\w-]+) -->\n((?:(?!<!-- imported note ).*\n)*?){_END}[^\S\n]*(?:\n\n?|\Z)", re.MULTILINE
)


def imported_notes(text: str) -> dict[str, str]:
    return {block[1]: block[2].strip() for block in _BLOCK.finditer(text)}


def with_notes(text: str, changes: Mapping[str, str | None], upstream: Sequence[Note]) -> str:
    """The file with these notes rewritten, added or taken out. A new one follows the one before it upstream."""
    held = imported_notes(text)
    after: dict[str | None, str] = {}
    previous = None
    for note in upstream:
        if note.key in held:
            previous = note.key
        elif markdown := changes.get(note.key):
            after[previous] = after.get(previous, "") + _block(note.key, markdown)

    def rewritten(block: re.Match[str]) -> str:
        key, markdown = block[1], changes.get(block[1])
        own = block[0].rstrip("\n") + "\n\n" if key not in changes else _block(key, markdown) if markdown else ""
        return after.pop(None, "") + own + after.pop(key, "")

    kept = _BLOCK.sub(rewritten, text).rstrip("\n")
    return "\n\n".join(filter(None, [kept, after.get(None, "").rstrip("\n")])) + "\n"


def _block(key: str, markdown: str) -> str:
    return f"<!-- imported note {key} -->\n{markdown}\n{_END}\n\n"
