"""From the rows of pages, whichever engine read them, to one text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from litgit.convert.document import Heartbeat
from litgit.convert.finishing import is_composed
from litgit.convert.layout.blocks import find_blocks
from litgit.convert.layout.flow import with_captions_whole
from litgit.convert.layout.folios import page_labels
from litgit.convert.layout.furniture import remove_furniture
from litgit.convert.layout.headings import mark_headings
from litgit.convert.layout.listings import carry_indentation
from litgit.convert.layout.model import Body, Bookmark, Paragraph, Row, Sheet
from litgit.convert.layout.paragraphs import find_body, find_paragraphs
from litgit.convert.layout.tables import place_cells
from litgit.convert.layout.writing import write_text
from litgit.text.folding import fold

# Raise this whenever the same pages would give another text.
LAYOUT_VERSION = 4

_LONGEST_COVER_SHEET = 3000
_COVER_SHEET = re.compile(
    r"terms (?:and|&) conditions|stable url|to cite this|downloaded (?:from|by|on)|digiti[sz]ed by|interlibrary"
    r"|document delivery|see discussions, stats|terms of use|nutzungsbedingungen|conditions générales d.utilisation",
    re.IGNORECASE,
)


def compose_text(
    sheets: Sequence[Sheet], outline: Sequence[Bookmark], stated_labels: Mapping[int, str], heartbeat: Heartbeat
) -> str:
    """The text of all the pages, or nothing if none of the work's own has any. The sheets lose their furniture."""
    body = find_body(sheets)
    _remove_stamps_on_scans(sheets)
    for number, label in page_labels(remove_furniture(sheets, body), stated_labels).items():
        sheets[number - 1].label = label
    # Hidden text is no reason to call a scan readable.
    only_hidden = any(sheet.hidden for sheet in sheets) and not any(sheet.garbled or sheet.is_empty for sheet in sheets)
    return "" if _is_unreadable(sheets) and not only_hidden else _compose(sheets, outline, body, heartbeat)


def _remove_stamps_on_scans(sheets: Sequence[Sheet]) -> None:
    """Take out what is written over nearly every page of a scan, wherever on the page that is."""
    scans = [sheet for sheet in sheets if sheet.has_picture]
    if len(scans) < max(2, 0.5 * len(sheets)):
        return
    pages = Counter(text for sheet in scans for text in {fold(row.text) for row in sheet.rows + sheet.sideways})
    stamps = {text for text, count in pages.items() if count >= max(2, 0.9 * len(scans))}
    for sheet in scans:
        if all(fold(row.text) in stamps or len(row.text) < 20 for row in sheet.rows + sheet.sideways):
            sheet.rows = [row for row in sheet.rows if fold(row.text) not in stamps]
            sheet.sideways = [row for row in sheet.sideways if fold(row.text) not in stamps]


def _is_unreadable(sheets: Sequence[Sheet]) -> bool:
    """Whether no page of the work itself has text, though a library's cover sheet may."""
    written = [sheet for sheet in sheets if sheet.has_text]
    text = " ".join(row.text for sheet in written[:2] for row in sheet.rows + sheet.sideways)
    if len(written) <= 2 and not fold(text):
        return True
    if len(written) > 1 or written[0].number not in (1, len(sheets)):
        return False
    unread = any(sheet.garbled or sheet.is_empty for sheet in sheets)
    return unread and len(text) < _LONGEST_COVER_SHEET and _COVER_SHEET.search(text) is not None


def _compose(sheets: Sequence[Sheet], outline: Sequence[Bookmark], body: Body, heartbeat: Heartbeat) -> str:
    pages = []
    for sheet in sheets:
        pages.append(_paragraphs(sheet, body))
        heartbeat()
    mark_headings(pages, outline, body)
    carry_indentation(pages, body)
    text = write_text([paragraph for page in pages for paragraph in page], sheets, body)
    # Each row is clean already, but one may start with a mark that combines with the end of the last.
    return text if is_composed(text) else unicodedata.normalize("NFC", text)


def _paragraphs(sheet: Sheet, body: Body) -> list[Paragraph]:
    paragraphs = with_captions_whole(_paragraphs_of(sheet.rows, sheet.number, body), body)
    for _, rows in groupby(sorted(sheet.sideways, key=lambda row: row.direction), lambda row: row.direction):
        for paragraph in _paragraphs_of(list(rows), sheet.number, body):
            paragraph.sideways = True
            paragraphs.append(paragraph)
    return paragraphs


def _paragraphs_of(rows: list[Row], page: int, body: Body) -> list[Paragraph]:
    blocks = find_blocks(rows, body)
    place_cells([row for block in blocks for row in block.rows])
    return [part for block in blocks for part in find_paragraphs(block, page, body)]
