"""`index/TRAPS.md`: what would mislead the next reader of a source."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from litgit.corpus.catalog import Catalog, living
from litgit.corpus.references import find_references
from litgit.corpus.snapshot import Snapshot
from litgit.corpus.templates import INDEX_FILES, TRAPS
from litgit.knowledge.files import read_writing, without_comments
from litgit.text.cleaning import clean_line

BULLET = re.compile(r"(\s*)(?:[-*+•]|\d+[.)])\s+")
_HEADING = re.compile(r"#{1,6}\s+")


@dataclass
class Trap:
    """A bullet with all that is indented under it, a paragraph, or a table's row."""

    lines: list[int]  # its heading's too, since that may be what names the source
    text: str


def traps_by_source(snapshot: Snapshot, catalog: Catalog) -> dict[str, list[str]]:
    """The traps that name each source, by its id, key or an alias. Each is one line of text."""
    written = without_comments(read_writing(snapshot, TRAPS))
    traps = read_traps(written)
    if not traps:
        return {}
    named = defaultdict(list)
    # A paragraph that starts with a name is about that source, as a bullet is.
    starts = {line for trap in traps for line in trap.lines[:2]}
    listed = (_as_bullet(line) if at in starts else line for at, line in enumerate(written.split("\n"), 1))
    held = _Held(snapshot, "\n".join(listed).replace("\r", " "))
    for reference in find_references(held, catalog, {entry.id for entry in living(catalog)}):
        named[reference.line].append(reference.source)
    found = defaultdict(list)
    for trap in traps:
        for source in dict.fromkeys(source for line in trap.lines for source in named[line]):
            found[source].append(trap.text)
    return dict(found)


def read_traps(markdown: str) -> list[Trap]:
    """All but the template's own words."""
    traps: list[Trap] = []
    heading: list[int] = []
    depth, after_gap = None, False  # how far the open trap's bullet is indented; -1 for a paragraph
    template = INDEX_FILES[TRAPS].split("\n")
    for number, line in enumerate(without_comments(markdown).expandtabs(4).split("\n"), 1):
        if not line.strip() or line.strip() in template:
            after_gap = True
            continue
        bullet, indent = BULLET.match(line), len(line) - len(line.lstrip())
        words = clean_line(line[bullet.end() :] if bullet else line)
        if _HEADING.match(line):
            heading, depth = [number], None
        elif depth is not None and (indent > depth >= 0 or not (bullet or after_gap or words.startswith("|"))):
            traps[-1].lines.append(number)
            traps[-1].text += f" {words}"
        else:
            traps.append(Trap([number, *heading], words))
            depth = indent if bullet else -1
        after_gap = False
    return traps


def _as_bullet(line: str) -> str:
    """A line of prose only if its first word is a label: `tides: ...`, but not `tides are ...`."""
    if marker := BULLET.match(line) or _HEADING.match(line):
        return f"- {line[marker.end() :]}"
    return f"- {line}" if re.match(r"\S+(?::| [-–—])\s", line) else line


class _Held(Snapshot):
    """This one file, so that no other is searched for names."""

    def __init__(self, snapshot: Snapshot, text: str) -> None:
        super().__init__(snapshot.corpus)
        self._content = text.encode()

    def paths(self) -> list[str]:
        return [TRAPS]

    def source_folders(self) -> list[str]:
        return []

    def stamp(self, path: str) -> str | None:
        return "held" if path == TRAPS else None

    def is_link(self, path: str) -> bool:
        return False

    def read_each(self, paths: Sequence[str]) -> Iterator[bytes | OSError]:
        return (self._content for _ in paths)
