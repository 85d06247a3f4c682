"""The seeds, the candidates and the queue with its marks. litgit's formats are lit-tools' own, with additions."""

import hashlib
import json
import re
from typing import Any

from litgit.checks.files.tables import json_lines
from litgit.corpus.catalog import ids_by_name
from litgit.corpus.layout import CANDIDATES, QUEUE, SEEDS
from litgit.corpus.schema import violations
from litgit.importing.moving_in.lit_tools.state import Move
from litgit.importing.moving_in.lit_tools.tables import dump_table, parse_table
from litgit.knowledge.queue_sheet import WRITTEN, Mark, QueueError, Row, Sheet, parse_sheet
from litgit.text.folding import fold

_LISTS = ("seeds_back", "seeds_fwd", "edges")


def move_expansion(move: Move) -> None:
    _move_seeds(move)
    _move_queue(move, _move_candidates(move))
    if text := move.fresh(path := move.old.path("index", "WANTED.md")):
        move.set_aside(path, text, "the file", "`litgit wanted` makes this list from the stubs")
        move.note_moved(path, text)


def _move_seeds(move: Move) -> None:
    if not (text := move.fresh(path := move.old.path("index", "SEEDS.tsv"))):
        return None
    old, here = parse_table(text), parse_table(move.current(SEEDS))
    if old is None or here is None:
        return move.set_aside(path, text, "the file", f"{'it' if here else SEEDS} names no column slug")
    ids, rows = ids_by_name(move.holdings.catalog), list(here.rows.values())
    by_source = {ids.get(row.get("slug", "")): row for row in rows}
    for line, row in old.rows.items():
        source = move.ids.get(row.get("slug", ""))
        faults = [fault.message for fault in violations("seed", row)] if source else ["it is of no work in the folder"]
        if faults or not source:
            move.set_aside(path, text, f"line {line}", faults[0])
        elif source not in by_source:
            by_source[source] = {**row, "slug": row["slug"] if ids.get(row["slug"]) == source else source}
            rows.append(by_source[source])
        else:
            own = by_source[source]
            if differing := [k for k, v in row.items() if own.setdefault(k, v) != v and k not in ("slug", "bibkey")]:
                move.set_aside(path, text, f"line {line}", f"{SEEDS} has another {', '.join(differing)}, which stays")
    columns = here.columns | {key: name for key, name in old.columns.items() if key not in here.columns}
    return move.settle(path, text, SEEDS, dump_table(columns, rows) if rows else move.current(SEEDS))


def _move_candidates(move: Move) -> dict[str, str]:
    """Returns, for each old ref of a work that the corpus has under another id, the ref that it has here."""
    if not (text := move.old.text(path := move.old.path("index", "candidates.jsonl"))):
        return {}
    nesting, is_new = move.corpus.settings.limits.nesting, move.is_new(path, text)
    lines = move.current(CANDIDATES).rstrip("\n").split("\n")
    rows = {at: row for at, row in json_lines("\n".join(lines), nesting) if isinstance(row, dict)}
    known, refs = {mark: at for at, row in rows.items() for mark in _marks(row)}, dict[str, str]()
    for line, row in json_lines(text, nesting):
        if fault := _fault(row):
            if is_new:
                move.set_aside(path, text, f"line {line}", fault)
            continue
        row = _with_ids(move, row)
        if at := next((known[mark] for mark in _marks(row) if mark in known), None):
            refs |= dict.fromkeys(_refs(row), _refs(rows[at])[0])
            if (joined := _joined(rows[at], row)) != rows[at]:
                rows[at], lines[at - 1] = joined, _line(joined)
        else:
            lines.append(_line(row))
    if is_new:
        move.settle(path, text, CANDIDATES, "".join(f"{line}\n" for line in lines if line))
    else:
        move.tell(path, "unchanged")
    return refs


def _fault(row: Any) -> str | None:
    if not isinstance(row, dict):
        return f"it does not parse: {row}" if isinstance(row, Exception) else "it holds no JSON object"
    if faults := violations("candidate", row):
        return faults[0].message
    return None if all(edge.get("seed") for edge in row.get("edges") or ()) else "an edge names no seed"


def _with_ids(move: Move, row: dict[str, Any]) -> dict[str, Any]:
    """A seed is counted by its id, or one that is harvested again would count twice."""
    row = row | {key: [move.ids.get(slug, slug) for slug in row[key]] for key in _LISTS[:2] if row.get(key)}
    edges = [{**edge, "seed": move.ids.get(edge["seed"], edge["seed"])} for edge in row.get("edges") or ()]
    return row | ({"edges": edges} if edges else {})


def _marks(row: dict[str, Any]) -> list[tuple[str, str]]:
    title = fold(str(row.get("title") or ""))
    marks = {"id": row.get("id"), "doi": row.get("doi"), "title": title and f"{title} {row.get('year')}"}
    return [(kind, str(value).lower()) for kind, value in marks.items() if value]


def _refs(row: dict[str, Any]) -> list[str]:
    """Each that a queue may have for it, the likeliest first."""
    title = re.sub("[^a-z0-9]", "", fold(str(row.get("title") or "")))
    hashed = hashlib.sha1(title.encode(), usedforsecurity=False).hexdigest()
    return [str(name)[:10] for name in (row.get("id"), hashed, title) if name]


def _joined(own: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    joined = own | {key: value for key, value in old.items() if own.get(key) in (None, "", []) and key != "id"}
    for key in _LISTS[:2]:
        joined |= {key: list(dict.fromkeys([*own[key], *old[key]]))} if own.get(key) and old.get(key) else {}
    if own.get("edges"):
        known = [(edge.get("seed"), edge.get("dir")) for edge in own["edges"] if isinstance(edge, dict)]
        joined["edges"] = own["edges"] + [e for e in old.get("edges") or () if (e["seed"], e.get("dir")) not in known]
    return joined


def _line(row: dict[str, Any]) -> str:
    return json.dumps(row, ensure_ascii=False, separators=(",", ":"))


def _move_queue(move: Move, refs: dict[str, str]) -> None:
    if not (text := move.fresh(path := move.old.path("index", "CANDIDATES.md"))):
        return None
    try:
        here = parse_sheet(move.current(QUEUE))
    except QueueError as error:
        return move.old.leave(path, "the file", f"mend the corpus's own queue, and import again: {error}")
    lines = text.split("\n")
    try:
        old = parse_sheet(text)
    except QueueError as error:
        for number, why in re.findall(rf"(?m)^{re.escape(QUEUE)}:(\d+): (.*)", str(error)):
            move.set_aside(path, text, f"line {number}", why)
            lines[int(number) - 1] = "\0"
        old = parse_sheet("\n".join(line for line in lines if line != "\0"))
    for row in (row for row in old.rows if refs.get(row.ref, row.ref) != row.ref):
        old.lines[row.line - 1] = old.lines[row.line - 1].replace(row.ref, refs[row.ref], 1)
    old = parse_sheet("\n".join(old.lines))
    if not here.columns:
        own = move.current(QUEUE).rstrip()
        return move.settle(path, text, QUEUE, f"{own}\n\n{chr(10).join(old.lines).rstrip()}\n".lstrip("\n"))
    return move.settle(path, text, QUEUE, _joined_queues(move, path, text, here, old))


def _joined_queues(move: Move, path: str, text: str, here: Sheet, old: Sheet) -> str:
    own, marks, added = {row.ref: row for row in here.rows}, dict[int, Mark](), list[Row]()
    for row in old.rows:
        if row.ref not in own:
            added.append(row)
        elif own[row.ref].mark == "skip":
            marks[own[row.ref].line] = row.mark
        elif row.mark not in ("skip", own[row.ref].mark):
            move.set_aside(path, text, f"the mark on {row.ref}", "the corpus's queue has another, which stays")
    names = [name.lower() for name in here.columns]
    if lost := [name for name in old.columns if name and name.lower() not in names]:
        move.set_aside(path, text, f"the columns {', '.join(lost)}", "the corpus's queue has none such")
    if any(line.strip() for line in old.own_sections):
        move.set_aside(path, text, "its own sections", "the corpus has a queue already")
    rows = []
    for row in added:
        cells = {name.lower(): cell for name, cell in row.cells.items()}
        written = [WRITTEN[row.mark] if at == here.place_of_ref - 1 else cells.get(n, "") for at, n in enumerate(names)]
        rows.append(f"| {' | '.join(written)} |")
    return here.edited(marks, rows=rows, blocks=[line for row in added for line in old.block_of(row.ref)])
