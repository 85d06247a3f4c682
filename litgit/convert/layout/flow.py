"""Following the text across columns and pages, around whatever is printed in its way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from litgit.convert.layout.hyphens import HYPHENS
from litgit.convert.layout.model import Body, Kind, Paragraph
from litgit.convert.layout.paragraphs import has_room_for, same_size, starts_item
from litgit.text.sentences import ends_in_stop

_FARTHEST_PAGE = 3
_MOST_SKIPPED = 400


class Passage(NamedTuple):
    """One paragraph as the author wrote it."""

    parts: list[Paragraph]  # its pieces in successive columns
    asides: list[Paragraph]  # the footnotes, captions and tables printed between them


class _Obstacle(Enum):
    """What a paragraph is to the unfinished sentence before it."""

    ASIDE = auto()  # plainly no part of it
    DOUBTFUL = auto()  # an aside, if what follows starts in the middle of a sentence
    INLINE = auto()  # the sentence's next words, such as a formula, unless a caption shows it to be in a figure
    END = auto()


def with_captions_whole(page: list[Paragraph], body: Body) -> list[Paragraph]:
    """The page's paragraphs, with each caption that is set in two columns made one."""
    if Kind.CAPTION not in [paragraph.kind for paragraph in page]:
        return page
    index = 0
    while index < len(page):
        part = page[index]
        in_caption = any(paragraph.kind is Kind.CAPTION for paragraph in page[max(index - 1, 0) : index + 1])
        if in_caption and len(part.rows) > 1 and part.size < (1 - body.size_tolerance) * body.size:
            rest = next((other for other in page[index + 1 :] if _is_second_column(part, other)), None)
            if rest:
                page = [other for other in page if other is not rest]
                page[index] = replace(part, rows=part.rows + rest.rows, left=rest.left, right=rest.right)
        index += 1
    return page


def _is_second_column(part: Paragraph, other: Paragraph) -> bool:
    if other.kind is not Kind.PROSE or other.left < part.right or abs(other.size - part.size) > 0.1:
        return False
    top = other.rows[0].baseline
    if abs(top - part.rows[0].baseline) < part.size:
        return part.kind is Kind.CAPTION or _is_cut_off(part)
    return part.rows[0].baseline < top <= part.rows[-1].baseline and _is_cut_off(part) and _starts_lower(other)


def find_passages(paragraphs: Sequence[Paragraph], body: Body) -> Iterator[Passage]:
    """Every paragraph exactly once, as a part or as an aside."""
    index = 0
    while index < len(paragraphs):
        passage = Passage([paragraphs[index]], [])
        reach = 1 if paragraphs[index].kind is Kind.CAPTION else _MOST_SKIPPED
        while (following := _continuation(paragraphs, index, reach, body)) is not None:
            passage.asides.extend(paragraphs[index + 1 : following])
            passage.parts.append(paragraphs[following])
            index = following
        yield passage
        index += 1


def _continuation(paragraphs: Sequence[Paragraph], index: int, reach: int, body: Body) -> int | None:
    """The index of the paragraph that carries on the one at `index`."""
    part = paragraphs[index]
    if part.kind not in (Kind.PROSE, Kind.CAPTION) or part.sideways:
        return None
    if not _is_cut_off(part):
        reach = 1
    doubtful = part.kind is Kind.CAPTION
    inline = in_float = False
    for at in range(index + 1, min(len(paragraphs), index + 1 + reach)):
        other = paragraphs[at]
        if other.kind is Kind.HIDDEN:
            break
        if other.page > part.page + _FARTHEST_PAGE:
            break
        candidate = not inline and _is_alike(part, other, body) and not (doubtful and not _starts_lower(other))
        if candidate and _carries_on(part, other, skipping=at > index + 1):
            return at
        if other.kind is Kind.CAPTION:
            inline, in_float = False, True
            continue
        obstacle = _obstacle(part, other, body)
        if obstacle is _Obstacle.END:
            break
        doubtful = doubtful or obstacle is _Obstacle.DOUBTFUL
        inline = inline or (obstacle is _Obstacle.INLINE and not in_float)
    return None


def _obstacle(part: Paragraph, other: Paragraph, body: Body) -> _Obstacle:
    same = same_size(part.size, other.size, body)
    if other.sideways or (other.size < part.size and not same and other.kind is not Kind.HEADING):
        return _Obstacle.ASIDE
    if _is_beside(part, other) or _is_note(part, other):
        return _Obstacle.DOUBTFUL
    if other.kind is Kind.HEADING:
        # A box has a heading too. A heading right under the last line shows that the line was complete.
        return _Obstacle.END if _is_below(part, other) or len(part.rows) < 2 else _Obstacle.DOUBTFUL
    if other.kind is Kind.PROSE and _is_running_text(other):
        fonts = {row.font for row in part.rows} - {""}, {row.font for row in other.rows} - {""}
        set_apart = (all(fonts) and fonts[0].isdisjoint(fonts[1])) or not same
        narrower = other.right - other.left < 0.8 * (part.right - part.left)
        set_apart = set_apart or narrower or starts_item(other.rows[0].text)
        leaves_body = same_size(part.size, body.size, body) or not same_size(other.size, body.size, body)
        return _Obstacle.DOUBTFUL if set_apart and leaves_body and not _is_below(part, other) else _Obstacle.END
    if other.kind is Kind.TABLE and len(other.rows) > 2 and "=" not in other.text and not _is_below(part, other):
        return _Obstacle.DOUBTFUL
    return _Obstacle.INLINE


def _starts_lower(paragraph: Paragraph) -> bool:
    return paragraph.rows[0].text[0].islower()


def _is_alike(part: Paragraph, other: Paragraph, body: Body) -> bool:
    if other.kind is not Kind.PROSE and not (other.kind is Kind.DISPLAY and _is_tail(other)):
        return False
    return not other.sideways and same_size(part.size, other.size, body)


def _is_tail(paragraph: Paragraph) -> bool:
    """Whether the paragraph may be the last few characters of a sentence, such as a citation."""
    return len(paragraph.rows) == 1 and ends_in_stop(paragraph.rows[0].text) and "=" not in paragraph.rows[0].text


def _is_running_text(paragraph: Paragraph) -> bool:
    rows = paragraph.rows
    return len(rows) > 1 and sum([row.right - row.left for row in rows]) > 12 * paragraph.size * len(rows)


def _is_below(part: Paragraph, other: Paragraph) -> bool:
    """Whether the other paragraph comes next in the same column."""
    drop = other.rows[0].baseline - part.rows[-1].baseline
    return (
        other.page == part.page
        and -part.size < drop < 5 * part.size
        and other.left < part.right
        and part.left < other.right
    )


def _is_beside(part: Paragraph, other: Paragraph) -> bool:
    """Whether the other paragraph is a note in the margin of the same page."""
    narrow = other.right - other.left < 0.5 * (part.right - part.left)
    near = abs(other.rows[0].baseline - part.rows[-1].baseline) < 10 * part.size
    return other.page == part.page and narrow and near and (other.right < part.left or other.left > part.right)


def _is_note(part: Paragraph, other: Paragraph) -> bool:
    """Whether the other paragraph is a footnote in the text's own type."""
    last, first = part.rows[-1], other.rows[0]
    below = other.page == part.page and first.baseline - last.baseline > 1.8 * last.size and other.left < part.right
    at_margin = abs(first.left - part.left) < 2 * part.size
    return below and at_margin and other.kind is Kind.PROSE and not first.text[0].isalpha() and len(part.rows) > 1


def _is_cut_off(part: Paragraph) -> bool:
    """Whether the last line stops for lack of room, in the middle of a sentence."""
    last = part.rows[-1]
    if ends_in_stop(last.text):
        return False
    if last.text[-1] in HYPHENS:
        return True
    return last.right - last.left > 10 * last.size and part.right - last.right < 0.25 * (part.right - part.left)


def _carries_on(part: Paragraph, other: Paragraph, *, skipping: bool) -> bool:
    last, first = part.rows[-1], other.rows[0]
    turns = other.page > part.page or first.baseline < last.baseline - last.size or other.left > part.right
    lower = _starts_lower(other)
    hangs = len(other.rows) > 1 and first.left < other.rows[1].left - 2
    if starts_item(first.text) and (first.cells or hangs or not _is_cut_off(part)):
        return False
    if ends_in_stop(last.text):
        # The stop may be an abbreviation's.
        return turns and lower and not has_room_for(last, first, part.right) and len(part.rows) > 1
    if not turns and (not skipping or _is_below(part, other)):
        return _carries_on_below(part, other)
    if not _is_cut_off(part):
        return lower and turns and _is_running_text(other) and _is_running_text(part)
    closes = ends_in_stop(other.rows[-1].text) or other.rows[-1].text[-1] == ":"
    if not (_is_running_text(other) or closes or len(first.text) > 30):
        return False
    return lower or _matches_in_shape(part, other)


def _matches_in_shape(part: Paragraph, other: Paragraph) -> bool:
    """Whether a paragraph that starts with a capital, or in a script without any, looks like the rest of `part`."""
    last, first = part.rows[-1], other.rows[0]
    margin = other.rows[1].left if len(other.rows) > 1 else other.left
    width = part.right - part.left
    return (
        first.left - margin < 0.6 * first.size
        and (abs(width - (other.right - other.left)) < 0.2 * width or len(other.rows) == 1)
        and (len(part.rows) > 1 or last.right - last.left > 16 * last.size)
        and first.bold == last.bold
        and not (last.cells and last.right - last.cells[-1].left < 3 * last.size)  # an equation's number
        and not has_room_for(last, first, part.right)
    )


def _carries_on_below(part: Paragraph, other: Paragraph) -> bool:
    """Whether the next piece in the same column is the same paragraph, parted by a tall formula or loose spacing."""
    last, first = part.rows[-1], other.rows[0]
    drop = first.baseline - last.baseline
    if abs(drop) < 0.7 * last.size:
        return -last.size < first.left - last.right < 3 * last.size
    if drop > 2.7 * last.size or first.bold != last.bold or not _is_cut_off(part):
        return False
    if other.right - last.right > 5 * last.size or first.left > part.left + 2.5 * first.size:
        return False
    if _starts_lower(other) or last.text[-1] in HYPHENS:
        return True
    return last.text[-1].islower() and drop < 2 * last.size and len(part.rows) > 1
