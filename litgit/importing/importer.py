"""`litgit import`: gather, convert, decide, write, commit."""

import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from litgit.convert.files import ConversionJob, convert_file
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE, source_of
from litgit.corpus.plan import Change, Plan
from litgit.corpus.writer import Notify, Outcome, Writer, ignore, uncommitted_paths, writing
from litgit.errors import LitgitError
from litgit.git.committing import existing_branch, require_branch_name, switch_branch
from litgit.importing.deciding import Decider, Decision, Status
from litgit.importing.inputs import InputFile, LeftOut, gather_inputs
from litgit.importing.workers import Failure, run_in_workers, usable_cores
from litgit.text.cleaning import printable, shorten
from litgit.text.wording import some_of

# Told how many documents are done, and how many there are.
Progress = Callable[[int, int], None]

_LONGEST_TITLE = 200
_MOST_ALIKE_WARNINGS = 3


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    copy: bool = False
    dry_run: bool = False
    commit: bool = True
    commit_each: bool = False
    branch: str | None = None
    jobs: int | None = None


@dataclass(frozen=True)
class ImportItem:
    input: str
    status: Status
    id: str | None = None
    reason: str | None = None
    title: str | None = None  # this and `has_text` are given for what was written
    has_text: bool | None = None
    key: str | None = None


@dataclass(frozen=True)
class ImportReport:
    items: list[ImportItem]
    plan: Plan
    outcome: Outcome = field(default_factory=Outcome)


def import_files(
    corpus: Corpus,
    paths: Sequence[str | os.PathLike[str]],
    options: ImportOptions | None = None,
    *,
    progress: Progress | None = None,
    notify: Notify = ignore,
) -> ImportReport:
    """Every input gets an item. One that fails stops no other, and a commit that fails loses no file."""
    options = options or ImportOptions()
    if options.branch is not None:
        require_branch_name(corpus.repository, options.branch)
    inputs = gather_inputs(corpus, paths)
    if options.dry_run:
        with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
            return _plan(corpus, inputs, options, Path(scratch), progress)
    with writing(corpus, notify) as writer:
        _enter_existing_branch(corpus, options.branch)
        planned = _plan(corpus, inputs, options, writer.scratch, progress)
        writer.outcome.warnings += planned.outcome.warnings
        # Running a command again is how most people retry it.
        unchanged = {item.id for item in planned.items if item.status == "unchanged"}
        retried = [owed for owed in writer.pending if {source_of(path) or "" for path in owed.paths} <= unchanged]
        due = writer.apply(planned.plan)
        if options.commit:
            writer.commit([*retried, *due], branch=options.branch)
            writer.outcome.warnings += _never_committed(writer, unchanged)
        return ImportReport(planned.items, planned.plan, writer.outcome)


def _never_committed(writer: Writer, unchanged: set[str | None]) -> list[str]:
    """`unchanged` must not let anyone push in the belief that a source is in git, when the journal has lost it."""
    owed = {path for commit in writer.pending for path in commit.paths}
    changed = {source_of(path) for path in uncommitted_paths(writer.corpus) if path not in owed} if unchanged else set()
    loose = sorted(source for source in unchanged & changed if source)
    return [f"Not committed as they now stand: {some_of(loose)}. `litgit commit --all` commits them."] if loose else []


def _enter_existing_branch(corpus: Corpus, name: str | None) -> None:
    """What is new depends on the branch, so go there first. A new branch waits until there is something to commit."""
    reference = existing_branch(corpus.repository, name) if name else None
    if name and reference:
        if not corpus.repository.is_committed(corpus.prefix + SETTINGS_FILE, reference):
            raise LitgitError(f"the branch {name} does not hold this corpus; nothing was imported")
        switch_branch(corpus.repository, name)


def _plan(
    corpus: Corpus, inputs: list[InputFile | LeftOut], options: ImportOptions, scratch: Path, progress: Progress | None
) -> ImportReport:
    decider = Decider(corpus, copy=options.copy)
    # Of several copies, `paper.pdf` stands for `paper (1).pdf` too, in whatever order they came.
    files = sorted((i for i in inputs if isinstance(i, InputFile)), key=lambda f: (len(f.name), f.name), reverse=True)
    distinct = {file.sha256: file for file in files}
    decisions = {sha256: known for sha256, file in distinct.items() if (known := decider.known(file))}
    new = [file for sha256, file in distinct.items() if sha256 not in decisions]
    decisions |= _convert(corpus, decider, new, options, scratch, progress)

    items = [_item(given, distinct, decisions) for given in inputs]
    ordered = [decisions[sha256] for sha256 in dict.fromkeys(i.sha256 for i in inputs if isinstance(i, InputFile))]
    written = [decision for decision in ordered if decision.files]
    changes = [_change([one]) for one in written] if options.commit_each else [_change(written)] if written else []
    originals = [decision.original for decision in ordered if decision.original]
    plan = Plan(changes, originals, decider.stale_links, options.branch)
    return ImportReport(items, plan, Outcome(warnings=sorted(decider.warnings) + _conversion_warnings(written)))


def _convert(
    corpus: Corpus,
    decider: Decider,
    files: list[InputFile],
    options: ImportOptions,
    scratch: Path,
    progress: Progress | None,
) -> dict[str, Decision]:
    limits = corpus.settings.limits
    # The largest go first, so that no worker is left alone with a book at the end.
    files = sorted(files, key=lambda file: -file.size)
    jobs = [ConversionJob(f.path, f.name, f.source_format, scratch / f"{f.sha256}.md", limits) for f in files]
    results = {}
    if progress and jobs:
        progress(0, len(jobs))
    workers = options.jobs or usable_cores()
    for place, result in run_in_workers(convert_file, jobs, workers=workers, stall_seconds=limits.stall_seconds):
        results[place] = result
        if progress:
            progress(len(results), len(jobs))
    decisions = {}
    # By hash, so that who gets a contested id depends neither on the order of the inputs nor on timing.
    for place in sorted(results, key=lambda place: files[place].sha256):
        file, result = files[place], results[place]
        if isinstance(result, Failure):
            decisions[file.sha256] = Decision("failed", reason=result.reason)
        else:
            decisions[file.sha256] = decider.converted(file, result, jobs[place].draft)
    return decisions


def _item(given: InputFile | LeftOut, distinct: dict[str, InputFile], decisions: dict[str, Decision]) -> ImportItem:
    if isinstance(given, LeftOut):
        return ImportItem(given.given, given.status, reason=given.reason)
    decision, chosen = decisions[given.sha256], distinct[given.sha256]
    if chosen is not given and decision.files:
        return ImportItem(given.given, "unchanged", decision.id, f"is the same file as {chosen.given}")
    if decision.record is None:
        return ImportItem(given.given, decision.status, decision.id, decision.reason)
    title, has_text = decision.record.text("title"), decision.record.text("fulltext") == "yes"
    return ImportItem(given.given, decision.status, decision.id, decision.reason, title, has_text)


def _conversion_warnings(written: list[Decision]) -> list[str]:
    """Those that differ only in their numbers are told once, or they would bury the rest. Each record has its own."""
    alike = defaultdict(list)
    for decision in written:
        for warning in decision.record.texts("quality", "warnings") if decision.record else ():
            alike[re.sub(r"\d[\d,]*", "", warning)].append(f"{decision.id}: {warning}")
    warnings = []
    for group in alike.values():
        others = f" (likewise {len(group) - 1} other sources; `litgit show` has it for each)"
        warnings += group if len(group) <= _MOST_ALIKE_WARNINGS else [group[0] + others]
    return warnings


def _change(decisions: list[Decision]) -> Change:
    files = {path: content for decision in decisions for path, content in decision.files.items()}
    if len(decisions) == 1:
        return Change(f"import: {_cited(decisions[0])}", files)
    lines = sorted(f"- {d.id}: {_cited(d)}{' [updated]' if d.status == 'updated' else ''}" for d in decisions)
    return Change("\n".join([f"import: {len(decisions)} sources", "", *lines]), files)


def _cited(decision: Decision) -> str:
    assert decision.record is not None
    title, year = shorten(decision.record.text("title") or "", _LONGEST_TITLE), decision.record.number("year")
    return printable(title) if year is None else f"{printable(title)} ({year})"
