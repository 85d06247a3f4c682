"""Finding the authors around the title, and checking those in the metadata against the page."""

import re

from litgit.convert.document import Line
from litgit.convert.identity import labels
from litgit.convert.identity.evidence import FIRST_PAGE, GUESS, METADATA, Found
from litgit.convert.identity.layout import Sheet, overlap, same_size
from litgit.convert.identity.people import BY, ET_AL, Byline, read_byline, stated_authors, unique
from litgit.convert.identity.titles import Block
from litgit.convert.identity.vocabulary import Vocabulary
from litgit.text.folding import fold
from litgit.text.names import family_name

Authors = Found[tuple[str, ...]]

INCOMPLETE = 'The list of authors is incomplete: it ends in "et al."'
_ROWS_TO_FIRST_NAME = 8
_MOST_ROWS = 80
_OTHER_ROLE = re.compile(
    r"\b(?:supervis|advis[oe]r|committee|edit(?:ed|ors?)\b|communicated|reviewe[dr]|translat|examiner|jury|directeur|betreuer"
    r"|gutachter|approved|foreword by)"
)
_LIST_GOES_ON = re.compile(r"(?:[,·&;，]|\band)[\W\d¹²³⁰-⁹]{0,8}$", re.IGNORECASE)


def choose_authors(
    sheets: list[Sheet], title: Block | None, stated: list[str], vocabulary: Vocabulary
) -> Authors | None:
    printed = _printed_authors(sheets, title, vocabulary) if title else None
    claimed = stated_authors(stated)
    # Whoever made the file is often named as its author.
    if not claimed or not all(_is_printed(name, sheets) for name in claimed):
        return printed
    if printed and printed.source != GUESS:
        families = [fold(family_name(name)) for name in claimed]
        if len(claimed) <= len(printed.value) or fold(family_name(printed.value[0])) not in families:
            return printed
    return Found(claimed, METADATA, INCOMPLETE if any(map(ET_AL.search, stated)) else "")


def unchecked_authors(stated: list[str]) -> Authors | None:
    """The metadata's authors, for a file with no text to check them against."""
    names = stated_authors(stated)
    as_printed = (" ".join(reversed(name.split(", "))) for name in names)
    if not names or not all(read_byline(name, lambda _: False) for name in as_printed):
        return None
    return Found(
        names, METADATA, "The authors are from the file's metadata, and could not be checked against its pages."
    )


def _is_printed(name: str, sheets: list[Sheet]) -> bool:
    """Whether a person's family name and first initial are printed together."""
    if "," not in name and not labels.CJK.match(name):
        return False
    family, initial = fold(family_name(name)), fold(name.rpartition(",")[2])[:1]
    together = re.compile(f"{initial}.{{0,25}}{family}|{family}{initial}" if "," in name else family)
    return len(family) > 1 and any(
        together.search(fold(row.text))
        for sheet in sheets[:2]
        if family in sheet.folded
        for row in sheet.rows[:_MOST_ROWS]
        if not _OTHER_ROLE.search(row.text.lower())
    )


def _printed_authors(sheets: list[Sheet], title: Block, vocabulary: Vocabulary) -> Authors | None:
    rows = _byline_rows(title, _rows_below(title), vocabulary) or _byline_rows(title, _rows_above(title), vocabulary)
    if not rows:
        return _run_in_authors(title, vocabulary)
    bylines = _read_rows(rows, title.sheet, vocabulary)
    names = unique(_without_glued_letter(name, vocabulary) for byline in bylines for name in byline.names)
    if not names:
        return None
    if title.sheet.is_cover and len(sheets) > 1:
        names = _as_the_work_has_them(names, sheets[1], vocabulary)
    if any(ET_AL.search(row.text) for row in rows):
        return Found(names, FIRST_PAGE, INCOMPLETE)
    beside = (title.sheet.neighbour(title.rows[-1], 1), title.sheet.neighbour(title.rows[0], -1))
    if any(byline.evident for byline in bylines) or rows[0] in beside or vocabulary.count(family_name(names[0])) > 1:
        return Found(names, FIRST_PAGE)
    return Found(names, GUESS, "The author is a guess: the name stands apart from the title, and nothing confirms it.")


def _rows_below(title: Block) -> list[Line]:
    """The rows between the title and the abstract or the text, leaving out a column beside them."""
    rows: list[Line] = []
    span = title.rows[0]._replace(left=min(row.left for row in title.rows), right=max(row.right for row in title.rows))
    prose = 0
    for row in title.sheet.rows:
        if row.top <= title.rows[-1].top + 0.4 * title.rows[-1].size:
            continue
        if overlap(row, span) or row.left > span.left:
            prose = prose + 1 if _is_prose(row.text) and overlap(row, span) else prose * (not overlap(row, span))
            ends = labels.SECTION_HEADING.fullmatch(row.text) or labels.RUN_IN_LABEL.match(row.text)
            if ends or prose == 3 or len(rows) == _MOST_ROWS:
                break
        rows.append(row)
    # A grid of authors can be wider than the title, but each of its rows passes under the title or on both sides.
    return [
        row
        for row in rows
        if overlap(row, span)
        or any(
            _level(row, other)
            and other is not row
            and same_size(row, other)
            and other.left < span.right
            and other.right > span.left - 100
            for other in rows
        )
    ]


def _rows_above(title: Block) -> list[Line]:
    row = title.sheet.neighbour(title.rows[0], -1)
    if row is None or title.sheet.in_margin(row) and row.size < 9:
        return []
    return [*(other for other in title.sheet.lead_in(row) if same_size(other, row)), row]


def _level(one: Line, other: Line) -> bool:
    return abs(one.top - other.top) < 0.4 * one.size


def _is_prose(text: str) -> bool:
    words = text.split()
    if len(words) < 4:
        return len(labels.CJK.findall(text)) > 30 and not labels.INSTITUTION.search(text)
    return len(words) > 5 and sum(word.islower() and word.isalpha() for word in words) > 0.6 * len(words)


def _read_row(row: Line, vocabulary: Vocabulary) -> Byline | None:
    spread = row.right - row.left > (0.72 if row.text.isupper() else 0.6) * row.size * len(row.text)
    return read_byline(row.text, vocabulary.is_ordinary, spread=spread) or _read_broken_row(row.text, vocabulary)


def _read_broken_row(text: str, vocabulary: Vocabulary) -> Byline | None:
    """A row of a long list may begin or end in the middle of a name."""
    parts = re.split(r",| and ", text)
    for inner in (parts[:-1], parts[1:], parts[1:-1]) if len(parts) > 2 else ():
        byline = read_byline(",".join(inner), vocabulary.is_ordinary)
        if byline and len(byline.names) > 1 and not labels.INSTITUTION.search(text.lower()):
            return byline
    return None


def _byline_rows(title: Block, rows: list[Line], vocabulary: Vocabulary) -> list[Line]:
    """The first row of names, and the later ones that are set like it."""
    chosen: list[Line] = []
    for position, row in enumerate(rows):
        above = title.sheet.neighbour(row, -1)
        if above and above not in title.rows and len(above.text) < 40 and _OTHER_ROLE.search(above.text.lower()):
            if chosen:
                break
            continue
        if not chosen:
            if position < _ROWS_TO_FIRST_NAME and _read_row(row, vocabulary) and not _is_in_address(row, title.sheet):
                chosen.append(row)
        elif _belongs(row, chosen, title.sheet, vocabulary):
            chosen.append(row)
    return _in_reading_order(chosen)


def _in_reading_order(rows: list[Line]) -> list[Line]:
    bands: dict[Line, float] = {}
    for row in rows:
        bands[row] = next((top for other, top in bands.items() if _level(row, other)), row.top)
    return sorted(rows, key=lambda row: (bands[row], row.left))


def _is_in_address(row: Line, sheet: Sheet) -> bool:
    return any(
        labels.INSTITUTION.search(other.text.lower()) and same_size(row, other) and other.bold == row.bold
        for other in sheet.lead_in(row, 2)
    )


def _belongs(row: Line, chosen: list[Line], sheet: Sheet, vocabulary: Vocabulary) -> bool:
    first = chosen[0]
    beside = _level(row, chosen[-1])
    if not same_size(row, first, 0.12 if beside else 0.04) or bool(labels.CJK.match(row.text)) != bool(
        labels.CJK.match(first.text)
    ):
        return False
    above = sheet.neighbour(row, -1)
    if (
        above in chosen
        and above
        and _LIST_GOES_ON.search(above.text[-12:])
        and not labels.INSTITUTION.search(row.text.lower())
    ):
        return _read_row(row, vocabulary) is not None
    if above in chosen and above and _ends_inside_a_name(above, row, vocabulary):
        return True
    byline = _read_row(row, vocabulary)
    if (
        row.bold != first.bold
        or byline is None
        or (row.text[0] in "0123456789¹²³⁴⁵⁶⁷⁸⁹*†‡" and first.text[0].isalpha())
    ):
        return False
    if beside or not sheet.lead_in(row, 1):
        return True
    if _is_in_address(row, sheet):
        return False
    # Straight under a name and set like it, two capitalised words are often an employer, followed by an address.
    return byline.evident or (
        above in chosen
        and not any(re.search(r"@|,|\d", other.text) for other in sheet.run_on(row, 2) if "http" not in other.text)
    )


def _ends_inside_a_name(above: Line, row: Line, vocabulary: Vocabulary) -> bool:
    if "," not in above.text or labels.INSTITUTION.search(row.text.lower()):
        return False
    tail, head = re.split(r",| and ", above.text)[-1], re.split(r",| and ", row.text)[0]
    alone = [read_byline(part, vocabulary.is_ordinary) for part in (tail.strip(), head)]
    return (
        not all(alone)
        and tail.rstrip(".-")[-1:].isalpha()
        and bool(read_byline(f"{tail} {head}".strip(), vocabulary.is_ordinary))
        and (not alone[0] or len(tail.split()) < 3)
    )


def _read_rows(rows: list[Line], sheet: Sheet, vocabulary: Vocabulary) -> list[Byline]:
    whole = rows[:1]
    for previous, row in zip(rows, rows[1:], strict=False):
        if sheet.neighbour(row, -1) == previous and _ends_inside_a_name(previous, row, vocabulary):
            whole[-1] = whole[-1]._replace(text=vocabulary.join([whole[-1].text, row.text]))
        else:
            whole.append(row)
    return [byline for row in whole if (byline := _read_row(row, vocabulary))]


def _run_in_authors(title: Block, vocabulary: Vocabulary) -> Authors | None:
    """Older journals go straight on from the title: `... plates. By A. N. Other.`"""
    for start in re.finditer(r"(?<=[.,;] )[Bb]y ", title.text):
        if byline := read_byline(title.text[start.start() :], vocabulary.is_ordinary):
            return Found(byline.names, FIRST_PAGE) if byline.names else None
    for row in title.sheet.rows:
        if BY.match(row.text) and ":" in row.text and (byline := read_byline(row.text, vocabulary.is_ordinary)):
            return Found(byline.names, FIRST_PAGE) if byline.names else None
    return None


def _without_glued_letter(name: str, vocabulary: Vocabulary) -> str:
    """Drop an affiliation's letter from a family name that the document spells without it elsewhere."""
    family, comma, given = name.partition(",")
    if len(family) > 3 and family[-1] in "abcdef" and vocabulary.count(family) == 1:
        shorter = family[:-1]
        if vocabulary.has(shorter) and not vocabulary.is_ordinary(shorter):
            return shorter + comma + given
    return name


def _as_the_work_has_them(names: tuple[str, ...], sheet: Sheet, vocabulary: Vocabulary) -> tuple[str, ...]:
    """A cover sheet may put family names first without a comma, or cut the list short. The work's own page does not."""
    first = sorted(map(fold, names[0].replace(",", " ").split()))
    for row in sheet.rows[:20]:
        byline = _read_row(row, vocabulary)
        if (
            byline
            and len(byline.names) >= len(names)
            and first == sorted(map(fold, byline.names[0].replace(",", " ").split()))
        ):
            return byline.names if byline.names[0] != names[0] or len(byline.names) > len(names) else names
    return names
