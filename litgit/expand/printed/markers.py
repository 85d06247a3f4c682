"""The marks by which a text cites labelled works: `[3]`, `[2-5]`, `[Knu84]`, raised numbers and `(3)`."""

import re
from collections.abc import Container, Iterator

from litgit.expand.printed.labels import LOWERING, RAISED

Marker = tuple[int, int, list[str]]  # its line from 0, its offset, and the labels in it

_WIDEST_RANGE = 50
_NUMBERS = r"\d{1,4}(?: ?[-–—,;] ?\d{1,4}){0,30}"
STYLES = {
    "bracket": re.compile(r"[\[［]([^\[\]\n℄］]{1,150}(?:\] ?[-–] ?\[\d{1,4})?)[\]℄］](?!\()"),
    "raised": re.compile(rf"([{RAISED}][{RAISED}⁻,˒]{{0,40}})|\^\{{\[?({_NUMBERS})\]?\}}"),
    "round": re.compile(rf"\(({_NUMBERS})\)"),
}
_BEFORE_RAISED = re.compile(r"(?:[^\W\d_]{3}|[^\d\s][.,;:?!”’\"]|\d{4}[.,]|[a-z]{2}\)|[\u3000-\u9fff])$")
_BEFORE_ROUND = re.compile(
    r"(?i:\b(?:eqs?|eqn|equations?|formula|step|case|condition|in|of|by|from|to|and)\.? |[\S:]|[:;,.] |^)$"
)


def markers_in(body: list[str], style: str, labels: Container[str]) -> list[Marker]:
    markers = list(_found(style, body))
    return _parted(markers, labels) if style == "raised" else markers


def label_key(label: str) -> str:
    return label.translate(LOWERING).replace("⁺", "+").replace(" ", "")


def _found(style: str, body: list[str]) -> Iterator[Marker]:
    for at, line in enumerate(body):
        if style == "raised" and line.isascii() and "^" not in line:
            continue
        for found in STYLES[style].finditer(line):
            before, after = line[max(0, found.start() - 12) : found.start()], line[found.end() : found.end() + 1]
            if not _is_marker(style, before, after):
                continue
            names = _labels_in(found[found.lastindex or 1])
            if "0" not in names:
                yield at, found.start(), names


def _parted(markers: list[Marker], labels: Container[str]) -> list[Marker]:
    """Some journals part raised numbers by a thin space, which conversion loses: `³⁴` may be 3 and 4.

    Numbers beyond the list's end show that a text is such a one. Its works are numbered as they are first cited.
    """
    unknown = [name for _, _, names in markers for name in names if name not in labels]
    if sum(any(int(b) == int(a) + 1 for a, b in _halves(name, labels)) for name in unknown) < 2:
        return markers
    parted, highest = [], 0
    for at, offset, names in markers:
        meant: list[str] = []
        for name in filter(str.isdecimal, names):
            pairs = [pair for pair in _halves(name, labels) if int(pair[1]) <= highest + 4]
            meant += pairs[0] if pairs and int(name) > highest + 3 else [name]
            highest = max(highest, int(meant[-1])) if meant[-1] in labels else highest
        parted.append((at, offset, meant))
    return parted


def _halves(name: str, labels: Container[str]) -> list[tuple[str, str]]:
    pairs = [(name[:cut], name[cut:]) for cut in range(1, len(name))] if name.isdecimal() else []
    return [(a, b) for a, b in pairs if a in labels and b in labels and int(a) < int(b)]


def _is_marker(style: str, before: str, after: str) -> bool:
    if style == "raised":
        return _BEFORE_RAISED.search(before) is not None and not (after.isascii() and after.isalpha())
    if style == "round":
        return _BEFORE_ROUND.search(before) is None
    return re.search(r"(?:\b[A-Za-z]|_\w*|∈ ?|= ?)$", before) is None


def _labels_in(marker: str) -> list[str]:
    names: list[str] = []
    for part in re.split("[,;˒，]", label_key(marker).replace("]", "").replace("[", "")):
        span = re.fullmatch(r"(\d{1,4})[-–—−]{1,2}(\d{1,4})", part)
        if span and int(span[2]) - int(span[1]) <= _WIDEST_RANGE:
            names += map(str, range(int(span[1]), int(span[2]) + 1))
        elif re.match(r"pp?\.|pages?\d|S\.", part):
            break
        else:
            names.append(part)
    return names
