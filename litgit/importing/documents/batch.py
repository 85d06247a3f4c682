"""The documents of an import, given or attached: convert those that are new, and decide on each."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from litgit.checks.injection.remembered import save_scans
from litgit.convert.files import Conversion, ConversionJob
from litgit.convert.workers import Failure
from litgit.corpus.catalog import text_gap
from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.moving import link_or_copy
from litgit.errors import LitgitError
from litgit.git.committing import load_git_library
from litgit.importing.batches import Progress, run_batch, text_warnings
from litgit.importing.decision import Decision
from litgit.importing.documents.deciding import Decider
from litgit.importing.documents.resuming import KeptConversions, KeptJob, convert_and_scan, resume
from litgit.importing.holdings import Holdings
from litgit.importing.hook_ahead import will_meet_hook
from litgit.importing.inputs import InputFile
from litgit.importing.options import ImportOptions
from litgit.importing.records.from_services import Completion
from litgit.importing.records.of_documents import new_record, proposed_fields, with_overrides
from litgit.importing.records.overrides import OF_ONE_WORK, Proposal, Reviewer, checked_overrides
from litgit.services.work import TextVersion
from litgit.text.wording import counted


@dataclass
class Documents:
    given: dict[str, tuple[InputFile, Decision]] = field(default_factory=dict)  # by hash: the copy that was read
    attached: dict[str, Decision] = field(default_factory=dict)  # by the source whose entry names the file
    stale_links: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    hashes: set[str] = field(default_factory=set)
    set_aside: dict[str, str] = field(default_factory=dict)  # copies of originals that have been replaced

    @property
    def decisions(self) -> list[Decision]:
        both = [*self.attached.values(), *(decision for _, decision in self.given.values())]
        return list({id(decision): decision for decision in both}.values())


@dataclass
class Prepared:
    """What was done before the lock was taken, since it needed the network. All is by the hash of the file."""

    completions: dict[str, Completion] = field(default_factory=dict)
    conversions: dict[str, tuple[Conversion | Failure, Path]] = field(default_factory=dict)  # each with its draft


def decide_documents(
    holdings: Holdings,
    files: Sequence[InputFile],
    attached: Mapping[str, InputFile],
    options: ImportOptions,
    scratch: Path,
    progress: Progress | None,
    prepared: Prepared,
    versions: Mapping[str, TextVersion],
) -> Documents:
    """`versions` has those sources of `attached` whose file is a download."""
    corpus, overrides = holdings.corpus, checked_overrides(holdings.corpus, options.overrides)
    if not files and not attached:
        return Documents()
    decider = Decider(
        holdings,
        copy=options.copy,
        prefer=options.prefer,
        restore=options.restore,
        local=options.local,
        reading=options.reading,
        completions=prepared.completions,
    )
    owners = {file.sha256: source_id for source_id, file in reversed(list(attached.items()))}
    distinct = one_of_each(files, overrides)
    loose = {sha256: file for sha256, file in distinct.items() if sha256 not in owners}
    decisions = {sha256: known for sha256, file in loose.items() if (known := decider.known(file, overrides))}
    texts = {source: known for source, file in attached.items() if (known := decider.known_attachment(source, file))}
    new = {file.sha256: file for source, file in attached.items() if source not in texts}
    new |= {sha256: file for sha256, file in loose.items() if sha256 not in decisions}
    waiting = [file for sha256, file in new.items() if sha256 not in prepared.conversions]

    def meanwhile() -> None:
        decider.prepare()
        load_git_library()

    results, resumed = convert_files(corpus, waiting, options, scratch, progress, meanwhile)
    for sha256 in new.keys() & prepared.conversions.keys():
        results[sha256], draft = prepared.conversions[sha256]
        if draft.exists():
            link_or_copy(draft, draft_of(scratch, new[sha256]))

    written = []
    for source_id, file in attached.items():
        if source_id not in texts:
            texts[source_id] = _attach(decider, source_id, file, results[file.sha256], scratch, versions.get(source_id))
            written.append((texts[source_id], results[file.sha256]))
    accepted = {}
    for sha256, file in ((sha256, file) for sha256, file in loose.items() if sha256 not in decisions):
        if isinstance(result := results[sha256], Failure):
            decisions[sha256] = Decision("failed", reason=result.reason)
        elif (given := _reviewed(corpus, file, result, overrides, draft_of(scratch, file), options.review)) is None:
            decisions[sha256] = Decision("skipped", reason="was not accepted")
        else:
            accepted[sha256] = result, given
    # Who gets a contested id or stub depends neither on the order of the inputs nor on timing.
    for sha256 in sorted(accepted, key=lambda sha256: (*_rank(accepted[sha256][0]), sha256)):
        conversion, given = accepted[sha256]
        decisions[sha256] = decider.converted(loose[sha256], conversion, draft_of(scratch, loose[sha256]), given)
        written.append((decisions[sha256], conversion))
    told = [(one.record, made.hidden_lines) for one, made in written if one.record and isinstance(made, Conversion)]
    by_hash = {sha256: (file, decisions.get(sha256) or texts[owners[sha256]]) for sha256, file in distinct.items()}
    warnings = sorted(decider.warnings) + text_warnings(told)
    if resumed:
        warnings.insert(0, f"Resumed an interrupted import: {counted(resumed, 'document')} had been converted already.")
    return Documents(by_hash, texts, decider.stale_links, warnings, {*distinct, *owners}, decider.set_aside)


def one_of_each(files: Sequence[InputFile], overrides: Mapping[str, Any]) -> dict[str, InputFile]:
    # Of several copies, `paper.pdf` stands for `paper (1).pdf` too, in whatever order they came.
    chosen = {file.sha256: file for file in sorted(files, key=lambda f: (len(f.name), f.name), reverse=True)}
    if len(chosen) > 1 and (specific := [key for key in OF_ONE_WORK if key in overrides]):
        raise LitgitError(f"one {specific[0]} cannot be right for {len(chosen)} documents. Import them one at a time.")
    return {file.sha256: chosen[file.sha256] for file in files}


def _attach(
    decider: Decider,
    source_id: str,
    file: InputFile,
    result: Conversion | Failure,
    scratch: Path,
    version: TextVersion | None,
) -> Decision:
    if isinstance(result, Failure):
        return Decision("failed", reason=result.reason)
    # A draft is moved into place, and another entry may have a copy of this file.
    draft = scratch / f"{source_id}.attached.md"
    if result.text_sha256:
        shutil.copyfile(draft_of(scratch, file), draft)
    if version:
        return decider.fetched(source_id, file, result, draft, version)
    return decider.attached(source_id, file, result, draft)


def _rank(conversion: Conversion) -> tuple[bool, int]:
    """A paper has pages, and is longer than its abstract or its slides."""
    return not (conversion.document.page_count and conversion.text_sha256), -conversion.token_count


def draft_of(scratch: Path, file: InputFile) -> Path:
    return scratch / f"{file.sha256}.md"


def convert_files(
    corpus: Corpus,
    files: list[InputFile],
    options: ImportOptions,
    scratch: Path,
    progress: Progress | None,
    meanwhile: Callable[[], object] = lambda: None,
) -> tuple[dict[str, Conversion | Failure], int]:
    """The results by hash, and how many of them an earlier import had left."""
    if not files:
        return {}, 0
    reading, substitutions = replace(options.reading, limits=corpus.settings.limits), corpus.settings.substitutions
    # The largest go first, so that no worker is left alone with a book at the end.
    by_size = sorted(files, key=lambda file: -file.size)
    jobs = [
        ConversionJob(f.path, f.name, f.source_format, draft_of(scratch, f), reading, substitutions) for f in by_size
    ]
    cache = KeptConversions(corpus) if not options.dry_run else None
    is_for_hook = will_meet_hook(corpus, options)
    kept = {
        file.sha256: cache.job(job, file.sha256, is_for_hook=is_for_hook) if cache else KeptJob(job, None)
        for file, job in zip(by_size, jobs, strict=True)
    }
    earlier = {sha256: conversion for sha256, job in kept.items() if (conversion := resume(job))}
    left = {sha256: job for sha256, job in kept.items() if sha256 not in earlier}
    made = run_batch(corpus, convert_and_scan, list(left.values()), options.jobs, progress, meanwhile)
    if scans := [one[1] for one in made if not isinstance(one, Failure) and one[1]]:
        save_scans(corpus, scans)
    conversions = (one if isinstance(one, Failure) else one[0] for one in made)
    return {**earlier, **dict(zip(left, conversions, strict=True))}, len(earlier)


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
