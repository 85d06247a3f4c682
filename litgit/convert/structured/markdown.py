"""Writing blocks as the Markdown of `text.md`."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from unicodedata import category, normalize

from litgit.convert.document import Heartbeat
from litgit.convert.refusals import too_much_text
from litgit.convert.structured.characters import expand_ligatures
from litgit.convert.structured.model import Block, Paragraph, Span, Table
from litgit.corpus.settings import Limits
from litgit.text.markers import HIDDEN_END, HIDDEN_START, defuse_markers
from litgit.text.sentences import sentence_starts
from litgit.text.superscripts import script

_LONGEST_SCRIPT = 200
_DEEPEST_INDENT = 8
_WRAPPED_LINE = 60
# The ideographic space is a character of the text, not a gap between words.
_SPACES = re.compile(r"[^\S\u3000]{2,}|[^\S \u3000]")
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_MARKUP = re.compile(r"#{1,6}(?: |$)|```|~~~|[=-]+ *$")
_NOT_ASCII = re.compile(r"[^ -~]+")
_SEPARATOR = re.compile(r"\s*+[,;:|·]?\s*+")
_ITEM_NUMBER = re.compile(r"\d{1,9}[.)]")

# A stretch of text, and whether it is hidden.
_Piece = tuple[str, bool]


def write_markdown(blocks: list[Block], limits: Limits, heartbeat: Heartbeat) -> str:
    written: list[str] = []
    size = 0
    in_list = False
    for count, block in enumerate(blocks):
        if count % 500 == 0:
            heartbeat()
        lines = _table(block) if isinstance(block, Table) else _paragraph(block) if isinstance(block, Paragraph) else []
        if not lines:
            continue
        is_item = isinstance(block, Paragraph) and bool(block.label) and not block.level
        written += ["\n" if is_item and in_list else "\n\n", "\n".join(lines)]
        in_list = is_item
        size += len(written[-1])
        if size > limits.text_bytes:
            raise too_much_text(limits)
    return normalize("NFC", "".join(written[1:])) + "\n" if written else ""


def seen_line(spans: list[Span]) -> str:
    """What a reader sees, with its super- and subscripts, on one line."""
    return _spaced("".join(text for text, hidden in _pieces(spans) if not hidden)).strip()


def _paragraph(paragraph: Paragraph) -> list[str]:
    pieces = _pieces(paragraph.spans)
    if paragraph.role == "code":
        return _code(pieces)
    if paragraph.level and (title := seen_line(paragraph.spans)):
        heading = defuse_markers(f"{'#' * min(paragraph.level, 6)} {f'{paragraph.label} {title}'.strip()}")
        unseen = list(_sentences([(f"{text} ", True) for text, hidden in pieces if hidden]))
        return [heading, "", *unseen] if unseen else [heading]
    if paragraph.role == "formula":
        lines = [_escaped(line) for row in _rows(pieces) if (line := _one_line(row))]
    else:
        lines = [_escaped(line) for row in _unwrapped(_rows(pieces)) for line in _sentences(row)]
    if not lines or not (paragraph.depth or paragraph.label):
        return lines
    indent = "   " * min(max(paragraph.depth - 1, 0), _DEEPEST_INDENT)
    label = _spaced(paragraph.label).strip()
    if label != "-" and lines[0].startswith(f"{label} "):  # the page prints the number itself
        lines[0] = lines[0][len(label) + 1 :]
    if label and label != "-" and not _ITEM_NUMBER.fullmatch(label):
        label = f"- {defuse_markers(label)}"
    first = f"{indent}{label or ' '} {lines[0]}"
    return [first, *(f"{indent}  {line}" for line in lines[1:])]


def _pieces(spans: list[Span]) -> list[_Piece]:
    runs = groupby(spans, lambda span: span.look.hidden)
    pieces = [(expand_ligatures(normalize("NFC", _with_strikes(list(run)))), hidden) for hidden, run in runs]
    if len(pieces) < 2:
        return pieces
    # A hidden space or comma is no message, but it may be all that parts two words.
    tidied = [(" ", False) if hidden and _SEPARATOR.fullmatch(text) else (text, hidden) for text, hidden in pieces]
    return [("".join(text for text, _ in run), hidden) for hidden, run in groupby(tidied, lambda piece: piece[1])]


def _with_strikes(spans: list[Span]) -> str:
    """Words that are struck through must not be quoted as if they stood."""
    runs = ((_with_scripts(list(run), 0), struck) for struck, run in groupby(spans, lambda span: span.look.struck))
    return "".join(
        text.replace(text.strip(), f"~~{text.strip()}~~") if struck and text.strip() else text for text, struck in runs
    )


def _with_scripts(spans: list[Span], depth: int) -> str:
    parts = []
    for way, run in groupby(spans, lambda span: span.look.script[depth : depth + 1]):
        if not way:
            parts += [span.text for span in run]
            continue
        text = _with_scripts(list(run), depth + 1)
        parts.append(script(text, way) if len(text) <= _LONGEST_SCRIPT and "\n" not in text else text)
    return "".join(parts)


def _rows(pieces: list[_Piece]) -> list[list[_Piece]]:
    """The pieces between forced line breaks."""
    rows: list[list[_Piece]] = [[]]
    for text, hidden in pieces:
        first, *others = _LINE_END.sub("\n", text).split("\n")
        rows[-1].append((first, hidden))
        rows += [[(line, hidden)] for line in others]
    return rows


def _unwrapped(rows: list[list[_Piece]]) -> list[list[_Piece]]:
    """Verse and addresses keep their lines. A long line that breaks in mid-sentence is only wrapped."""
    joined = rows[:1]
    for before, row in pairwise(rows):
        last, first = before[-1][0].rstrip(), row[0][0].lstrip()[:1]
        if len(last) >= _WRAPPED_LINE and (first.islower() or (first.isdigit() and last[-1].islower())):
            joined[-1].extend([(" ", False), *row])
        else:
            joined.append(row)
    return joined


def _sentences(pieces: list[_Piece]) -> Iterator[str]:
    """One line for each sentence that a reader sees. Hidden text stays in its place and breaks no sentence."""
    seen = ""
    unseen: list[tuple[int, str]] = []
    for text, hidden in pieces:
        text = _spaced(text)
        if hidden and text.strip():
            unseen.append((len(seen), text))
        else:
            follows_hidden = bool(unseen) and unseen[-1][0] == len(seen)
            seen += text.lstrip() if not seen or (seen[-1] == " " and not follows_hidden) else text
    if not seen and unseen:
        sentences = _sentences([(" ".join(text for _, text in unseen), False)])
        yield from (f"{HIDDEN_START}{sentence}{HIDDEN_END}" for sentence in sentences)
        return
    unseen.reverse()
    start = 0
    for end in [*sentence_starts(seen), len(seen)] if seen else ():
        line = ""
        while unseen and (unseen[-1][0] <= end or end == len(seen)):
            at, text = unseen.pop()
            line += defuse_markers(seen[start:at]) + _marked(text)
            start = at
        yield (line + defuse_markers(seen[start:end])).rstrip()
        start = end


def _one_line(pieces: list[_Piece]) -> str:
    return _spaced(_verbatim([(_spaced(text), hidden) for text, hidden in pieces])).strip()


def _verbatim(pieces: list[_Piece]) -> str:
    return "".join(_marked(text) if hidden and text.strip() else defuse_markers(text) for text, hidden in pieces)


def _code(pieces: list[_Piece]) -> list[str]:
    text = "\n".join(_verbatim(row).replace("\xa0", " ").rstrip() for row in _rows(pieces)).strip("\n")
    if not text:
        return []
    # Backticks count together across characters that a later cleaning takes out.
    ticks = max(map(len, re.findall("`+", _NOT_ASCII.sub("", text.replace("\n", " ")))), default=0)
    fence = "`" * max(3, ticks + 1)
    return [fence, text, fence]


def _table(table: Table) -> list[str]:
    rows = [[_one_line(_pieces(cell)).replace("|", "\\|") for cell in row] for row in table.rows]
    lines = [f"| {' | '.join(row)} |" for row in rows if any(row)]
    return [lines[0], "|" + " --- |" * len(rows[0]), *lines[1:]] if lines else []


def _spaced(text: str) -> str:
    return _SPACES.sub(" ", text)


def _marked(text: str) -> str:
    return f"{HIDDEN_START}{defuse_markers(text)}{HIDDEN_END}"


def _escaped(line: str) -> str:
    """Prose that would pass for a heading or a fence, with a backslash before it."""
    if line[0].isalpha() and line[0].isascii():
        return line
    shown = "".join(c for c in line[:400] if c.isprintable() and category(c) != "Mn").lstrip()
    return f"\\{line}" if _MARKUP.match(shown) else line
