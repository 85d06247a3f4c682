"""`index/TRAPS.md`: what would mislead the next reader of a source."""

import re
from collections import defaultdict
from dataclasses import dataclass

from litgit.corpus.catalog import Catalog
from litgit.corpus.layout import TRAPS
from litgit.corpus.snapshot import Snapshot
from litgit.corpus.templates import INDEX_FILES
from litgit.knowledge.files import read_writing, without_comments
from litgit.knowledge.named_sources import references_in
from litgit.text.cleaning import clean_line

_BULLET = re.compile(r"(\s*)(?:[-*+•]|\d+[.)])\s+")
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
    for reference in references_in(snapshot.corpus, catalog, {TRAPS: "\n".join(listed)}):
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
        bullet, indent = _BULLET.match(line), len(line) - len(line.lstrip())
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
    if marker := _BULLET.match(line) or _HEADING.match(line):
        return f"- {line[marker.end() :]}"
    return f"- {line}" if re.match(r"\S+(?::| [-–—])\s", line) else line
