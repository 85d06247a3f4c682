"""Keeping the indentation of code that an empty line, a column or a page cuts into pieces."""

from collections.abc import Sequence

from litgit.convert.layout.model import Body, Kind, Paragraph

_DEEPEST_CONTINUATION = 32  # characters


def pitch_of(code: Paragraph) -> float:
    """The width of one character."""
    longest = max(code.rows, key=lambda row: 0 if row.cells else len(row.text))
    return max(0.6 * longest.size if longest.cells else (longest.right - longest.left) / len(longest.text), 1.0)


def carry_indentation(pages: Sequence[Sequence[Paragraph]], body: Body) -> None:
    """Give each piece of code that carries on another its indentation from the margin of the whole."""
    previous: Paragraph | None = None
    margin = 0.0
    interrupted = False
    for page in pages:
        for part in page:
            if part.kind is not Kind.CODE:
                # Footnotes come between the foot of one column and the head of the next.
                is_note = part.sideways or part.size < (1 - body.size_tolerance) * body.size
                previous, interrupted = previous if is_note else None, True
                continue
            left = min(row.left for row in part.rows)
            if previous and abs(previous.size - part.size) < 0.1 and part.page <= previous.page + 1:
                turns = part.page > previous.page or part.rows[0].baseline < previous.rows[-1].baseline
                if turns:
                    margin += _shift(previous, part, pages)
                characters = (left - margin) / pitch_of(part)
                is_whole = abs(characters - round(characters)) < 0.25
                if (turns or not interrupted) and is_whole and 0 < round(characters) <= _DEEPEST_CONTINUATION:
                    part.indent = left - margin
            previous, margin, interrupted = part, left - part.indent, False


def _shift(previous: Paragraph, part: Paragraph, pages: Sequence[Sequence[Paragraph]]) -> float:
    """How far the column of the one lies from that of the other. Facing pages may have different margins."""
    before, after = _column_edge(previous, pages), _column_edge(part, pages)
    return 0.0 if before is None or after is None else after - before


def _column_edge(code: Paragraph, pages: Sequence[Sequence[Paragraph]]) -> float | None:
    """Where prose starts in the code's column: on its page, or else on the last that faces the same way."""
    for index in range(code.page - 1, -1, -2)[:4]:
        edges = [
            other.left
            for other in pages[index]
            if other.kind is Kind.PROSE and not other.sideways and other.left - 1 < code.left < other.right
        ]
        if edges:
            return min(edges)
    return None
