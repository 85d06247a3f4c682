"""`litgit import`: gather, read, convert, decide, write, commit."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE, record_path, source_of
from litgit.corpus.sparse import SparseCheckout
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.owing import owed_commits, uncommitted_paths
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import Writer, writing
from litgit.errors import LitgitError
from litgit.git.committing import existing_branch, require_branch_name, switch_branch
from litgit.importing.batches import Progress
from litgit.importing.decision import Decision, ImportItem
from litgit.importing.documents.batch import Documents, Prepared, decide_documents
from litgit.importing.documents.resuming import forget_conversions
from litgit.importing.entries.batch import Bibliographies, BibliographyReport
from litgit.importing.holdings import Holdings
from litgit.importing.hook_ahead import scanning_records
from litgit.importing.inputs import BibliographyFile, Input, InputFile, LeftOut, gather_inputs
from litgit.importing.local.taking_back import take_back, with_taking_back
from litgit.importing.moving_in.report import NotCarried
from litgit.importing.online.batch import Fetched, Works
from litgit.importing.options import ImportOptions
from litgit.services.failures import UnavailableError
from litgit.text.wording import clauses, printable, shorten, some_of

__all__ = ["Fetched", "ImportReport", "import_files", "import_inputs", "import_works"]

_LONGEST_TITLE = 200
# An item is an input that has been settled already.
AnyInput = Input | Fetched | ImportItem


@dataclass(frozen=True)
class ImportReport:
    items: list[ImportItem]
    plan: Plan
    outcome: Outcome = field(default_factory=Outcome)
    bibliographies: list[BibliographyReport] = field(default_factory=list)
    hashes: set[str] = field(default_factory=set)  # of the documents
    pending: list[str] = field(default_factory=list)  # the inputs about which a service could not be asked
    unavailable: list[UnavailableError] = field(default_factory=list)
    not_carried: list[NotCarried] = field(default_factory=list)  # of an older tool's folder
    may_hold_local: bool = True  # false if no source whose original was met has a local text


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
    return carry_out(
        corpus, options, notify, lambda scratch: _plan(corpus, inputs, options, scratch, progress, also, prepared)
    )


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


def _plan(
    corpus: Corpus,
    inputs: Sequence[AnyInput],
    options: ImportOptions,
    scratch: Path,
    progress: Progress | None,
    also: Mapping[str, bytes],
    prepared: Prepared,
) -> ImportReport:
    holdings = Holdings(corpus)
    warnings = [f"{e.id} was left alone: {e.fault}. See `litgit check`." for e in holdings.catalog.values() if e.fault]
    # The entries go first, so that a document finds its stub in whatever order the two were given.
    bibliographies = Bibliographies(holdings, [item for item in inputs if isinstance(item, BibliographyFile)], options)
    files = [item for item in inputs if isinstance(item, InputFile)]
    fetched = [item for item in inputs if isinstance(item, Fetched)]
    works = Works(holdings, fetched, options, scratch, bibliographies.attached)
    attached = bibliographies.attached | works.attached
    documents = decide_documents(holdings, files, attached, options, scratch, progress, prepared, works.versions)
    decisions = [*bibliographies.decisions, *works.decisions, *documents.decisions, *works.settle(documents)]

    items: list[ImportItem] = []
    for item in inputs:
        if isinstance(item, BibliographyFile):
            items += bibliographies.items(item, documents)
        elif isinstance(item, Fetched):
            items.append(works.item(item, documents))
        else:
            items.append(item if isinstance(item, ImportItem) else _item(item, documents, prepared))
    taken_over: set[str] = set()
    if options.local or corpus.settings.local_texts:
        owed = {path for commit in owed_commits(corpus) for path in commit.paths}
        met = filter(None, [*(item.id for item in items), *(decision.id for decision in decisions)])
        taken = take_back(holdings, met, owed, is_asked=options.local)
        items = [with_taking_back(item, taken.get(item.id or "")) for item in items]
        decisions += taken.values()
        taken_over = {path for path in owed if source_of(path) in taken}
    by_source: defaultdict[str, list[Decision]] = defaultdict(list)
    for decision in decisions:
        if decision.id and decision.files:
            by_source[decision.id].append(decision)
    rewritten = (path for made in by_source.values() if made[0].status == "updated" for d in made for path in d.files)
    edited = frozenset(path for path in rewritten if path in holdings.uncommitted) - taken_over
    if edited:
        names = some_of(sorted(edited))
        warnings.append(f"Updated, but left for `litgit commit --all`, since they hold edits of yours: {names}")
    groups = [{source: made} for source, made in by_source.items()] if options.commit_each else [by_source]
    changes = [_change(holdings, group, edited) for group in groups if group]
    changes = _with_files(holdings, changes, also)
    # A download's folder is temporary.
    downloads = {file.path for file in works.attached.values()}
    downloads |= {f.path for f in files if (known := prepared.completions.get(f.sha256)) and known.address}
    originals = [replace(o, copy=True) if o.file in downloads else o for d in decisions if (o := d.original)]
    plan = Plan(changes, originals, documents.stale_links, options.branch, documents.set_aside)
    warnings += bibliographies.warnings(documents) + documents.warnings
    entries = (holdings.catalog.get(original.source_id) for original in originals)
    has_local = any(entry and entry.fulltext == "local" for entry in entries)
    outcome = Outcome(warnings=warnings)
    return ImportReport(items, plan, outcome, bibliographies.reports, documents.hashes, may_hold_local=has_local)


def _with_files(holdings: Holdings, changes: list[Change], files: Mapping[str, bytes]) -> list[Change]:
    """They go with the last commit. One that is on disk as given may still differ from what is committed."""
    tree = holdings.tree
    differing = {p for p, content in files.items() if not tree.stamp(p) or tree.read(p) != content}
    files = {path: content for path, content in files.items() if path in differing or path in holdings.uncommitted}
    if not files:
        return changes
    last = changes[-1] if changes else Change(f"import: {some_of(sorted(files))}", {})
    return [*changes[:-1], replace(last, files={**last.files, **files})]


def _item(given: InputFile | LeftOut, documents: Documents, prepared: Prepared) -> ImportItem:
    if isinstance(given, LeftOut):
        return ImportItem(given.given, given.status, reason=given.reason)
    chosen, decision = documents.given[given.sha256]
    if chosen is not given and decision.files:
        return ImportItem(given.given, "unchanged", decision.id, f"is the same file as {chosen.given}")
    if completion := prepared.completions.get(given.sha256):
        decision = replace(decision, reason=clauses(decision.reason, completion.remark) or None)
    if decision.record is None:
        return ImportItem(given.given, decision.status, decision.id, decision.reason)
    title, has_text = decision.record.text("title"), decision.record.text("fulltext") != "no"
    return ImportItem(given.given, decision.status, decision.id, decision.reason, title, has_text)


def _change(holdings: Holdings, by_source: dict[str, list[Decision]], edited: frozenset[str]) -> Change:
    files = {path: content for made in by_source.values() for one in made for path, content in one.files.items()}
    kept_out = edited.intersection(files)
    removed = frozenset(path for made in by_source.values() for one in made for path in one.removed)
    kept_out |= {path for path in removed if record_path(source_of(path) or "") in edited}
    taken = files.keys() - edited
    committed = [source for source in by_source if record_path(source) in taken] or list(by_source)
    if len(committed) == 1:
        return Change(f"import: {_cited(holdings, committed[0])}", files, kept_out, removed)
    marks = {source: " [updated]" if by_source[source][0].status == "updated" else "" for source in committed}
    lines = sorted(f"- {source}: {_cited(holdings, source)}{mark}" for source, mark in marks.items())
    return Change("\n".join([f"import: {len(committed)} sources", "", *lines]), files, kept_out, removed)


def _cited(holdings: Holdings, source_id: str) -> str:
    record = holdings.record(source_id)
    title, year = shorten(record.text("title") or "", _LONGEST_TITLE), record.number("year")
    return printable(title) if year is None else f"{printable(title)} ({year})"
