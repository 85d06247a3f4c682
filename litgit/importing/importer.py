"""`litgit import` of files and works: planning under the lock, then writing and committing."""

import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE, source_of
from litgit.corpus.sparse import SparseCheckout
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.corpus.writes.owing import uncommitted_paths
from litgit.corpus.writes.writer import Writer, writing
from litgit.errors import LitgitError
from litgit.git.committing import existing_branch, require_branch_name, switch_branch
from litgit.importing.batches import Progress
from litgit.importing.documents.converting import Prepared
from litgit.importing.documents.resuming import forget_conversions
from litgit.importing.hook_ahead import scanning_records
from litgit.importing.inputs import gather_inputs
from litgit.importing.online.batch import Fetched
from litgit.importing.options import ImportOptions
from litgit.importing.planning import AnyInput, Planner
from litgit.importing.report import ImportReport
from litgit.text.wording import some_of


def import_files(
    corpus: Corpus,
    paths: Sequence[str | os.PathLike[str]],
    options: ImportOptions | None = None,
    *,
    progress: Progress | None = None,
    notify: Notify = ignore,
) -> ImportReport:
    """Every file, and every entry of a bibliography, gets an item.

    One that fails stops no other, and a commit that fails loses no file. Nothing is sent.
    """
    if options:
        options.require_no_services("import_files")
    return import_inputs(corpus, gather_inputs(corpus, paths), options, progress=progress, notify=notify)


def import_works(
    corpus: Corpus,
    works: Sequence[Fetched],
    options: ImportOptions | None = None,
    *,
    also: Mapping[str, bytes] | None = None,
    progress: Progress | None = None,
    notify: Notify = ignore,
) -> ImportReport:
    """Each work gets an item, in the order given. The files in `also` go into the same commit. Nothing is sent."""
    SparseCheckout(corpus).require_all_records()
    return import_inputs(corpus, works, options, also=also, progress=progress, notify=notify)


def import_inputs(
    corpus: Corpus,
    inputs: Sequence[AnyInput],
    options: ImportOptions | None = None,
    *,
    also: Mapping[str, bytes] | None = None,
    prepared: Prepared | None = None,
    progress: Progress | None = None,
    notify: Notify = ignore,
) -> ImportReport:
    options, also, prepared = options or ImportOptions(), also or {}, prepared or Prepared()
    planner = Planner(corpus, options, prepared, progress)
    return carry_out(corpus, options, notify, lambda scratch: planner.plan(inputs, also, scratch))


def carry_out(
    corpus: Corpus, options: ImportOptions, notify: Notify, plan: Callable[[Path], ImportReport]
) -> ImportReport:
    """Plan under the lock and on the right branch, then write and commit. `plan` is given a scratch folder."""
    if options.branch is not None:
        require_branch_name(corpus.repository, options.branch)
    if options.dry_run:
        with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
            return plan(Path(scratch))
    with writing(corpus, notify, hold_texts=options.local or corpus.settings.local_texts) as writer:
        if options.branch:
            enter_existing_branch(corpus, options.branch)
            writer.start_planning()
        planned = plan(writer.scratch)
        writer.outcome.warnings += planned.outcome.warnings
        # Running a command again is how most people retry it.
        unchanged = {item.id for item in planned.items if item.status == "unchanged"}
        withdrawn = {source_of(path) for change in planned.plan.changes for path in change.removed}
        met = unchanged | withdrawn
        retried = [owed for owed in writer.pending if {source_of(path) or "" for path in owed.paths} <= met]
        writer.unstage_withdrawn(planned.plan)
        with scanning_records(corpus, planned.plan, options):
            due = writer.apply(planned.plan, commit=options.commit)
            forget_conversions(corpus, planned.hashes)
            if options.commit:
                writer.commit([*retried, *due], branch=options.branch)
                writer.outcome.warnings += _never_committed(writer, unchanged)
        if withdrawn:
            writer.forget_settled()
        return replace(planned, outcome=writer.outcome)


def _never_committed(writer: Writer, unchanged: set[str | None]) -> list[str]:
    """`unchanged` must not let anyone push in the belief that a source is in git, when the journal has lost it."""
    owed = {path for commit in writer.pending for path in commit.paths}
    changed = {source_of(path) for path in uncommitted_paths(writer.corpus) if path not in owed} if unchanged else set()
    loose = sorted(source for source in unchanged & changed if source)
    return [f"Not committed as they now stand: {some_of(loose)}. `litgit commit --all` commits them."] if loose else []


def enter_existing_branch(corpus: Corpus, name: str) -> None:
    """What is new depends on the branch, so go there first. A new branch waits until there is something to commit."""
    if reference := existing_branch(corpus.repository, name):
        if not corpus.repository.is_committed(corpus.prefix + SETTINGS_FILE, reference):
            raise LitgitError(f"the branch {name} does not hold this corpus; nothing was imported")
        switch_branch(corpus.repository, name)
