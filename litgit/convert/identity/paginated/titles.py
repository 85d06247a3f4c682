"""Choosing the title from the blocks of type on the first pages and the title in the metadata."""

import math
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from litgit.convert.document import Line
from litgit.convert.identity import labels
from litgit.convert.identity.evidence import FIRST_PAGE, GUESS, METADATA, Found, one_line
from litgit.convert.identity.paginated.pages import PrintedSheet, body_size, is_prose, overlap, same_size
from litgit.convert.identity.paginated.typescripts import rows_over_byline, without_series_number
from litgit.convert.identity.people import BY, is_evident_byline, read_byline
from litgit.convert.identity.stated_titles import LONGEST_TITLE, is_plausible_title, without_note_mark
from litgit.convert.identity.vocabulary import Vocabulary
from litgit.text.folding import fold

_MOST_ROWS = 7
_MOST_BLOCKS = 30

# A block scores points for its looks and for what else speaks for it.
_EVIDENT_BYLINE = 3.0
_CONVINCING = 3.0
_POSSIBLE = 1.5

_ENDS_LIKE_A_JOURNAL = re.compile(
    r"\b(?:letters|reports|communications|reviews?|bulletin|quarterly|research|sciences?)$"
)
_VOLUME_AND_PAGE = re.compile(r"[ ,.(]+(?:vol\w{0,20}\.? ?)?\d+\W+\d")
_RUNS_ON = re.compile(r"(?:[:,–—-]|\b(?:of|and|for|in|on|the|to|with|an?|from|by|using|via))$", re.IGNORECASE)
_CAPTION = re.compile(
    r"(?:fig(?:ure)?|table)\.? ?\d|\d{1,2}(?:\.\d{1,2}){1,3}\.? |received\b|to cite\b|(?:recommended )?citation\b"
)


class TitleBlock(NamedTuple):
    """Consecutive rows in one style."""

    sheet: PrintedSheet
    rows: list[Line]
    text: str


class Title(NamedTuple):
    """The title, and where it is printed if that is known."""

    found: Found[str]
    block: TitleBlock | None


def choose_title(sheets: list[PrintedSheet], stated: str, vocabulary: Vocabulary) -> Title | None:
    """The title, weighed from the pages and from `stated`, which is the one in the metadata."""
    stated = stated if is_plausible_title(stated) else ""
    folded = fold(stated)
    score, block = _best_block(sheets, folded, vocabulary)
    if not stated and sheets and score < _CONVINCING and (rows := rows_over_byline(sheets[0], vocabulary)):
        typed = TitleBlock(sheets[0], rows, without_series_number(vocabulary.join([row.text for row in rows])))
        if _could_be_title(typed.text):
            note = "The title is a guess: it is the lines over the by-line." if len(rows) > 1 else ""
            return Title(Found(_printed_title(typed, vocabulary), GUESS if note else FIRST_PAGE, note), typed)
    if block and score >= _CONVINCING:
        printed = _printed_title(block, vocabulary)
        # The metadata can show that smaller type under the block is a subtitle.
        has_more = len(folded) > len(fold(printed)) + 2 and folded.startswith(fold(printed))
        whole = _where_printed(sheets, folded) if has_more else None
        if whole and not any(is_evident_byline(row.text, vocabulary.is_ordinary) for row in whole.rows):
            return Title(Found(stated, METADATA), whole)
        return Title(_reconciled(printed, stated), block)
    if stated:
        whole = _where_printed(sheets, folded)
        note = "" if whole else "The title is from the file's metadata, and was not found on its first pages."
        return Title(Found(stated, METADATA, note), whole)
    if block and score >= _POSSIBLE:
        note = "The title is a guess: nothing on the first pages stands out clearly as one."
        return Title(Found(_printed_title(block, vocabulary), GUESS, note), block)
    return None


def _best_block(sheets: list[PrintedSheet], stated: str, vocabulary: Vocabulary) -> tuple[float, TitleBlock | None]:
    best: tuple[float, TitleBlock | None] = (0, None)
    # A title page has too little text to tell what the ordinary size is, and a cover's small print must not count.
    body = min(max(body_size(sheets), 9), 12)
    handicap = 0.0
    for sheet in sheets:
        blocks = [block for block in _blocks(sheet, body, vocabulary) if _could_be_title(block.text)][:_MOST_BLOCKS]
        # One or two large words are usually a logo.
        rivals = (block for block in blocks if _length(block.text) > 2 and not _is_masthead(block))
        largest = max((block.rows[0].size for block in rivals), default=body)
        for block in blocks:
            support = _support(block, sheets, stated, vocabulary) + _byline_support(block, vocabulary)
            score = min(_prominence(block, body, largest) + support - handicap, _ceiling(block, body, support))
            if score > best[0]:
                best = score, block
        if best[0] >= _CONVINCING + 2:
            break
        handicap += 0.5 if sheet.is_cover or len(sheet.rows) < 5 else 2.5
    return best


def _ceiling(block: TitleBlock, body: float, support: float) -> float:
    """The most that a block can score. Unless more speaks for it, modest type may be any heading or sentence."""
    size = block.rows[0].size
    if size < 1.1 * body and not block.rows[0].bold and not block.text.isupper():
        return 0 if support < 1 else _POSSIBLE if support < _EVIDENT_BYLINE else math.inf
    return math.inf if size >= 1.25 * body or support > 0 else _CONVINCING - 0.1


def _length(text: str) -> float:
    """In words, of which CJK has about one to two characters."""
    return len(text) / 2 if labels.CJK.search(text) else len(text.split())


def _blocks(sheet: PrintedSheet, body: float, vocabulary: Vocabulary) -> Iterator[TitleBlock]:
    taken: set[Line] = set()
    for position, first in enumerate(sheet.rows):
        modest = first.size < 1.1 * body and not first.bold and not first.text.isupper()
        if first in taken or (modest and position > 12) or first.size < 0.85 * body or _stands_alone(first):
            continue
        rows = [first]
        while (
            (below := sheet.neighbour(rows[-1], 1))
            and below not in rows
            and _same_block(rows[-1], below, body, vocabulary)
        ):
            rows += _pieces(below, rows[-1], sheet)
        taken.update(rows)
        if len(rows) <= _MOST_ROWS:
            yield TitleBlock(sheet, rows, vocabulary.join([row.text for row in rows]))


def _pieces(row: Line, above: Line, sheet: PrintedSheet) -> list[Line]:
    """The row under `above`, and what a wide gap between words has cut off from it."""
    level = (other for other in sheet.rows if abs(other.top - row.top) < 0.3 * row.size and same_size(other, row))
    return sorted((other for other in level if overlap(other, above)), key=lambda other: other.left) or [row]


def _stands_alone(row: Line) -> bool:
    """Whether the row is a label or a stamp, even if it is set like the title next to it."""
    sideways = row.bottom - row.top > 4 * row.size or row.right - row.left < 0.12 * row.size * len(row.text)
    return (
        sideways or bool(len(row.text) < 40 and labels.GENRE.fullmatch(fold(row.text))) or row.text.startswith("arXiv:")
    )


def _same_block(row: Line, below: Line, body: float, vocabulary: Vocabulary) -> bool:
    runs_on = _RUNS_ON.search(row.text[-8:]) is not None or below.text[0].islower()
    pitch = (below.top - row.top) / row.size
    # The sizes in a scan's text layer are estimates, and wander from row to row. Accents on capitals add to them.
    is_display = min(row.size, below.size) > 2 * body and row.text.isupper() and below.text.isupper()
    tolerance, widest_pitch = (0.15, 2.5) if runs_on else (0.06, 2.1)
    if not same_size(row, below, 0.22 if is_display else tolerance) or pitch > widest_pitch:
        return False
    if labels.SECTION_HEADING.fullmatch(below.text) or labels.DATE_ALONE.fullmatch(below.text.lower()):
        return runs_on or (row.size > 1.25 * body and pitch < 1.5)
    shrinks_to_text = below.size < min(row.size, 1.05 * body) and is_prose(below.text)
    if row.bold != below.bold and row.size < 1.45 * body and (shrinks_to_text or not runs_on):
        return False
    byline = None if is_prose(below.text) else read_byline(below.text, vocabulary.is_ordinary)
    if byline is None or runs_on:
        return not (byline and BY.match(below.text) and byline.names[1:])
    if row.size > 1.25 * body and row.bold == below.bold:
        return pitch < 1.6 and "." not in below.text and len(byline.names) < 3
    return not byline.evident and pitch < 1.5 and row.bold == below.bold


def _could_be_title(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    fewest = 2 if labels.CJK.search(text) else 4
    if len(text) > LONGEST_TITLE or letters < max(0.6 * len(text.replace(" ", "")), fewest):
        return False
    lower = text.lower()
    return not (
        labels.SECTION_HEADING.fullmatch(text)
        or labels.RUN_IN_LABEL.match(text)
        or _CAPTION.match(lower)
        or labels.DATE_ALONE.fullmatch(lower)
        or labels.ADDRESS.search(without_note_mark(lower))
    )


def _is_masthead(block: TitleBlock) -> bool:
    """Whether the block names the journal: it says so, or the page cites it with a volume or as a web address."""
    lower = block.text.lower()
    if labels.JOURNAL.search(lower):
        return True
    if len(lower.split()) > 8 or block.rows[0].top > 0.25 * block.sheet.height:
        return False
    below = block.sheet.neighbour(block.rows[-1], 1)
    if below and re.search(r"journal homepage|\bissn\b", below.text.lower()):
        return True
    others = (row.text.lower() for row in block.sheet.rows if row not in block.rows)
    return any(text.startswith(lower) and _VOLUME_AND_PAGE.match(text, len(lower)) for text in others)


def _prominence(block: TitleBlock, body: float, largest: float) -> float:
    first = block.rows[0]
    score = min(3 * (first.size / body - 1), 2.5) + 0.7 * (first.bold or block.text.isupper())
    score += 1.5 if first.size >= 0.97 * largest else 0
    depth = first.top / max(block.sheet.height, 1)
    score += 0.5 if depth < 0.4 else -1 if depth > 0.6 else 0
    words = _length(block.text)
    score += -1.5 if words < 2 else -0.5 if words < 3 else 0.5 if words < 35 else -1.5
    if block.text.split()[0].islower() or re.match(r"(?:\d{1,2}|[IVX]{1,4})\.? [A-Z]", block.text):
        score -= 1.5
    return score


def _support(block: TitleBlock, sheets: list[PrintedSheet], stated: str, vocabulary: Vocabulary) -> float:
    """What the block's words say for or against it, and whether the metadata or a running head repeats them."""
    folded, lower = fold(block.text), block.text.lower()
    heads = (row.text for sheet in sheets if sheet is not block.sheet for row in sheet.rows[:3])
    score = 0.0
    if _is_masthead(block):
        score -= 5
    elif stated and (_nearly_equal(folded, stated) or (len(stated) > 20 and folded.startswith(stated))):
        score += 4
    elif len(folded) > 15 and any(folded in fold(head) for head in heads):
        score += 0.7
    if labels.LEGAL_NOTICE.search(lower) or (labels.INSTITUTION.search(lower) and _is_only_a_name(block.text)):
        score -= 3
    elif (
        _ENDS_LIKE_A_JOURNAL.search(lower)
        and _is_only_a_name(block.text)
        and block.rows[0].top < block.sheet.height / 7
    ):
        score -= 2
    own = None if labels.CJK.search(block.text) else read_byline(block.text, vocabulary.is_ordinary)
    return score - (0 if own is None else 5 if own.evident else 1.5)


def _byline_support(block: TitleBlock, vocabulary: Vocabulary) -> float:
    """Nothing marks a title as surely as names under it. A subtitle may stand between."""
    row = block.rows[-1]
    for share in (1, 0.4):
        below = block.sheet.neighbour(row, 1)
        if below is None or below.size > 1.1 * block.rows[0].size:
            break
        row = below
        if byline := read_byline(row.text, vocabulary.is_ordinary):
            return share * (_EVIDENT_BYLINE if byline.evident else 2)
    return 0


def _is_only_a_name(text: str) -> bool:
    words = text.split()
    return len(words) < 8 and all(not word.islower() or len(word) < 4 for word in words)


def _nearly_equal(one: str, other: str) -> bool:
    return abs(len(one) - len(other)) <= 2 and (one == other or SequenceMatcher(None, one, other, False).ratio() > 0.95)


def _printed_title(block: TitleBlock, vocabulary: Vocabulary) -> str:
    text = block.text
    below = block.sheet.neighbour(block.rows[-1], 1)
    if text.endswith(":") and below and not read_byline(below.text, vocabulary.is_ordinary):
        text = vocabulary.join(
            [text, below.text, *(row.text for row in block.sheet.run_on(below, 2) if same_size(row, below))]
        )
    text = without_note_mark(text)
    # A footnote's number, where the text layer does not say that it is raised.
    glued = re.search(r"\b([^\W\d_]{4,40})\d$", text)
    if glued and glued[1][1:].islower() and vocabulary.has(glued[1]) and vocabulary.count(glued[0]) < 2:
        text = text[:-1]
    return one_line(text).rstrip(" ,:") or block.text


def _reconciled(printed: str, stated: str) -> Found[str]:
    """Where the two agree, the metadata has the better spacing, hyphens and capitals, and none of OCR's slips."""
    if stated == printed or not stated or not _nearly_equal(fold(printed), fold(stated)):
        return Found(printed, FIRST_PAGE)
    if fold(printed) != fold(stated):
        return Found(stated, METADATA, f'The first page gives the title as "{printed}".')
    poorer = stated.isupper() or stated.islower() or (stated.isascii() and not printed.isascii())
    return Found(printed, FIRST_PAGE) if poorer and not printed.isupper() else Found(stated, METADATA)


def _where_printed(sheets: list[PrintedSheet], folded_title: str) -> TitleBlock | None:
    """The rows that hold the title, though they may hold more."""
    for sheet in sheets:
        if folded_title in sheet.folded:
            for row in sheet.rows:
                rows = [row]
                while folded_title not in fold("".join(row.text for row in rows)) and len(rows) < 4:
                    rows.append(sheet.neighbour(rows[-1], 1) or row)
                text = " ".join(row.text for row in rows)
                if 0 <= fold(text).find(folded_title) < len(fold(row.text)):
                    return TitleBlock(sheet, rows, text)
    return None
