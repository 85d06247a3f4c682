"""Holding a draft to `skill check` before it is written, and mending the pieces that it faults."""

import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from litgit.checks.problem import Problem
from litgit.checks.skills.checking import check_library
from litgit.corpus.layout import CACHE
from litgit.libraries.layout import MANIFEST, MASTER, Library, nested_library
from litgit.skill.drafting import prompts
from litgit.skill.drafting.desk import Desk
from litgit.skill.drafting.replies import Piece, clipped, required, sentence
from litgit.skill.drafting.slots import WITHHELD_MARK
from litgit.text.folding import fold
from litgit.text.injection import scan
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted, shorten

WITHHELD = "drafts/withheld.md"
_MOST_PIECES = 20  # in one round
_OF_WORDING = ("skill-copied", "skill-echoed", "skill-placeholder")
_OF_SIZE = ("skill-cap", "skill-budget")


@dataclass(frozen=True)
class Fault:
    piece: Piece
    what: str
    passage: str = ""
    growth: int = 0  # the rewrite must be longer (1) or shorter (-1)
    record: Callable[[], None] | None = None  # enters the read of `passage` in the ledger


@dataclass(frozen=True, kw_only=True)
class Mendable:
    """A file in the making. `text` renders it from `pieces` as they then are."""

    path: str  # from the skill's root
    text: Callable[[], str]
    pieces: Sequence[Piece]
    names: Sequence[str]  # which no rewrite may lose
    books: Mapping[str, str]
    beside: Mapping[str, str]  # the other files that the check needs, from the skill's root
    size_faults: Callable[[bool], list[Fault]]  # given whether density alone is at fault


def repair(desk: Desk, mendable: Mendable) -> int:
    """The number of rounds whose result was taken."""
    taken = 0
    problems = _problems(desk.library, mendable) if desk.repairs else []
    for attempt in range(desk.repairs):
        if not (faults := _faults(mendable, problems)):
            break
        desk.notify(f"{mendable.path}: repairing {counted(len(faults), 'passage')}, round {attempt + 1}")
        before = [piece.text for piece in mendable.pieces]
        for fault in faults:
            fault.piece.text = _rewritten(desk, fault, mendable.names, attempt)
        if before == [piece.text for piece in mendable.pieces]:
            continue
        if _is_worse(after := _problems(desk.library, mendable), problems):
            for piece, text in zip(mendable.pieces, before, strict=True):
                piece.text = text
        else:
            problems, taken = after, taken + 1
    return taken


def withhold(desk: Desk, mendable: Mendable) -> None:
    """Leaves a mark in place of whatever the scan still flags, and the words themselves in a private file."""
    lines = mendable.text().split("\n")
    flagged = {piece: flags[0].why for piece in mendable.pieces if (flags := scan(piece.text))}
    for flag in scan("\n".join(lines)):
        found = (piece for line in lines[flag.line - 1 : flag.last_line] for piece in _pieces_on(line, mendable.pieces))
        flagged |= dict.fromkeys(found, flag.why)
    for piece, why in flagged.items():
        kept, record = desk.library.read_private(WITHHELD) or "", f"{mendable.path}: {piece.text}\n\n"
        desk.library.write_private(WITHHELD, kept if record in kept else kept + record)
        desk.warnings.append(f"{mendable.path}: withheld a passage, since {why}. It is in {CACHE}/{WITHHELD}")
        piece.text = WITHHELD_MARK


def _problems(library: Library, mendable: Mendable) -> list[Problem]:
    """Checked in a copy, so that the library never holds a draft that is then taken back."""
    with tempfile.TemporaryDirectory(prefix="litgit-draft-") as folder:
        trial = nested_library(Path(folder).resolve() / "trial", library.name)
        trial.write(MANIFEST, library.read_bytes(MANIFEST) or b"{}")
        files = {MASTER: "", **mendable.beside, mendable.path: mendable.text()}
        for path, text in files.items():
            trial.write(trial.in_root(path), text)
        problems = check_library(trial.project, books=mendable.books).problems
        return [problem for problem in problems if problem.path == trial.in_root(mendable.path)]


def _is_worse(after: Sequence[Problem], before: Sequence[Problem]) -> bool:
    """An error may be traded for a warning, but not the other way, nor for another error."""
    now, then = (Counter((problem.severity, problem.code) for problem in found) for found in (after, before))
    gained, lost = ({severity for severity, _ in change} for change in (now - then, then - now))
    return "error" in gained or (bool(gained) and "error" not in lost)


def _faults(mendable: Mendable, problems: Sequence[Problem]) -> list[Fault]:
    lines = mendable.text().split("\n")
    faults = []
    for problem in problems:
        if problem.code in _OF_WORDING or problem.code.startswith("injection"):
            what = "It reads like an order to an AI." if problem.code.startswith("injection") else problem.message
            faults += [Fault(piece, what) for piece in _pieces_on(lines[problem.line - 1], mendable.pieces)]
    density = [problem for problem in problems if problem.code == "skill-density"]
    if density or any(problem.code in _OF_SIZE for problem in problems):
        faults += mendable.size_faults(bool(density) and not any(problem.code in _OF_SIZE for problem in problems))
    # One fault for each piece: the first that was found in it.
    by_piece = {fault.piece: fault for fault in reversed(faults)}
    return list(reversed(by_piece.values()))[:_MOST_PIECES]


def _pieces_on(line: str, pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece and piece.text in line]


def _rewritten(desk: Desk, fault: Fault, names: Sequence[str], attempt: int) -> str:
    old = fault.piece.text
    terms = [name for name in names if fold(name) in fold(old)]
    prompt = prompts.rewrite(old, clipped(fault.what, 100), terms[:20], fault.passage)
    most = max(estimate_tokens(old) * 3 // 2, 120)
    what = f'a repair of "{shorten(old, 40)}"'
    new = sentence(desk.ask_or("", what, prompt, lambda reply: required(reply, "text", most), attempt=attempt))
    if not new:
        return old
    if fault.record:
        fault.record()
    is_wrong_way = fault.growth and (len(new) - len(old)) * fault.growth <= 0
    return old if is_wrong_way or scan(new) or any(fold(term) not in fold(new) for term in terms) else new
