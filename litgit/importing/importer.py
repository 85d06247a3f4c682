"""`litgit import`: gather, convert, decide, write, commit."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from litgit.convert.document import ReadOptions
from litgit.convert.files import Conversion, ConversionJob, convert_file
from litgit.corpus.catalog import text_gap
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE, source_of
from litgit.corpus.plan import Change, Plan
from litgit.corpus.writer import Notify, Outcome, Writer, ignore, uncommitted_paths, writing
from litgit.errors import LitgitError
from litgit.git.committing import existing_branch, require_branch_name, switch_branch
from litgit.importing.batches import Progress, run_batch, text_warnings
from litgit.importing.deciding import Decider, Decision, Status
from litgit.importing.inputs import InputFile, LeftOut, gather_inputs
from litgit.importing.overrides import OF_ONE_WORK, Proposal, Reviewer, checked_overrides
from litgit.importing.records import new_record, proposed_fields, with_overrides
from litgit.importing.workers import Failure
from litgit.text.wording import printable, shorten, some_of

_LONGEST_TITLE = 200


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    copy: bool = False
    dry_run: bool = False
    commit: bool = True
    commit_each: bool = False
    branch: str | None = None
    jobs: int | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)  # its limits are the corpus's, whatever it says
    overrides: Mapping[str, Any] = field(default_factory=dict)  # fields of the record, for every file
    review: Reviewer | None = None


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
    decider, overrides = Decider(corpus, copy=options.copy), checked_overrides(corpus, options.overrides)
    files = [item for item in inputs if isinstance(item, InputFile)]
    # Of several copies, `paper.pdf` stands for `paper (1).pdf` too, in whatever order they came.
    chosen = {file.sha256: file for file in sorted(files, key=lambda f: (len(f.name), f.name), reverse=True)}
    distinct = {file.sha256: chosen[file.sha256] for file in files}
    if len(distinct) > 1 and (specific := [key for key in OF_ONE_WORK if key in overrides]):
        raise LitgitError(
            f"one {specific[0]} cannot be right for {len(distinct)} documents. Import them one at a time."
        )
    decisions = {sha256: known for sha256, file in distinct.items() if (known := decider.known(file, overrides))}
    new = [file for sha256, file in distinct.items() if sha256 not in decisions]

    accepted = {}
    for file, result in zip(new, _convert(corpus, new, options, scratch, progress), strict=True):
        if isinstance(result, Failure):
            decisions[file.sha256] = Decision("failed", reason=result.reason)
        elif (given := _reviewed(corpus, file, result, overrides, _draft(scratch, file), options.review)) is None:
            decisions[file.sha256] = Decision("skipped", reason="was not accepted")
        else:
            accepted[file.sha256] = result, given
    # By hash, so that who gets a contested id depends neither on the order of the inputs nor on timing.
    for sha256 in sorted(accepted):
        conversion, given = accepted[sha256]
        decisions[sha256] = decider.converted(distinct[sha256], conversion, _draft(scratch, distinct[sha256]), given)

    items = [_item(item, distinct, decisions) for item in inputs]
    ordered = [decisions[sha256] for sha256 in distinct]
    written = [decision for decision in ordered if decision.files]
    changes = [_change([one]) for one in written] if options.commit_each else [_change(written)] if written else []
    plan = Plan(changes, [d.original for d in ordered if d.original], decider.stale_links, options.branch)
    texts = [
        (record, done.hidden_lines) for sha256, (done, _) in accepted.items() if (record := decisions[sha256].record)
    ]
    return ImportReport(items, plan, Outcome(warnings=sorted(decider.warnings) + text_warnings(texts)))


def _draft(scratch: Path, file: InputFile) -> Path:
    return scratch / f"{file.sha256}.md"


def _convert(
    corpus: Corpus, files: list[InputFile], options: ImportOptions, scratch: Path, progress: Progress | None
) -> list[Conversion | Failure]:
    reading, substitutions = replace(options.reading, limits=corpus.settings.limits), corpus.settings.substitutions
    # The largest go first, so that no worker is left alone with a book at the end.
    by_size = sorted(files, key=lambda file: -file.size)
    jobs = [ConversionJob(f.path, f.name, f.source_format, _draft(scratch, f), reading, substitutions) for f in by_size]
    results = dict(zip(by_size, run_batch(corpus, convert_file, jobs, options.jobs, progress), strict=True))
    return [results[file] for file in files]


def _reviewed(
    corpus: Corpus,
    file: InputFile,
    conversion: Conversion,
    overrides: dict[str, Any],
    draft: Path,
    review: Reviewer | None,
) -> dict[str, Any] | None:
    """The overrides once a person has looked at the proposal, or None if they turn the file down."""
    if review is None:
        return overrides
    from litgit.text.structure import Structure

    record = with_overrides(new_record(file.name, file, conversion), overrides)
    chunks = Structure(draft.read_text("utf-8"), file.source_format).chunks() if conversion.text_sha256 else []
    fields = {**proposed_fields(conversion.identity), **overrides}
    doubts = (
        record.texts("doubts")
        + list(filter(None, [text_gap(record)]))
        + text_warnings([(record, conversion.hidden_lines)])
    )
    verdict = review(Proposal(file.given, fields, record.fields["provenance"], doubts, chunks))
    if verdict is None:
        return None
    chosen = {"starts": verdict.chunk_starts, "text_sha256": conversion.text_sha256}
    return {
        **overrides,
        **checked_overrides(corpus, verdict.overrides),
        **({"chunks": chosen} if chunks and verdict.chunk_starts else {}),
    }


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
