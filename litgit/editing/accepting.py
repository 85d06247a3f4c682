"""`litgit accept`: recording that someone has read a flagged passage, and why it may stay."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from litgit.checks.injection.flags import flags_by_file
from litgit.checks.injection.scanning import skills_in
from litgit.corpus.accepted import Acceptance, load_accepted, parse_accepted, standalone_file
from litgit.corpus.cache import write_atomically
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.layout import ACCEPTED
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.knowledge.files import read_writing
from litgit.text.cleaning import clean_line
from litgit.text.injection import scan
from litgit.text.markers import CONFLICT_MARKER
from litgit.text.wording import some_of

_HEADER = "hash\treason\tpath"


@dataclass(frozen=True)
class AcceptedPassage:
    hash: str
    reason: str
    places: list[str] | None  # as `path:line`; None where there is no corpus to look in
    text: str | None = None


@dataclass(frozen=True)
class AcceptReport:
    path: Path
    passages: list[AcceptedPassage]
    outcome: Outcome = field(default_factory=Outcome)


def accept_passages(
    corpus: Corpus | None, hashes: Sequence[str], reason: str, *, commit: bool = True, notify: Notify = ignore
) -> AcceptReport:
    """Without a corpus, the rows go into a file at the repository's root, which is the user's to commit."""
    reason, hashes = clean_line(reason), list(dict.fromkeys(given.strip().lower() for given in hashes))
    for given in hashes:
        if not re.fullmatch("[0-9a-f]{16}", given):
            raise LitgitError(f"{given!r} is no passage's hash. `litgit check` prints its 16 digits with each flag.")
    if not reason:
        raise LitgitError("the reason is empty. Say in a sentence why the passage may stay: --reason TEXT.")
    if flags := scan(reason):
        raise LitgitError(f"the reason would be flagged itself: {flags[0].why}. Give it in your own words.")
    rows = {given: Acceptance(given, reason, 0) for given in hashes}
    if corpus is None:
        path, passages = standalone_file(), _described(None, rows)
        write_atomically(path, _with_rows(path.name, _loose_text(), passages).encode())
        return AcceptReport(path, passages)
    with writing(corpus, notify) as writer:
        passages, before = _described(corpus, rows), read_writing(WorkTree(corpus), ACCEPTED)
        after = _with_rows(ACCEPTED, before, passages)
        owed = [pending for pending in writer.pending if ACCEPTED in pending.paths]
        if after != before:
            is_edited = bool(before and not owed and corpus.repository.uncommitted(corpus.prefix + ACCEPTED))
            if is_edited:
                writer.outcome.warnings.append(f"{ACCEPTED} holds edits of yours, so it is left for you to commit.")
            message = f"accept: {some_of(hashes, 2)}\n\n{reason}"
            change = Change(message, {ACCEPTED: after.encode()}, frozenset([ACCEPTED] if is_edited else ()))
            owed += writer.apply(Plan([change]), commit=commit)
        if commit:
            writer.commit(owed)
        return AcceptReport(corpus.root / ACCEPTED, passages, writer.outcome)


def accepted_passages(corpus: Corpus | None) -> AcceptReport:
    if corpus is None:
        return AcceptReport(standalone_file(), _described(None, parse_accepted(_loose_text())))
    return AcceptReport(corpus.root / ACCEPTED, _described(corpus, load_accepted(WorkTree(corpus))))


def _loose_text() -> str:
    return decode_text(path.read_bytes()) if (path := standalone_file()).is_file() else ""


def _described(corpus: Corpus | None, rows: Mapping[str, Acceptance]) -> list[AcceptedPassage]:
    if corpus is None or not rows:
        return [AcceptedPassage(row.hash, row.reason, None) for row in rows.values()]
    tree, places, texts = WorkTree(corpus), {given: list[str]() for given in rows}, dict[str, str]()
    around = tree.surroundings
    skills = flags_by_file(around, list(filter(None, skills_in(around).values()))) if around else ()
    for path, found in chain(flags_by_file(tree, tree.paths()), skills):
        for flag in (flag for flag, _ in found or () if flag.hash in rows):
            places[flag.hash].append(f"{path}:{flag.line}")
            texts[flag.hash] = flag.text
    return [AcceptedPassage(row.hash, row.reason, places[row.hash], texts.get(row.hash)) for row in rows.values()]


def _with_rows(name: str, table: str, passages: list[AcceptedPassage]) -> str:
    """The passage itself is left out, or this file would carry it to agents."""
    if CONFLICT_MARKER.search(table):
        raise LitgitError(f"{name} holds git's conflict markers. Keep both sides' rows, and delete the markers.")
    header, *lines = [line.rstrip("\r") for line in table.strip("\r\n").split("\n")] if table.strip() else [_HEADER]
    columns = [column.strip().lower() for column in header.split("\t")]
    if not {"hash", "reason"} <= set(columns):
        raise LitgitError(f"{name} must start with the names of its columns, hash and reason, with tabs between.")
    rows = [(cells := line.split("\t")) + [""] * (len(columns) - len(cells)) for line in lines]
    for passage in passages:
        same = [row for row in rows if row[columns.index("hash")].strip().lower() == passage.hash]
        for row in same:
            row[columns.index("reason")] = passage.reason
        if not same:
            path = clean_line(passage.places[0].rpartition(":")[0]) if passage.places else ""
            cells_by_name = {"hash": passage.hash, "reason": passage.reason, "path": path}
            rows.append([cells_by_name.get(column, "") for column in columns])
    return "\n".join([header, *map("\t".join, rows), ""])
