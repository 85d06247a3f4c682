"""`skill draft`: the references that are still templates, then the master, then the check."""

from collections.abc import Sequence
from dataclasses import dataclass

from litgit.checks.problem import Problem
from litgit.checks.skills.checking import check_library
from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.libraries.layout import MASTER, Library
from litgit.libraries.locking import alone_in
from litgit.libraries.manifest import load_manifest
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.master import Master
from litgit.libraries.reading_ledger import reading_report
from litgit.libraries.reading_report import write_report
from litgit.libraries.reference import Reference
from litgit.libraries.shelf import text_of
from litgit.libraries.suite import freeze_suite
from litgit.models.model import Model, ModelError
from litgit.skill.drafting.assignments import Assignment, Standing, standing_of, state_of
from litgit.skill.drafting.desk import SKIPPABLE, Desk, MeteredModel, Usage, close_rounds, open_rounds, sizes_for
from litgit.skill.drafting.master import MasterOutcome, draft_master, has_bare_core
from litgit.skill.drafting.references import ReferenceOutcome, Status, draft_reference, outcome_of
from litgit.skill.markdown.templates import master_template
from litgit.text.wording import counted

REPAIRS = 2
_WAY_ON = " If this step always fails, --skip-failed goes on without it and records the gap."
_FAILURES = ("no-text", "empty", "over-cap", "edited")


@dataclass(frozen=True, kw_only=True)
class DraftReport:
    model: str
    references: list[ReferenceOutcome]
    master: MasterOutcome
    problems: list[Problem]  # all that `skill check` finds afterwards
    unchecked: list[str]
    usage: Usage
    reading_alerts: list[str]  # the books of which more than four budgets have been read
    warnings: list[str]
    skipped: list[str]  # what the model could not give

    @property
    def remaining(self) -> list[Problem]:
        """Any problem in a file that was drafted, and any error, except the marks of what was not to be drafted."""
        drafted = {one.path for one in self.references if one.status == "drafted"}
        drafted |= {self.master.path} if self.master.status in ("drafted", "filled") else set()
        later = {one.path for one in self.references if one.status in ("not-chosen", *_FAILURES)}
        later |= {self.master.path} if self.master.status == "waiting" else set()
        open_ = (one for one in self.problems if not (one.path in later and one.code == "skill-unwritten"))
        return [problem for problem in open_ if problem.severity == "error" or problem.path in drafted]

    @property
    def is_sound(self) -> bool:
        statuses = (self.master.status, *(one.status for one in self.references))
        return not self.remaining and not self.skipped and not any(status in _FAILURES for status in statuses)


def draft_library(
    library: Library,
    model: Model,
    corpus: Corpus | None = None,
    *,
    only: Sequence[str] = (),
    redo: Sequence[str] = (),
    split: Sequence[str] = (),
    repairs: int = REPAIRS,
    skip_failed: bool = False,
    notify: Notify = ignore,
) -> DraftReport:
    """`only`, `redo` and `split` take slugs; the first two also take `master`. After any failure, call it again."""
    usage = Usage()
    desk = Desk(library, MeteredModel(model, usage), sizes_for(model), usage, notify, repairs, skip_failed)
    with alone_in(library, "draft.lock", f"another command is drafting {library.project}. Wait for it to finish."):
        standing = standing_of(library, corpus, only=only, redo=redo, split=split)
        freeze_suite(library)
        reading_report(library)  # refuses a broken ledger before anything is paid for
        rounds = open_rounds(library, standing.redo)
        try:
            references = [
                outcome
                for assignment in standing.works
                for outcome in _reference(desk.in_round(rounds.get(assignment.book.slug, 0)), assignment, standing)
            ]
            master = _master(desk.in_round(rounds.get(MASTER, 0)), corpus, is_redone=MASTER in standing.redo)
        except ModelError as error:
            saved = counted(usage.steps_saved + usage.steps_resumed, "finished step")
            way_on = _WAY_ON if error.cause in SKIPPABLE and not skip_failed else ""
            message = f"{error} Nothing is lost: the same command resumes after {saved}.{way_on}"
            raise ModelError(error.cause, message) from None
        unfinished = {one.slug for one in references if one.status in _FAILURES}
        close_rounds(library, [slug for slug in standing.redo if slug not in unfinished])
        reading = reading_report(library)
        if any(book.reads for book in reading.sources.values()):
            write_report(library, reading)
    checked = check_library(library.project, corpus)
    drafted = {one.slug for one in references if one.status == "drafted"}
    return DraftReport(
        model=model.name,
        references=references,
        master=master,
        problems=checked.problems,
        unchecked=checked.unchecked,
        usage=usage,
        reading_alerts=[slug for slug, book in reading.sources.items() if book.budget_alert and slug in drafted],
        warnings=list(dict.fromkeys(desk.warnings)),
        skipped=desk.skipped,
    )


def _reference(desk: Desk, assignment: Assignment, standing: Standing) -> list[ReferenceOutcome]:
    if assignment.is_wanted and assignment.text is not None:
        return draft_reference(desk, assignment, split=assignment.book.slug in standing.split)
    if assignment.book.slug in standing.split and not assignment.is_wanted and len(assignment.parts) == 1:
        desk.warnings.append(
            f"{assignment.book.slug} is written, so it was not split. Add --redo {assignment.book.slug}"
        )
    status: Status = "not-chosen" if assignment.state == "template" else assignment.state
    if assignment.is_wanted:
        status = "no-text"
    return [outcome_of(desk.library.in_root(part.reference), part, status) for part in assignment.parts]


def _master(desk: Desk, corpus: Corpus | None, *, is_redone: bool) -> MasterOutcome:
    library, path = desk.library, desk.library.in_root(MASTER)
    manifest, start = load_manifest(library), library.read(path) or ""
    if is_redone:
        start = master_template(library.name, manifest.purpose, manifest.books, manifest.depth)[MASTER]
    if not is_unwritten(start):
        return MasterOutcome(path=path, status="written")
    texts = ((book, library.read(library.in_root(book.reference))) for book in manifest.books)
    references = [(book, Reference(text)) for book, text in texts if text and state_of(text) != "template"]
    # A core that knew only some of the books would have to be written again.
    if not references or (has_bare_core(Master(start)) and len(references) < len(manifest.books)):
        return MasterOutcome(path=path, status="waiting")
    books = {book.slug: text for book in manifest.books if (text := text_of(library, book, corpus))}
    return draft_master(desk, manifest, start, references, books)
