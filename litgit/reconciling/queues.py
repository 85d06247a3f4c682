"""Joining two versions of `index/CANDIDATES.md`. Only people's marks and notes can clash: the rest is generated."""

from litgit.knowledge.queue_sheet import LITGITS_COLUMNS, Row, Sheet, parse_sheet
from litgit.reconciling.pieces import Clash, Piece, UnjoinableError, lines_of
from litgit.reconciling.sequences import joined_sequence

_Said = tuple[str, str, tuple[tuple[str, str], ...]]
_NOTHING: _Said = ("skip", "", ())


def join_queues(*texts: str) -> list[Piece]:
    """The header and the order are our side's, unless only theirs ranked again."""
    base, ours, theirs = sheets = [parse_sheet(text) for text in texts]
    if _header(ours) == _header(base) != _header(theirs):
        lead, other = theirs, ours
    else:
        lead, other = ours, theirs
    if not lead.columns or lead.columns != other.columns:
        raise UnjoinableError("the two queues have different columns")
    old, mine, yours = ({row.ref: row for row in sheet.rows} for sheet in (base, lead, other))
    stand_ins: dict[str, Piece] = {}
    dropped, added, blocks = [], [], []
    for ref in {**mine, **yours}:
        was, one, two = (rows.get(ref) for rows in (old, mine, yours))
        if one and two:
            if _said(two) not in (_said(was), _said(one)):
                is_disputed = _said(one) != _said(was)
                versions = ([_line(sheet, row) for row in sheet.rows if row.ref == ref] for sheet in sheets)
                stand_ins[_line(lead, one)] = Clash(*versions) if is_disputed else _line(other, two)
        elif one:
            # A row that one side ingested or rejected goes, unless the other has marked it since.
            dropped += [one] if was and _said(one) in (_said(was), _NOTHING) else []
        elif two and _said(two) not in (_said(was), _NOTHING):
            added.append(_line(other, two))
            blocks += other.block_of(ref)
    lines = lines_of(lead.edited(dropped=dropped, rows=added, blocks=blocks))
    pieces = [stand_ins.get(line, line) for line in lines]
    if _notes(other) in (_notes(base), _notes(lead)):
        return pieces
    generated = len(lines) - len(_notes(lead))
    if lines[generated:] != _notes(lead):
        raise UnjoinableError("a section of your own lies among those that litgit writes")
    return [*pieces[:generated], *([] if _notes(lead) else [""]), *joined_sequence(*map(_notes, sheets))]


def _said(row: Row | None) -> _Said:
    if row is None:
        return _NOTHING
    notes = ((name, cell) for name, cell in row.cells.items() if name.lower() not in LITGITS_COLUMNS and cell)
    return row.mark, row.reason, tuple(notes)


def _line(sheet: Sheet, row: Row) -> str:
    return sheet.lines[row.line - 1]


def _header(sheet: Sheet) -> list[str]:
    return sheet.lines[: sheet.rows[0].line - 1 if sheet.rows else sheet.table_end]


def _notes(sheet: Sheet) -> list[str]:
    return lines_of("\n".join(sheet.own_sections).rstrip("\n"))
