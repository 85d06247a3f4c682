"""The files with a row on each line: TSV, JSON Lines and the topic terms."""

import json
from functools import partial

from litgit.reconciling.objects import Fields, Shape, canonical, choose, join_objects, parse_object
from litgit.reconciling.pieces import OURS, THEIRS, Piece, UnjoinableError, lines_of
from litgit.reconciling.rows import Row, join_rows
from litgit.reconciling.tables import KEY_NAMES, Dialect, join_cells, join_table

_TSV = Dialect(lambda line: line.split("\t"), "\t".join)


def join_tsv(*texts: str) -> list[Piece]:
    sides = list(map(lines_of, texts))
    if not all(side and side[0].strip() for side in sides[OURS:]):
        raise UnjoinableError("one version has no header")
    ours, theirs = ({name.strip().lower() for name in side[0].split("\t")} - {""} for side in sides[OURS:])
    if ours.isdisjoint(theirs):  # a title above the header, or another separator
        raise UnjoinableError("the two versions' first lines have no column in common")
    if any(_ends_in_open_quote(line) for side in sides for line in side):
        raise UnjoinableError("a quoted cell runs over several lines")
    return join_table(sides, _TSV)


def join_json_lines(*texts: str) -> list[Piece]:
    sides = [[(line, parse_object(line)) for line in lines_of(text) if line.strip()] for text in texts]

    def identifies(name: str) -> bool:
        keys = ([canonical(fields[name]) for _, fields in side if fields.get(name)] for side in sides)
        return all(len(set(found)) == len(side) for found, side in zip(keys, sides, strict=True))

    key = next(filter(identifies, KEY_NAMES), None)

    def row(line: str, fields: Fields) -> Row:
        alike = next((canonical(fields[name]) for name in KEY_NAMES if name in fields), "")
        return Row(canonical(fields[key] if key else fields), line, canonical(fields), alike=alike)

    return join_rows([[row(*pair) for pair in side] for side in sides], _join_fields)


def join_terms(*texts: str) -> list[Piece]:
    return join_rows([_term_rows(lines_of(text)) for text in texts], partial(join_cells, _TSV, 2))


def _ends_in_open_quote(line: str) -> bool:
    last = line.rpartition("\t")[2]
    return last.startswith('"') and last.count('"') % 2 == 1


def _join_fields(base: str | None, ours: str, theirs: str) -> tuple[str, str]:
    joined = join_objects([parse_object(line) for line in (base or "{}", ours, theirs)], Shape())
    is_spaced = '": ' in ours and '": ' in theirs
    write = partial(json.dumps, ensure_ascii=False, separators=(", ", ": ") if is_spaced else (",", ":"))
    return write(choose(joined, OURS)), write(choose(joined, THEIRS))


def _term_rows(lines: list[str]) -> list[Row]:
    from litgit.knowledge.phrases import words_of
    from litgit.knowledge.topic_terms import row_of

    rows: list[Row] = []
    for line in reversed(lines):
        if cells := row_of(line):
            key = b" ".join(words_of(cells["term"])).decode(errors="replace") or line
        else:  # a comment, or a blank line, which belongs to what follows it
            key = f"#{line}" if line.strip() or not rows else "\n" + rows[-1].key.removeprefix("\n")
        rows.append(Row(key, line, line.strip()))
    return rows[::-1]
