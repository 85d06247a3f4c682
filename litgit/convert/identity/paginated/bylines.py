"""Finding the authors around the title, and checking those in the metadata against the page."""

import re
from itertools import pairwise

from litgit.convert.document import Line
from litgit.convert.identity import labels
from litgit.convert.identity.evidence import FIRST_PAGE, GUESS, METADATA, Found
from litgit.convert.identity.paginated.pages import PrintedSheet, is_prose, overlap, same_size
from litgit.convert.identity.paginated.titles import TitleBlock
from litgit.convert.identity.people import BY, ET_AL, INCOMPLETE, Byline, read_byline, stated_authors, unique
from litgit.convert.identity.vocabulary import Vocabulary
from litgit.text.folding import fold
from litgit.text.names import author_string, family_name

Authors = Found[tuple[str, ...]]

_ROWS_TO_FIRST_NAME = 8
_MOST_ROWS = 80
_OTHER_ROLE = re.compile(
    r"\b(?:supervis|advis[oe]r|committee|edit(?:ed|ors?)\b|communicated|reviewe[dr]|translat|examiner|jury|directeur"
    r"|betreuer"
    r"|gutachter|approved|foreword by)"
)
_POST = re.compile(r"\b(?:professor|lecturer|fellow|member|author|director|doctor|engineer|late|formerly)\b")
_STARTS_WITH_MARK = re.compile(r"[\d¹²³⁰-⁹ᵃ-ᵏ*†‡^]")
_BETWEEN_NAMES = re.compile(r"[,·]| and | & ")
_LIST_GOES_ON = re.compile(r"(?:[,·&;，]|\band)[\W\d¹²³⁰-⁹]{0,8}$", re.IGNORECASE)


def choose_authors(
    sheets: list[PrintedSheet], title: TitleBlock | None, stated: list[str], vocabulary: Vocabulary
) -> Authors | None:
    printed = _printed_authors(sheets, title, vocabulary) if title else None
    claimed = stated_authors(stated)
    # Whoever made the file is often named as its author.
    if not claimed or not all(_is_printed(name, sheets) for name in claimed):
        return printed
    if printed and printed.origin != GUESS:
        families = [fold(family_name(name)) for name in claimed]
        if len(claimed) <= len(printed.value) or fold(family_name(printed.value[0])) not in families:
            return printed
    return Found(claimed, METADATA, INCOMPLETE if any(map(ET_AL.search, stated)) else "")


def unchecked_authors(stated: list[str]) -> Authors | None:
    """The metadata's authors, for a file with no text to check them against."""
    names = stated_authors(stated)
    as_printed = (" ".join(reversed(name.split(", "))) for name in names)
    if not names or not all(read_byline(name) for name in as_printed):
        return None
    return Found(
        names, METADATA, "The authors are from the file's metadata, and could not be checked against its pages."
    )


def _is_printed(name: str, sheets: list[PrintedSheet]) -> bool:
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


def _printed_authors(sheets: list[PrintedSheet], title: TitleBlock, vocabulary: Vocabulary) -> Authors | None:
    below = _byline_rows(title, _rows_below(title), vocabulary)
    above = _byline_rows(title, _rows_above(title), vocabulary)
    # A lone pair of capitalised words under the title is a subtitle if there is a plain by-line over it.
    rows = above if not below or (_is_evident(above, vocabulary) and not _is_evident(below, vocabulary)) else below
    if not rows:
        return _labelled_authors(title, vocabulary)
    bylines = _read_rows(rows, title.sheet, vocabulary)
    names = unique(
        _corrected(one, vocabulary) for byline in bylines for name in byline.names for one in _unfused(name, sheets)
    )
    if not names:
        return None
    if title.sheet.is_cover and len(sheets) > 1:
        names = _as_the_work_has_them(names, sheets[1], vocabulary)
    if any(ET_AL.search(row.text) for row in rows):
        return Found(names, FIRST_PAGE, INCOMPLETE)
    # Lines of bare capitals on a title page may as well be its subtitle.
    is_bare = len(rows) > 1 and all(
        row.text.isupper() and row.text.replace(" ", "").rstrip(".").isalpha() for row in rows
    )
    # Four words in capitals may be two names that have lost what stood between them.
    is_bare = is_bare or (rows[0].text.isupper() and len(names) == 1 and _has_four_words(names[0]))
    if not is_bare and (_is_evident(rows, vocabulary) or _is_confirmed(rows[0], names[0], title.sheet, sheets)):
        return Found(names, FIRST_PAGE)
    return Found(
        names, GUESS, "The authors are a guess: the words near the title look like names, but nothing confirms it."
    )


def _has_four_words(name: str) -> bool:
    return [len(word.strip(".,")) > 2 and word[0].isupper() for word in name.split()] == [True] * 4


def _unfused(name: str, sheets: list[PrintedSheet]) -> tuple[str, ...]:
    """The two names in it, if the opening pages also give each a row. OCR may glue a one-letter `and` to the first."""
    if not _has_four_words(name) or name.count(",") != 1:
        return (name,)
    words = " ".join(reversed(name.split(", "))).split()
    first, second = " ".join(words[:2]), " ".join(words[2:])
    rows = {fold(row.text) for sheet in sheets for row in sheet.rows[:_MOST_ROWS]}
    alone = next((form for form in (first, first[:-1]) if fold(form) in rows), None)
    return stated_authors([alone, second]) if alone and fold(second) in rows else (name,)


def _is_evident(rows: list[Line], vocabulary: Vocabulary) -> bool:
    return any(byline.evident for row in rows if (byline := _read_row(row, vocabulary)))


def _is_confirmed(row: Line, name: str, sheet: PrintedSheet, sheets: list[PrintedSheet]) -> bool:
    """Whether an address, a date or the abstract follows the name, or it comes again in a running head or a note."""
    below = sheet.neighbour(row, 1)
    above = sheet.neighbour(row, -1)
    if "@" in row.text or (above and BY.fullmatch(above.text)):
        return True
    if below and below.top - row.top < 5 * row.size:
        lower = below.text.lower()
        follows = labels.INSTITUTION.search(lower) or "@" in lower or labels.DATE_ALONE.fullmatch(lower)
        if follows or labels.RUN_IN_LABEL.match(lower) or labels.SECTION_HEADING.fullmatch(lower):
            return True
    family = fold(family_name(name))
    ordinary = any(family_name(name).lower() in other.text.split() for other in sheet.rows)
    return not ordinary and sum(other.folded.count(family) for other in sheets) > 1


def _rows_below(title: TitleBlock) -> list[Line]:
    """The rows between the title and the abstract or the text, leaving out a column beside them."""
    last = title.rows[-1]
    span = last._replace(left=min(row.left for row in title.rows), right=max(row.right for row in title.rows))
    rows: list[Line] = []
    prose = 0
    for row in (row for row in title.sheet.rows if row.top > last.top + 0.4 * last.size):
        if overlap(row, span):
            prose = prose + 1 if is_prose(row.text) else 0
            if prose == 3 or labels.SECTION_HEADING.fullmatch(row.text) or labels.RUN_IN_LABEL.match(row.text):
                break
        rows.append(row)
    rows = rows[:_MOST_ROWS]
    return [row for row in rows if overlap(row, span) or _is_in_grid(row, rows, span)]


def _is_in_grid(row: Line, rows: list[Line], title: Line) -> bool:
    """A grid of authors can be wider than the title. A row of it has a like row under the title or beyond it."""
    return any(
        _level(row, other)
        and same_size(row, other)
        and (other.right > title.left if row.left < title.left else other.left < title.right)
        for other in rows
    )


def _rows_above(title: TitleBlock) -> list[Line]:
    row = title.sheet.neighbour(title.rows[0], -1)
    if row is None or (title.sheet.in_margin(row) and row.size < 9):
        return []
    return [*(other for other in title.sheet.lead_in(row) if same_size(other, row)), row]


def _level(one: Line, other: Line) -> bool:
    return abs(one.top - other.top) < 0.4 * one.size


def _read_row(row: Line, vocabulary: Vocabulary) -> Byline | None:
    spread = row.right - row.left > (0.72 if row.text.isupper() else 0.6) * row.size * len(row.text)
    return read_byline(row.text, vocabulary.is_ordinary, spread=spread) or _read_broken_row(row.text, vocabulary)


def _read_broken_row(text: str, vocabulary: Vocabulary) -> Byline | None:
    """A row of a long list may begin or end in the middle of a name."""
    parts = _BETWEEN_NAMES.split(text)
    for inner in (parts[:-1], parts[1:], parts[1:-1]) if len(parts) > 2 else ():
        byline = read_byline(",".join(inner), vocabulary.is_ordinary)
        if byline and len(byline.names) > 1 and not labels.INSTITUTION.search(text.lower()):
            return byline
    return None


def _byline_rows(title: TitleBlock, rows: list[Line], vocabulary: Vocabulary) -> list[Line]:
    """The first row of names, and the later ones that are set like it."""
    chosen: list[Line] = []
    for position, row in enumerate(rows):
        above = title.sheet.neighbour(row, -1)
        if above and above not in title.rows and len(above.text) < 40 and _OTHER_ROLE.search(above.text.lower()):
            if chosen:
                break
            continue
        if len(row.text) < 60 and position < _ROWS_TO_FIRST_NAME and _is_in_phrase(row, title, vocabulary):
            continue
        if not chosen:
            if position < _ROWS_TO_FIRST_NAME and _read_row(row, vocabulary) and not _is_in_address(row, title.sheet):
                chosen.append(row)
        elif _belongs(row, chosen, title.sheet, vocabulary):
            chosen.append(row)
    return _in_reading_order(chosen)


def _is_in_phrase(row: Line, title: TitleBlock, vocabulary: Vocabulary) -> bool:
    """Whether the row is one of several over which a subtitle runs. In capitals, any two words look like a name."""
    if not row.text.rstrip(".").replace(" ", "").isalpha() or BY.match(row.text):
        return False
    above, below = title.sheet.lead_in(row, 1), title.sheet.run_on(row, 1)
    if above and (BY.fullmatch(above[0].text) or above[0].text.endswith(":")):
        return False
    for other in (*above, *below):
        lower = other.text.lower()
        if other in title.rows or not same_size(row, other) or other.bold != row.bold or len(lower.split()) < 2:
            continue
        runs_on = (row.text.isupper() and other.text.isupper()) or (other in below and lower[:3] == "of ")
        is_about_a_person = labels.INSTITUTION.search(lower) or _POST.search(lower) or re.search(r"[\d@]", lower)
        is_heading = labels.SECTION_HEADING.fullmatch(lower) or BY.match(lower)
        if runs_on and not (is_about_a_person or is_heading or _read_row(other, vocabulary)):
            return True
    return False


def _in_reading_order(rows: list[Line]) -> list[Line]:
    bands: dict[Line, float] = {}
    for row in rows:
        bands[row] = next((top for other, top in bands.items() if _level(row, other)), row.top)
    return sorted(rows, key=lambda row: (bands[row], row.left))


def _is_in_address(row: Line, sheet: PrintedSheet) -> bool:
    return not BY.match(row.text) and any(
        labels.INSTITUTION.search(other.text.lower()) and same_size(row, other) and other.bold == row.bold
        for other in sheet.lead_in(row, 2)
    )


def _belongs(row: Line, chosen: list[Line], sheet: PrintedSheet, vocabulary: Vocabulary) -> bool:
    """Whether the row carries on the list of authors."""
    first, beside = chosen[0], _level(row, chosen[-1])
    # In a bilingual heading the same people are named twice.
    same_script = bool(labels.CJK.match(row.text)) == bool(labels.CJK.match(first.text))
    nearest = sheet.neighbour(row, -1)
    after_and = nearest is not None and nearest.text.lower() in ("and", "&")
    if not same_script or not same_size(row, first, 0.15 if beside or after_and else 0.04):
        return False
    above = next(iter(sheet.lead_in(row, 1)), None)
    byline = _read_row(row, vocabulary)
    if after_and or (above and above in chosen and _LIST_GOES_ON.search(above.text[-16:])):
        return byline is not None
    if above and above in chosen and _ends_inside_a_name(above, row, vocabulary):
        return True
    if byline is None or row.bold != first.bold or (_STARTS_WITH_MARK.match(row.text) and first.text[0].isalpha()):
        return False
    if beside or above is None:
        return True
    if _is_in_address(row, sheet):
        return False
    # Straight under a name and set like it, two capitalised words are often an employer, followed by an address.
    addressed = any(re.search(r"[@,\d]", other.text) for other in sheet.run_on(row, 2) if "http" not in other.text)
    return byline.evident or (above in chosen and not addressed)


def _ends_inside_a_name(above: Line, row: Line, vocabulary: Vocabulary) -> bool:
    if "," not in above.text or labels.INSTITUTION.search(row.text.lower()):
        return False
    tail, head = _BETWEEN_NAMES.split(above.text)[-1].strip(), _BETWEEN_NAMES.split(row.text)[0]
    if not tail.rstrip(".-")[-1:].isalpha() or not read_byline(f"{tail} {head}", vocabulary.is_ordinary):
        return False
    if not read_byline(tail, vocabulary.is_ordinary):
        return True
    # After what could be a whole name, one word alone is a country unless the list goes on or it has a footnote mark.
    return not read_byline(head, vocabulary.is_ordinary) and (head != row.text or not head[-1].isalpha())


def _read_rows(rows: list[Line], sheet: PrintedSheet, vocabulary: Vocabulary) -> list[Byline]:
    whole = rows[:1]
    for previous, row in pairwise(rows):
        if sheet.neighbour(row, -1) == previous and _ends_inside_a_name(previous, row, vocabulary):
            whole[-1] = whole[-1]._replace(text=vocabulary.join([whole[-1].text, row.text]))
        else:
            whole.append(row)
    return [byline for row in whole if (byline := _read_row(row, vocabulary))]


def _labelled_authors(title: TitleBlock, vocabulary: Vocabulary) -> Authors | None:
    """Names after `By` in the title's own row, as older journals have them, or after `Authors:` on its page."""
    run_in = [title.text[match.start() :] for match in re.finditer(r"(?<=[.,;] )[Bb]y ", title.text)]
    labelled = [row.text for row in title.sheet.rows if (label := BY.match(row.text)) and ":" in label[0]]
    bylines = (read_byline(text, vocabulary.is_ordinary) for text in [*run_in, *labelled])
    return next((Found(byline.names, FIRST_PAGE) for byline in bylines if byline and byline.names), None)


def _corrected(name: str, vocabulary: Vocabulary) -> str:
    """The name, mended where the document's running heads or its own citation spell the family name otherwise."""
    family, _, given = name.partition(", ")
    if not given or "," in given or "{" in family:
        return name
    # An affiliation's letter, where the text layer does not say that it is raised.
    shorter = family[:-1]
    glued = len(family) > 3 and family[-1] in "abcdef" and vocabulary.count(family) == 1
    if glued and vocabulary.has(shorter) and not vocabulary.is_ordinary(shorter):
        return author_string(shorter, given)
    rest, _, middle = given.rpartition(" ")
    if (
        rest
        and len(middle) > 2
        and any(vocabulary.count(f"{middle} {family}{end}") for end in (" et al", f", {given[0]}."))
    ):
        double = vocabulary.count(f"{middle} {family}") > vocabulary.count(f"{given} {family}")
        return author_string(f"{middle} {family}", rest) if double else name
    return name


def _as_the_work_has_them(names: tuple[str, ...], sheet: PrintedSheet, vocabulary: Vocabulary) -> tuple[str, ...]:
    """A cover sheet may put family names first without a comma, or cut the list short. The work's own page does not."""

    def words(name: str) -> list[str]:
        return sorted(map(fold, name.split()))

    for row in sheet.rows[:20]:
        byline = _read_row(row, vocabulary)
        if byline and len(byline.names) >= len(names) and words(byline.names[0]) == words(names[0]):
            return byline.names if byline.names[0] != names[0] or len(byline.names) > len(names) else names
    return names
