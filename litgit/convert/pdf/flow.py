"""Following the text across columns and pages, around whatever is printed in its way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from litgit.convert.pdf.hyphens import HYPHENS
from litgit.convert.pdf.model import Body, Kind, Paragraph
from litgit.convert.pdf.paragraphs import has_room_for, same_size, starts_item
from litgit.text.sentences import ends_in_stop

_FARTHEST_PAGE = 3
_MOST_SKIPPED = 400


class Passage(NamedTuple):
    """One paragraph as the author wrote it."""

    parts: list[Paragraph]  # its pieces in successive columns
    asides: list[Paragraph]  # the footnotes, captions and tables printed between them


def find_passages(paragraphs: Sequence[Paragraph], body: Body) -> Iterator[Passage]:
    """Every paragraph exactly once, as a part or as an aside."""
    index = 0
    while index < len(paragraphs):
        passage = Passage([paragraphs[index]], [])
        while (following := _continuation(paragraphs, index, passage, body)) is not None:
            passage.asides.extend(paragraphs[index + 1 : following])
            passage.parts.append(paragraphs[following])
            index = following
        yield passage
        index += 1


def _continuation(paragraphs: Sequence[Paragraph], index: int, passage: Passage, body: Body) -> int | None:
    """The index of the paragraph that carries on the one at `index`."""
    part = paragraphs[index]
    if part.kind not in (Kind.PROSE, Kind.CAPTION) or part.sideways:
        return None
    if part.kind is Kind.CAPTION or passage.parts[0].kind is Kind.CAPTION:
        adjacent = paragraphs[index + 1 : index + 2]
        fits = adjacent and adjacent[0].page == part.page and _is_alike(part, adjacent[0], body)
        return (
            index + 1
            if fits and _carries_on(part, adjacent[0], skipping=False) and adjacent[0].rows[0].text[0].islower()
            else None
        )
    # Text in the paragraph's own type may be passed over only as part of a figure or a table.
    unexplained = False
    in_float = False
    for at in range(index + 1, min(len(paragraphs), index + _MOST_SKIPPED)):
        other = paragraphs[at]
        if other.page > part.page + _FARTHEST_PAGE:
            break
        if other.kind is Kind.CAPTION:
            unexplained, in_float = False, True
        elif _is_alike(part, other, body):
            if not unexplained and _carries_on(part, other, skipping=at > index + 1):
                return at
            if not _is_cut_off(part) or (_is_running_text(other) and not _is_note(part, other, in_float)):
                break
            unexplained = unexplained or not (in_float or _is_note(part, other, in_float))
        elif not _is_cut_off(part) or _ends_search(part, other, body):
            break
        elif other.size > (1 - body.size_tolerance) * part.size and not (other.sideways or in_float):
            unexplained = unexplained or not _is_beside(part, other)
    return None


def _is_alike(part: Paragraph, other: Paragraph, body: Body) -> bool:
    if other.kind is not Kind.PROSE and not (other.kind is Kind.DISPLAY and _is_tail(other)):
        return False
    return not other.sideways and same_size(part.size, other.size, body)


def _is_tail(paragraph: Paragraph) -> bool:
    """Whether the paragraph may be the last few characters of a sentence, such as a citation."""
    return len(paragraph.rows) == 1 and ends_in_stop(paragraph.rows[0].text) and "=" not in paragraph.rows[0].text


def _is_running_text(paragraph: Paragraph) -> bool:
    rows = paragraph.rows
    return len(rows) > 1 and sum(len(row.text) for row in rows) > 30 * len(rows) + 30


def _is_beside(part: Paragraph, other: Paragraph) -> bool:
    """Whether the other paragraph is in the margin of the same page."""
    return other.page == part.page and len(other.rows) < 4 and (other.right < part.left or other.left > part.right)


def _is_note(part: Paragraph, other: Paragraph, in_float: bool) -> bool:
    """Whether the other paragraph stands at the foot of the column, well below a line that was cut off."""
    last, first = part.rows[-1], other.rows[0]
    below = other.page == part.page and first.baseline - last.baseline > 1.8 * last.size and other.left < part.right
    return below and not first.text[0].islower() and (in_float or not first.text[0].isalpha()) and len(part.rows) > 1


def _is_cut_off(part: Paragraph) -> bool:
    """Whether the last line stops for lack of room, in the middle of a sentence."""
    last = part.rows[-1]
    if ends_in_stop(last.text):
        return False
    if last.text[-1] in HYPHENS:
        return True
    return last.right - last.left > 10 * last.size and part.right - last.right < 0.25 * (part.right - part.left)


def _ends_search(part: Paragraph, other: Paragraph, body: Body) -> bool:
    """Whether the other paragraph, though in another type, is the text going on rather than an aside."""
    if other.sideways:
        return False
    if other.kind is Kind.HEADING:
        return other.size > 0.95 * body.size and not _is_beside(part, other)
    is_body = same_size(other.size, body.size, body) or other.size > part.size and other.size > body.size
    return (
        is_body
        and part.size < other.size
        and other.kind is Kind.PROSE
        and _is_running_text(other)
        and not same_size(part.size, body.size, body)
    )


def _carries_on(part: Paragraph, other: Paragraph, *, skipping: bool) -> bool:
    last, first = part.rows[-1], other.rows[0]
    turns = other.page > part.page or first.baseline < last.baseline - last.size or other.left > part.right
    lower = first.text[0].islower()
    if starts_item(first.text) and (
        first.cells or not _is_cut_off(part) or len(other.rows) > 1 and first.left < other.rows[1].left - 2
    ):
        return False
    if ends_in_stop(last.text):
        # The stop may be an abbreviation's.
        return turns and lower and not has_room_for(last, first, part.right) and len(part.rows) > 1
    if not turns and not skipping:
        return _carries_on_below(part, other)
    if not _is_cut_off(part):
        return lower and turns and _is_running_text(other) and _is_running_text(part)
    if not (
        _is_running_text(other)
        or ends_in_stop(other.rows[-1].text)
        or len(first.text) > 30
        or other.rows[-1].text[-1] == ":"
    ):
        return False
    if lower:
        return True
    indented = first.left - other.left > 0.6 * first.size and (
        len(other.rows) == 1 or first.left > other.rows[1].left + 2
    )
    wide = part.right - part.left
    alike = abs(wide - (other.right - other.left)) < 0.2 * wide or len(other.rows) == 1
    single = len(part.rows) == 1 and len(last.text) < 35
    return alike and not (indented or single or first.bold != last.bold or has_room_for(last, first, part.right))


def _carries_on_below(part: Paragraph, other: Paragraph) -> bool:
    """Whether the next piece in the same column is the same paragraph, parted by a tall formula or loose spacing."""
    last, first = part.rows[-1], other.rows[0]
    drop = first.baseline - last.baseline
    if abs(drop) < 0.7 * last.size:
        return -last.size < first.left - last.right < 3 * last.size
    if drop > 2.6 * last.size or first.bold != last.bold or not _is_cut_off(part):
        return False
    reaches = other.right - last.right < 3 * last.size and first.left < part.left + 2.5 * first.size
    return reaches and (
        first.text[0].islower()
        or last.text[-1] in HYPHENS
        or (last.text[-1].islower() and drop < 2 * last.size and len(part.rows) > 1)
    )
