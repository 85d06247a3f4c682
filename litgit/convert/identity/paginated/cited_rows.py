"""The rows of a page that a label gives to another work."""

from litgit.convert.document import Line
from litgit.convert.identity.identifiers import DOI_START
from litgit.convert.identity.other_works import PARAGRAPHS_IN_REACH, is_about_another, names_another, returns_to_own
from litgit.convert.identity.paginated.pages import PrintedSheet
from litgit.convert.identity.paginated.titles import TitleBlock
from litgit.text.folding import fold

_MOST_ROWS = 8
_WIDEST_GAP = 3.5  # from one row's top to the next, in sizes of type


def label_over(row: Line, sheet: PrintedSheet, title: TitleBlock | None) -> Line | None:
    """The row, this one or one shortly before it, that opens with a label such as `Original article:`."""
    paragraphs = 1
    current = row
    for _ in range(_MOST_ROWS):
        if (title and current in title.rows) or returns_to_own(current.text):
            return None
        if sheet.is_cover and _is_archives_label(current.text, title):
            return None
        if names_another(current.text):
            return None if _repeats_title(current, sheet, title) else current
        above = _label_beside(current, sheet) or sheet.neighbour(current, -1)
        if above is None or DOI_START.search(above.text):
            return None
        pitch = (current.top - above.top) / max(current.size, above.size)
        paragraphs += pitch > 1.55
        if pitch > _WIDEST_GAP or paragraphs > PARAGRAPHS_IN_REACH:
            return None
        current = above
    return None


def _is_archives_label(text: str, title: TitleBlock | None) -> bool:
    """On a repository's cover sheet, `Source:` and `Original publication:` say where this very work appeared."""
    is_original = text.lower().startswith(("originally", "original publication", "original citation"))
    return text.startswith("Source:") or (is_original and not (title and is_about_another(title.text)))


def _label_beside(row: Line, sheet: PrintedSheet) -> Line | None:
    """In a form, the label has a column of its own."""
    labels = (other for other in sheet.rows if other.text[-1] == ":" and abs(other.top - row.top) < 0.4 * row.size)
    return next((other for other in labels if other.right <= row.left and names_another(other.text)), None)


def _repeats_title(row: Line, sheet: PrintedSheet, title: TitleBlock | None) -> bool:
    """Whether `Comment on ...` is the work's own title again, in a running head or in its own citation."""
    if title is None or not fold(row.text).startswith(fold(title.text)[:25]):
        return False
    return sheet.in_margin(row) or any("cit" in other.text.lower()[:30] for other in sheet.lead_in(row))
