"""Joining Markdown: tables by row and cell, lists by item, and the prose around them by line."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from litgit.knowledge.tables import cells_of
from litgit.reconciling.pieces import BASE, OURS, THEIRS, Piece, UnjoinableError, lines_of, reading, with_parts
from litgit.reconciling.rows import Row, join_rows
from litgit.reconciling.sequences import in_common, joined_sequence
from litgit.reconciling.tables import Dialect, join_table

_DIALECT = Dialect(lambda line: cells_of(line) or [line], lambda cells: f"| {' | '.join(cells)} |", "---")
_ITEM = r"[-*+] .*\n(?:[ \t]+\S.*\n)*"
_ROW = r"[^|\n]*+\|.*+\n"
_PART = re.compile(
    r"^(?:(?P<fence>```|~~~)(?s:.*?)^(?P=fence)|(?P<heading>#{1,6} .*)"
    rf"|(?P<table>{_ROW}(?={_ROW})(?=.*-)[-:| \t]++\n(?:(?!#){_ROW}|\n++(?=\|.*+\n(?![-:| \t]++\n)))*)"
    rf"|(?P<list>{_ITEM}(?:\n*{_ITEM})*))",
    re.MULTILINE,
)


def join_markdown(*texts: str) -> list[Piece]:
    texts = tuple(text if not text or text.endswith("\n") else f"{text}\n" for text in texts)
    found = list(map(_parts, texts))
    stand_ins: list[dict[tuple[int, int], str]] = [{}, {}, {}]
    joined: dict[str, list[Piece]] = {}
    for (kind, heading), mine in found[OURS].items():
        old, yours = (found[side].get((kind, heading), []) for side in (BASE, THEIRS))
        # Where their numbers differ, or a heading was changed, nothing says which is which. Those merge by lines.
        is_new = not old and not any(_has_left(found, place) for place in found[BASE] if place[0] == kind)
        for at in range(len(mine) if len(mine) == len(yours) and (is_new or len(old) == len(mine)) else 0):
            name, versions = f"\0{kind} {at} {heading}", [side[at] if side else None for side in (old, mine, yours)]
            joined[name] = _join_part(kind, [version[0] if version else "" for version in versions])
            for side, version in zip(stand_ins, versions, strict=True):
                side |= {version.span(): name} if version else {}
    base, ours, theirs = (lines_of(_replaced(text, spans)) for text, spans in zip(texts, stand_ins, strict=True))
    outline = joined_sequence(base or in_common(ours, theirs), ours, theirs)
    counts = [Counter(reading(outline, side)) for side in (OURS, THEIRS)]
    if any(count[name] != 1 for count in counts for name in joined):
        raise UnjoinableError("the two sides put a table or a list in different places")
    return with_parts(outline, joined)


def _parts(text: str) -> dict[tuple[str, str], list[re.Match[str]]]:
    """The tables and lists, by their kind and the heading that they stand under."""
    parts, heading = defaultdict(list), ""
    for found in _PART.finditer(text):
        if found["heading"]:
            # A title may be reworded, and all stands under it.
            heading = found["heading"].strip().lower() if found["heading"].startswith("##") else ""
        elif not found["fence"]:
            parts["table" if found["table"] else "list", heading].append(found)
    return parts


def _has_left(found: list[dict[tuple[str, str], list[re.Match[str]]]], place: tuple[str, str]) -> bool:
    return any(len(side.get(place, ())) < len(found[BASE][place]) for side in found[OURS:])


def _join_part(kind: str, versions: Sequence[str]) -> list[Piece]:
    if kind == "table":
        return join_table(list(map(lines_of, versions)), _DIALECT)
    return join_rows([list(_items(version)) for version in versions])


def _items(text: str) -> Iterator[Row]:
    for item in re.findall(rf"\n*{_ITEM}", text):
        _, *words = item.split()
        yield Row(" ".join(words), item.removesuffix("\n"), " ".join(words), alike="".join(words[:1]))


def _replaced(text: str, stand_ins: dict[tuple[int, int], str]) -> str:
    for (start, end), name in sorted(stand_ins.items(), reverse=True):
        text = f"{text[:start]}{name}\n{text[end:]}"
    return text
