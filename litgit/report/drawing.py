"""The picture of the citation graph: columns in order of time, so that no label covers another.

It uses whole numbers and no chance, so every machine draws the same picture.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isqrt

from litgit.report.citations import Citations, Outsider
from litgit.report.sources import ShownSource
from litgit.text.names import family_name
from litgit.text.wording import shorten

MOST_SOURCES = 60
_MOST_COLUMNS = 8
_COLUMN, _ROW, _TOP = 136, 58, 72
_LABEL_WIDTH = 12
_SWEEPS = 8


@dataclass
class Node:
    key: str
    label: str
    title: str
    year: int | None
    link: str
    kind: str  # whole, stub or candidate
    degree: int
    is_retracted: bool
    x: int = 0
    y: int = 0
    radius: int = 0


@dataclass(frozen=True)
class Line:
    start: Node  # the citing work, if that is known
    end: Node
    is_directed: bool

    @property
    def path(self) -> str:
        a, b = self.start, self.end
        if a.x == b.x:
            bulge = a.x + min(_COLUMN // 2 + 10, 40 + abs(a.y - b.y) // 8)
            return f"M{a.x + a.radius} {a.y}C{bulge} {a.y} {bulge} {b.y} {b.x + b.radius + 2} {b.y}"
        way, middle = 1 if b.x > a.x else -1, (a.x + b.x) // 2
        # Along one row, a straight line would seem to touch every work between its ends.
        lift = 34 if abs(a.y - b.y) < _ROW and abs(a.x - b.x) > _COLUMN else 0
        ending = f"{b.x - way * (b.radius + 2)} {b.y}"
        return f"M{a.x + way * a.radius} {a.y}C{middle} {a.y - lift} {middle} {b.y - lift} {ending}"


@dataclass
class Drawing:
    nodes: list[Node] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    headings: list[tuple[int, str]] = field(default_factory=list)
    width: int = 0
    height: int = 0
    sources: list[ShownSource] = field(default_factory=list)  # those drawn, the best connected first
    connected: int = 0  # how many could have been
    links: int = 0  # drawn between sources


def draw(sources: Mapping[str, ShownSource], citations: Citations) -> Drawing:
    degrees = Counter({source_id: len(citations.neighbours(source_id)) for source_id in sources})
    for outsider in citations.top:
        degrees.update(outsider.sources)
    ranked = sorted(+degrees, key=lambda source_id: (-degrees[source_id], source_id))
    nodes = {source_id: _source_node(sources[source_id], degrees[source_id]) for source_id in ranked[:MOST_SOURCES]}
    lines = []
    for source_id, node in nodes.items():
        cited, linked = (sorted(nodes.keys() & links[source_id]) for links in (citations.cites, citations.linked))
        lines += [Line(node, nodes[to], True) for to in cited]
        lines += [Line(node, nodes[to], False) for to in linked if source_id < to]
    drawing = Drawing([*nodes.values()], lines, connected=len(ranked), links=len(lines))
    drawing.sources = [sources[source_id] for source_id in nodes]
    for number, outsider in enumerate(citations.top, 1):
        node = _candidate_node(outsider, number)
        own = [Line(nodes[source_id], node, True) for source_id in outsider.cited_by if source_id in nodes]
        own += [Line(node, nodes[source_id], True) for source_id in outsider.cites if source_id in nodes]
        drawing.nodes += [node] if own else []
        drawing.lines += own
    if drawing.nodes:
        _arrange(drawing)
    return drawing


def _source_node(source: ShownSource, degree: int) -> Node:
    label, kind = _label(source.people, source.title, source.year), "whole" if source.text.path else "stub"
    link, is_retracted = f"source/{source.page}", bool(source.entry.retracted)
    return Node(f"s:{source.id}", label, shorten(source.title, 160), source.year, link, kind, degree, is_retracted)


def _candidate_node(outsider: Outsider, number: int) -> Node:
    candidate = outsider.candidate
    title = shorten(candidate.title or "No title is known", 160)
    label, link = _label(candidate.authors, title, candidate.year), f"#candidate-{number}"
    return Node(f"c:{number}", label, title, candidate.year, link, "candidate", outsider.degree, candidate.retracted)


def _label(people: list[str], title: str, year: int | None) -> str:
    name = family_name(people[0]) if people else title
    is_wide = any(unicodedata.east_asian_width(character) == "W" for character in name[:_LABEL_WIDTH])
    return f"{shorten(name, _LABEL_WIDTH // (1 + is_wide))} {year or ''}".strip()


def _arrange(drawing: Drawing) -> None:
    nodes = sorted(drawing.nodes, key=lambda node: (node.year is None, node.year or 0, node.key))
    count = min(_MOST_COLUMNS, len(nodes), isqrt(len(nodes) * 2) + 1)
    columns = [nodes[len(nodes) * at // count : len(nodes) * (at + 1) // count] for at in range(count)]
    rows = max(map(len, columns))
    drawing.width, drawing.height = count * _COLUMN, _TOP + rows * _ROW - 12
    drawing.headings = [(at * _COLUMN + _COLUMN // 2, _years(column)) for at, column in enumerate(columns)]
    most = max(16, *(node.degree for node in nodes))
    for node in nodes:
        node.radius = 3 + isqrt(81 * node.degree // most)
    around = defaultdict(list)
    for line in drawing.lines:
        around[line.start.key].append(line.end)
        around[line.end.key].append(line.start)

    def pull(node: Node) -> int:
        others = around[node.key]
        return sum(other.y for other in others) * 100 // len(others) if others else node.y * 100

    # Moving each work towards the mean height of its neighbours takes out most crossings.
    for sweep in range(_SWEEPS + 1):
        for (x, _), column in zip(drawing.headings, columns, strict=True):
            if sweep:
                column.sort(key=pull)
            for row, node in enumerate(column):
                node.x, node.y = x, _TOP + (rows - len(column)) * _ROW // 2 + row * _ROW
    drawing.nodes = [node for column in columns for node in column]


def _years(column: list[Node]) -> str:
    years = [node.year for node in column if node.year is not None]
    if not years:
        return "No year"
    known = str(years[0]) if years[0] == years[-1] else f"{years[0]}–{years[-1]}"
    return known if len(years) == len(column) else f"{known}, ?"
