"""Locations as people write them: `id:L12-L14`, `id:12–14, 20; other:L5`, or lines alone."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from litgit.claims.matching.quoted_text import LineRange
from litgit.claims.matching.spelling import UNSPACED

_RANGE = r"[Ll]?(\d{1,9})(?: ?(?:--?|[–—−]) ?[Ll]?(\d{1,9}))?(?!\w)"
_LINK = re.compile(r"\[([^\[\]]{0,300})\]\([^\s()]{0,500}\)")
_PAGE = re.compile(r"\(?\bpp?\. ?[\w–-]+\)?")
_PART = re.compile(
    rf"(?:(?:\.\./)*+(?:sources/)?(?P<name>[^\s,;`*\[\]()]+?)(?:/text\.md)?(?:[:#] ?|(?:, ?| )(?=[Ll]\d)))??"
    rf"(?P<range>{_RANGE})(?![:.]\w)"
)
_BETWEEN = re.compile(r"(?:[\s,;`*\[\]()&.]|and\b|lines?\b|<br ?/?>)*+")
_WRITTEN_RANGE = r"L\d{1,9}(?: ?[-–—] ?L?\d{1,9})?(?!\w)"
# The L2 norm and the L1-cache are no lines.
_IN_PROSE = re.compile(
    r"(?<![\w.:#/+\\-])(?:[\w.][\w.:/+\\-]{0,200}?[:#]|(?!L[0-3][ -](?!L\d)[^\W\d]))"
    rf"{_WRITTEN_RANGE}(?:[,;] ?{_WRITTEN_RANGE}|, ?\d{{1,9}}(?:[-–]\d{{1,9}})?(?=[,;)\]]))*"
)
_LOOSE_RANGE = r"\d{1,9}(?: ?[-–—] ?[Ll]?\d{1,9})?(?!\w|[.:]\d)"
_LOOSE = re.compile(
    r"(?<![\w.:#/+\\-])(?![Ll]\d+\b)(?P<name>[^\W\d][\w+\\-]{0,200}+)"
    rf"(?:`?(?:[:,] ?| )(?P<lines>[Ll])|:){_LOOSE_RANGE}(?:[,;] ?[Ll]{_LOOSE_RANGE})*"
)
_SET_OFF = re.compile(r"(?:[(\[;—–]|--|^)[ `@]*\Z", re.MULTILINE)
_UNSPACED = re.compile(f"[{UNSPACED}]")
_LONGEST = 2000


class Cited(NamedTuple):
    name: str  # of the source, or empty
    lines: LineRange
    start: int  # of the range as written
    end: int
    # What may be mere prose, unless a source has that name: the name in `(above, L3)`, or all of `(ratio:3)`.
    doubt: Literal["name", "all"] | None = None


def parse_location(written: str, base: int = 0) -> list[Cited] | None:
    """None unless all of it can be read. A range without a name belongs to the source named before it."""
    if len(written) > _LONGEST:
        return None
    text = _LINK.sub(_label, written)
    text = _PAGE.sub(lambda page: " " * len(page[0]), text)
    cited, name, at = [], "", _skip(text, 0)
    while at < len(text):
        part = _PART.match(text, at)
        if part is None:
            return None
        name = (part["name"] or name).replace("\\", "")
        lines = int(part[3]), int(part[4] or part[3])
        if not 0 < lines[0] <= lines[1]:
            return None
        cited.append(Cited(name, lines, base + part.start("range"), base + part.end()))
        at = _skip(text, part.end())
    return cited or None


def find_locations(prose: str, base: int = 0) -> Iterator[tuple[int, int, list[Cited] | None]]:
    """Where each starts and ends in the prose, and what it cites, if that can be read."""
    # Chinese and Japanese put no space before a name.
    text = _UNSPACED.sub(" ", _LINK.sub(_label, prose))
    loose = [place for found in _LOOSE.finditer(text) if (place := _loose(found, base))]
    rest = list(text)
    for start, end, _ in loose:
        rest[start:end] = " " * (end - start)
    exact = ((f.start(), f.end(), parse_location(f[0], base + f.start())) for f in _IN_PROSE.finditer("".join(rest)))
    yield from sorted([*loose, *exact], key=lambda place: place[0])


def _loose(found: re.Match[str], base: int) -> tuple[int, int, list[Cited]] | None:
    """`key: L3`, `key, L3`, `key:l3` or `key:3`, where the name looks like a key or is set off as a citation is."""
    start, name = found.start(), found["name"]
    is_set_off = _SET_OFF.search(found.string, max(0, start - 6), start)
    if found[0].startswith(f"{name}:L") or not (is_set_off or re.search(r"[\d_]", name)):
        return None
    cited = parse_location(found[0].replace(f"{name}`", f" {name}", 1), base + start)
    doubt: Literal["name", "all"] = "name" if found["lines"] else "all"
    return (start, found.end(), [one._replace(doubt=doubt) for one in cited]) if cited and cited[0].name else None


def _label(link: re.Match[str]) -> str:
    return f" {link[1]}".ljust(len(link[0])) if re.search(r"\d", link[1]) else link[0]


def _skip(text: str, at: int) -> int:
    found = _BETWEEN.match(text, at)
    return found.end() if found else at
