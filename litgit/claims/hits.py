"""The table of hits in a finding: writing a row, and reading rows however people have retyped them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from litgit.claims.locations import parse_location
from litgit.corpus.references import split_lines

VERDICTS = ("same", "weaker", "stronger", "assumed", "contradicts", "adjacent")
HITS_HEADER = "| source | location | quote | verdict | rationale |\n| --- | --- | --- | --- | --- |"
HAS_LOCATION = re.compile(r"\w[:#] ?L\d|\bL\d+ ?[-–] ?L\d")

_USUAL = ("source", "location", "quote", "verdict", "rationale")
_LABELS = {
    "quote": re.compile(r"quot|excerpt|passage"),
    "location": re.compile(r"locat|\blines?\b|where|\bloc\b"),
    "verdict": re.compile(r"verdict|relation|judge?ment"),
    "rationale": re.compile(r"rationale|reason|why|comment|note"),
    "source": re.compile(r"source|key|\bid\b|\bwork\b|paper|\bref"),
}
_PIPE = re.compile(r"\\.|(\|)")
_RULE = re.compile(r"[\s|:–—-]*")
_LEAD = re.compile(r"[\s\ufeff>]*")
_HEADING = re.compile(r" {0,3}#{1,6}\s")
_MARKUP = re.compile(r"[\\|*`<~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|(?<=[\]\[!])\[|(?<=\])\(|(?<=\[)\^|:(?=//)")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])|<br ?/?>|&#?\w{1,8};")
_ENCLOSED = re.compile(
    r"""([*_`]{0,2})["“„«»‘'‚「『](.*)["”“»«’'‘」』]\1[.,;]?(?: \((?:pp?\. ?[\w–-]+|(?:my )?emphasis[ a-z]*)\))?""",
    re.DOTALL,
)
_HTML_ROW = re.compile(r"<tr\b(?:(?!</?(?:tr|table)\b).)*+", re.IGNORECASE | re.DOTALL)
_HTML_CELL = re.compile(
    r"<t([dh])\b[^<>]*>(?:\s|<(?!/?t[dh]\b)[^<>]*>)*+((?:(?!</?t[dh]\b).)*+)", re.IGNORECASE | re.DOTALL
)
_CLOSING_TAGS = re.compile(r"(?:</\w+>\s*){1,4}\Z")
_CLOSES = re.compile(r"""["”“»«’'」』][*_`.,;]*\s*\Z""")


@dataclass(frozen=True)
class HitRow:
    """`quote` is without its quotation marks. A row with a `fault` must never count as verified."""

    line: int
    source: str
    location: str
    quote: str
    verdict: str
    rationale: str
    fault: str | None = None
    location_start: int = 0  # in the Markdown, where `location` stands as written
    rationale_start: int = 0
    written_rationale: str = ""
    other_cells: tuple[tuple[int, str], ...] = ()  # of no known column, each after its offset


class _Cell(NamedTuple):
    start: int
    text: str


def hit_row(source: str, location: str, quote: str, verdict: str, rationale: str) -> str:
    cells = (escape(source), escape(location), f'"{escape(quote)}"', escape(verdict), escape(rationale))
    return f"| {' | '.join(cells)} |"


def escape(text: str) -> str:
    """On one line, and with nothing that Markdown would act on."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.replace("\0", " ").split()))


def unescape(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        import html

        return found[1] or (" " if found[0][0] == "<" else html.unescape(found[0]))

    return _ESCAPED.sub(plain, text)


def numbered_lines(markdown: str) -> Iterator[tuple[int, int, str]]:
    """Each line, after its number and its offset."""
    lines = split_lines(markdown)
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    return ((at, start, line.rstrip("\r")) for at, (line, start) in enumerate(zip(lines, starts, strict=False), 1))


def read_hits(markdown: str) -> list[HitRow]:
    """Every row under a header that names quotes or locations, under `Hits`, or that looks like a hit on its own.

    Rows in comments and code blocks count too: an unclosed one must not hide what follows.
    """
    rows: list[HitRow] = []
    columns: list[str] = []
    in_table = under_hits = False
    for number, start, line in numbered_lines(markdown):
        if _HEADING.match(line):
            columns, under_hits = [], line.strip("# \t*:").lower() == "hits"
        cells = _cells(line, start)
        is_fenced = line.lstrip().startswith("|")
        if len(cells) < 2 and not is_fenced:
            in_table = False
        elif _RULE.fullmatch(line):
            continue
        elif named := _header(cells):
            columns, in_table = named, True
        elif _looks_like_a_hit(cells, is_fenced) or in_table:
            rows.append(_row(number, line, start, cells, columns if in_table else _columns_for(cells, columns)))
        elif under_hits and is_fenced and len(cells) in (2, 3) and any(map(_is_location, cells)):
            rows.append(_row(number, line, start, cells, _columns_for(cells, [])))
        elif under_hits and is_fenced and (len(cells) > 3 or any(cell.text.startswith(('"', "“")) for cell in cells)):
            rows.append(_row(number, line, start, cells, columns or list(_USUAL)))
    return rows


def read_html_hits(markdown: str) -> Iterator[tuple[HitRow, tuple[int, int]]]:
    """Rows under a header that names quotes, or with a location and no header; and where each starts and ends."""
    columns: list[str] | None = None
    number, done = 1, 0
    for row in _HTML_ROW.finditer(markdown):
        passed = markdown[done : row.start()]
        number, done = number + passed.count("\n"), row.start()
        columns = None if "<table" in passed.lower() else columns
        found = list(_HTML_CELL.finditer(markdown, *row.span()))
        cells = [_Cell(cell.start(2), _CLOSING_TAGS.sub("", cell[2]).rstrip()) for cell in found]
        is_located = len(cells) > 1 and any(map(_is_location, cells))
        if (named := _header(cells)) or (not is_located and all(cell[1] in "hH" for cell in found)):
            columns = named or []
        elif columns or (is_located and columns is None) or _looks_like_a_hit(cells, True):
            yield _row(number, markdown, 0, cells, columns or _columns_for(cells, [])), (done, found[-1].end())


def _cells(line: str, base: int) -> list[_Cell]:
    if "|" not in line:
        return []
    lead = len(found[0]) if (found := _LEAD.match(line)) else 0
    cuts = [lead - 1, *(pipe.start() for pipe in _PIPE.finditer(line) if pipe[1]), len(line)]
    cells = [_cell(line, base, base + left + 1, base + right) for left, right in pairwise(cuts)]
    return cells[not cells[0].text : len(cells) - (not cells[-1].text)]


def _cell(line: str, base: int, start: int, end: int) -> _Cell:
    text = line[start - base : end - base]
    return _Cell(start + len(text) - len(text.lstrip()), text.strip())


def _header(cells: list[_Cell]) -> list[str] | None:
    if any(len(cell.text) > 40 or re.search(r'["“]|:L?\d|L\d', cell.text) for cell in cells):
        return None
    labels = [cell.text.lower() for cell in cells]
    if any(_verdict(label) in VERDICTS for label in labels):
        return None
    columns = [next((name for name, words in _LABELS.items() if words.search(label)), "") for label in labels]
    slugs = [at for at, label in enumerate(labels) if "slug" in label and columns[at] in ("", "source")]
    for at in slugs:
        columns[at] = "source"
    if slugs and "location" not in columns:
        columns[slugs[0]] = "location"
    if "quote" not in columns and "verdict" in columns and "location" in columns[:-1]:
        after = columns.index("location") + 1
        columns[after] = columns[after] or "quote"
    if "quote" not in columns or len(set(columns) - {""}) < 2:
        return None
    # A second column of quotes is read as one too; of other repeated names, the first counts.
    first = {name: columns.index(name) for name in set(columns)}
    return [name if name == "quote" or first[name] == at else "" for at, name in enumerate(columns)]


def _verdict(cell: str) -> str:
    return cell.strip("*_`. ").lower()


def _is_location(cell: _Cell) -> bool:
    return bool(re.search(r"L\d|\w:\d", cell.text) and parse_location(cell.text))


def _looks_like_a_hit(cells: list[_Cell], is_fenced: bool) -> bool:
    has_verdict = any(_verdict(cell.text) in VERDICTS for cell in cells)
    has_quote = any(_ENCLOSED.fullmatch(cell.text) for cell in cells)
    has_location = any(map(_is_location, cells)) or (is_fenced and any(HAS_LOCATION.search(c.text) for c in cells))
    return has_verdict + has_quote + has_location >= 2


def _columns_for(cells: list[_Cell], earlier: list[str]) -> list[str]:
    """For a row without a header, by the shapes of its cells."""
    place = next((at for at, cell in enumerate(cells) if _is_location(cell)), None)
    if place is None or ("location" in earlier and earlier.index("location") == place):
        return earlier or list(_USUAL)
    columns = [""] * len(cells)
    columns[place] = "location"
    enclosed = (at for at, cell in enumerate(cells) if _ENCLOSED.fullmatch(cell.text))
    verdict = next((at for at, cell in enumerate(cells) if _verdict(cell.text) in VERDICTS), None)
    if place == 1 and (verdict or 3) >= 3 and len(cells) >= len(_USUAL):
        return list(_USUAL)
    for name, at in (("quote", next(enclosed, place + 1)), ("verdict", verdict), ("source", place - 1)):
        if at is not None and 0 <= at < len(cells) and not columns[at]:
            columns[at] = name
    return columns


def _rejoined(line: str, base: int, cells: list[_Cell], columns: list[str]) -> list[_Cell]:
    """Unescaped pipes make too many cells. They are the quote's as far as it runs, and then the last column's."""

    def join(first: int, last: int) -> list[_Cell]:
        whole = _cell(line, base, cells[first].start, cells[last].start + len(cells[last].text))
        return [*cells[:first], whole, *cells[last + 1 :]]

    if len(cells) > len(columns) and "quote" in columns:
        first, extra = columns.index("quote"), len(cells) - len(columns)
        ends = range(first, first + extra + 1)
        if "verdict" in columns[first:]:
            offset = columns.index("verdict") - first
            fitting = [at for at in ends if _verdict(cells[at + offset].text) in VERDICTS]
        else:
            fitting = [at for at in reversed(ends) if _CLOSES.search(cells[at].text)]
        cells = join(first, fitting[0] if fitting else ends[-1])
    return join(len(columns) - 1, len(cells) - 1) if len(cells) > len(columns) else cells


def _row(number: int, line: str, base: int, cells: list[_Cell], columns: list[str]) -> HitRow:
    pairs = list(zip(columns, _rejoined(line, base, cells, columns), strict=False))
    source, location, _, verdict, rationale = (dict(pairs).get(name, _Cell(base, "")) for name in _USUAL)
    quotes = [cell.text for name, cell in pairs if name == "quote" and cell.text]
    quote = '" "'.join(unescape(found[2] if (found := _ENCLOSED.fullmatch(text)) else text) for text in quotes)
    fault = None
    if not quote.strip():
        fault = "the row has no quote"
    elif not parse_location(location.text):
        fault = f"{location.text[:80]!r} is no location such as id:L12-L14" if location.text else "it has no location"
    elif "verdict" in columns and _verdict(verdict.text) not in VERDICTS:
        fault = f"the verdict {verdict.text[:40]!r} is none of {', '.join(VERDICTS)}"
    texts = unescape(source.text), location.text, quote, _verdict(verdict.text), unescape(rationale.text)
    others = tuple(cell for name, cell in pairs if not name)
    return HitRow(number, *texts, fault, location.start, rationale.start, rationale.text, others)
