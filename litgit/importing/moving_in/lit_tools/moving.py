"""One move, from reading the old folder to the commit."""

import tempfile
from dataclasses import replace
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import LOCAL_TEXTS, is_own, source_of
from litgit.corpus.local import require_ignored
from litgit.corpus.sparse import SparseCheckout
from litgit.corpus.writes.outcome import Notify, Outcome
from litgit.corpus.writes.owing import owed_commits
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.git.committing import require_branch_name
from litgit.importing.batches import Progress
from litgit.importing.entries.narrowing import is_narrowed
from litgit.importing.importer import enter_existing_branch
from litgit.importing.moving_in.lit_tools.expansion import move_expansion
from litgit.importing.moving_in.lit_tools.folder import OldFolder
from litgit.importing.moving_in.lit_tools.settings import move_settings
from litgit.importing.moving_in.lit_tools.sources import Sources
from litgit.importing.moving_in.lit_tools.state import Move
from litgit.importing.moving_in.lit_tools.vocabulary import move_vocabulary
from litgit.importing.moving_in.lit_tools.works import read_works
from litgit.importing.moving_in.lit_tools.writings import Writings
from litgit.importing.options import ImportOptions
from litgit.importing.report import ImportReport
from litgit.text.wording import counted, some_of

_SUBJECT = "import: a lit-tools corpus"


def move_in(
    corpus: Corpus, folder: Path, options: ImportOptions, *, progress: Progress | None, notify: Notify
) -> ImportReport:
    """In one commit. The folder is only read."""
    if corpus.root.is_relative_to(folder.resolve()):
        raise LitgitError(f"the corpus lies in {folder}, which is never changed. Run `litgit init` elsewhere.")
    if options.overrides or options.review or is_narrowed(options):
        raise LitgitError(f"{folder} is a lit-tools corpus, which moves in whole. Edit or remove sources afterwards.")
    if options.branch is not None:
        require_branch_name(corpus.repository, options.branch)
    SparseCheckout(corpus).require_all_records()
    if options.dry_run:
        with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
            return _plan(corpus, folder, options, Path(scratch), progress)
    is_local = options.local or corpus.settings.local_texts
    with writing(corpus, notify, hold_texts=is_local) as writer:
        if options.branch:
            enter_existing_branch(corpus, options.branch)
            writer.start_planning()
        planned = _plan(Corpus(corpus.root), folder, options, writer.scratch, progress)
        writer.outcome.warnings += planned.outcome.warnings
        writer.codes_told.append("quote-loose")
        # Running a command again is how most people retry it.
        retried = [owed for owed in writer.pending if owed.subject == _SUBJECT and not (is_local and owed.brings_text)]
        due = writer.apply(planned.plan, commit=options.commit)
        if options.commit:
            writer.commit([*retried, *due], branch=options.branch)
        return replace(planned, outcome=writer.outcome)


def _plan(
    corpus: Corpus, folder: Path, options: ImportOptions, scratch: Path, progress: Progress | None
) -> ImportReport:
    old = OldFolder(folder, corpus.settings.limits)
    works, move = read_works(old), Move(corpus, old, options, scratch)
    writings = Writings(old, works)
    move_settings(move)
    sources = Sources(move, works, writings.cited)
    for done, work in enumerate(works, 1):
        sources.take(work)
        if progress:
            progress(done, len(works))
    require_ignored(corpus, [path for path in move.files if path.startswith(f"{LOCAL_TEXTS}/")])
    writings.move(move)
    move_vocabulary(move)
    move_expansion(move)
    move.close_ledger()
    old.list_the_rest()
    plan = Plan([_change(move)] if move.files else [], move.originals, branch=options.branch)
    not_carried = list(dict.fromkeys(old.not_carried))
    return ImportReport(move.items, plan, Outcome(warnings=move.warnings), not_carried=not_carried)


def _change(move: Move) -> Change:
    """The findings need the records and the settings, so either all is committed or nothing."""
    owed = {path for commit in owed_commits(move.corpus) for path in commit.paths}
    edited = sorted((move.holdings.uncommitted - owed).intersection(move.files))
    if edited and move.options.commit:
        raise LitgitError(
            f"{some_of(edited)} would be added to, but you have edits there that are not committed. "
            "Commit them first, or give --no-commit. Nothing was imported."
        )
    sources = {source_of(path) for path in move.files} - {None}
    others = sorted(path for path in move.files if is_own(path) and not source_of(path))
    lines = [_SUBJECT, "", f"- {counted(len(sources), 'source')}", *(f"- {path}" for path in others)]
    return Change("\n".join(lines), move.files)
