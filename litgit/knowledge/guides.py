"""`route.md` and `card.md`: what has been written about a source, to guide the next search to it."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from litgit.corpus.layout import SOURCES
from litgit.corpus.snapshot import Snapshot
from litgit.corpus.templates import CARD, DRAFT_HEADINGS, DRAFT_NOTICE, ROUTE
from litgit.knowledge.files import label, readable, unescaped, without_comments

Kind = Literal["route", "card"]
KINDS: tuple[Kind, ...] = ("route", "card")

# A rule at the top of a page of prose starts no front matter, so a key must follow it.
_OPENING = re.compile(r"\s*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*+[ \t]*(?:[\"']?[\w-]+[\"']?[ \t]*:|\{|---))")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$\n?", re.MULTILINE)
_IS_DRAFT = re.compile(r"^draft[ \t]*:[ \t]*[\"']?(?:true|yes)\b", re.MULTILINE | re.IGNORECASE)
_HEADINGS = {"route", "card", *map(label, (*DRAFT_HEADINGS, *re.findall(r"(?m)^#+ (.*)", ROUTE + CARD)))}
_MERGED = re.compile(r"^## Merged from another record .*\n+(?:```yaml\n(?:[^`\n]*\n)*+```)?", re.MULTILINE)
_MARKS = re.compile(r"(?:#{1,6}|>)(?:\s+|$)")


class Guide(NamedTuple):
    kind: Kind
    path: str
    is_draft: bool
    text: str  # without front matter, comments or the template's own words


class Parts(NamedTuple):
    front: str | None  # None without front matter
    front_line: int
    body: str  # with a blank line for each of the front matter's, so that lines keep their numbers
    is_unclosed: bool = False


def guide_path(source_id: str, kind: Kind) -> str:
    return f"{SOURCES}/{source_id}/{kind}.md"


def load_guides(snapshot: Snapshot, ids: Iterable[str]) -> dict[str, list[Guide]]:
    """For each source that has any: its route, then its card. A template in which nothing is written is none."""
    owners = {guide_path(source, kind): (source, kind) for source in ids for kind in KINDS}
    guides: dict[str, list[Guide]] = {}
    for path, written in readable(snapshot, list(owners)):
        source, kind = owners[path]
        if (guide := parse_guide(kind, path, written)).text:
            guides.setdefault(source, []).append(guide)
    return guides


def parse_guide(kind: Kind, path: str, written: str) -> Guide:
    parts = split_front_matter(written)
    lines = (_own_words(line.strip()) for line in _MERGED.sub("", without_comments(parts.body)).split("\n"))
    return Guide(kind, path, bool(_IS_DRAFT.search(parts.front or "")), "\n".join(filter(None, lines)))


def split_front_matter(written: str) -> Parts:
    opening = _OPENING.match(written)
    closing = _CLOSING.search(written, opening.end()) if opening else None
    if not (opening and closing):
        return Parts(None, 1, written, is_unclosed=bool(opening))
    body = "\n" * written.count("\n", 0, closing.end()) + written[closing.end() :]
    return Parts(written[opening.end() : closing.start()], opening[0].count("\n") + 1, body)


def _own_words(line: str) -> str:
    words = line[marks.end() :] if (marks := _MARKS.match(line)) else line
    is_given = line == DRAFT_NOTICE or (line.startswith("#") and label(words.rstrip("#: ")) in _HEADINGS)
    return "" if is_given else unescaped(words)
