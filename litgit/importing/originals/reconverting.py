"""`litgit convert`: a new text for a source, from its original or from an outside converter's output."""

import os
import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from litgit.convert.document import ReadOptions
from litgit.convert.files import Conversion, ConversionJob, convert_file
from litgit.convert.workers import Failure
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SOURCES, record_path, source_of, text_path
from litgit.corpus.local import LocalTexts, local_texts_of, require_ignored
from litgit.corpus.originals import Original, find_original
from litgit.corpus.record import Record
from litgit.corpus.schema import violations
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.source_formats import HAVE_PAGES
from litgit.corpus.sources import Source, named_sources
from litgit.corpus.sparse import sparse_of
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.owing import uncommitted_paths
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.importing.batches import Progress, run_batch, text_warnings
from litgit.importing.documents.converted import Converted
from litgit.importing.documents.versions import is_later, set_aside, version_of, with_version
from litgit.importing.inputs import InputFile, LeftOut, examine_file
from litgit.importing.local.records import (
    as_local,
    is_tuned,
    new_hash_warning,
    recorded_reading,
    stays_local,
    with_reading,
)
from litgit.importing.originals.carrying_citations import Carried, carried_files, carry_locations
from litgit.importing.originals.differences import (
    Difference,
    compare_texts,
    costs_of_replacing,
    costs_of_replacing_unseen,
)
from litgit.importing.originals.relinking import original_file
from litgit.importing.records.of_documents import with_new_original, with_new_text
from litgit.text.wording import counted, some_of

_REPORTED_FIELDS = ("title", "authors", "year", "doi", "arxiv", "doc_type", "fulltext", "text_version", "token_count")


@dataclass(frozen=True)
class ConvertItem:
    """`kept` means that a new text was made, but the old one stays: `reason` says what replacing it would cost.

    `restored` means that the local text which the record describes is on this machine again, with nothing to commit.
    """

    id: str
    status: Literal["updated", "restored", "unchanged", "kept", "failed"]
    reason: str | None = None
    difference: Difference | None = None
    fields: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # before and after

    @property
    def failing_quotes(self) -> list[str]:
        """`path:line` of each that does not verify now that the text is replaced."""
        return self.difference.broken_quotes if self.difference and self.status == "updated" else []


@dataclass(frozen=True, kw_only=True)
class ConvertOptions:
    reading: ReadOptions = field(default_factory=ReadOptions)
    outside_file: str | os.PathLike[str] | None = None
    force: bool = False
    # Asked about each item that would be `kept`. True replaces the text after all.
    confirm: Callable[[ConvertItem], bool] | None = None
    dry_run: bool = False
    commit: bool = True
    jobs: int | None = None


@dataclass(frozen=True)
class ConvertReport:
    items: list[ConvertItem]
    outcome: Outcome


def convert_sources(
    corpus: Corpus,
    names: Sequence[str],
    options: ConvertOptions | None = None,
    *,
    progress: Progress | None = None,
    notify: Notify = ignore,
) -> ConvertReport:
    """An old text stays until its successor is complete, and git keeps it after that."""
    options = options or ConvertOptions()
    if options.dry_run:
        with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
            items, _, warnings = _plan(corpus, names, options, Path(scratch), progress)
            return ConvertReport(items, Outcome(warnings=warnings))
    with writing(corpus, notify) as writer:
        items, plan, warnings = _plan(corpus, names, options, writer.scratch, progress)
        writer.outcome.warnings += warnings
        due = writer.apply(plan, commit=options.commit)
        if refused := [place for item in items for place in item.failing_quotes]:
            writer.outcome.warnings.append(
                f"Nothing was committed, because the hook would refuse {counted(len(refused), 'quote')} that the new "
                f"text does not bear out ({some_of(refused)}). `litgit verify` shows what to mend."
            )
        elif options.commit:
            writer.commit(due)
        return ConvertReport(items, writer.outcome)


def _plan(
    corpus: Corpus, names: Sequence[str], options: ConvertOptions, scratch: Path, progress: Progress | None
) -> tuple[list[ConvertItem], Plan, list[str]]:
    sources = named_sources(corpus, names)
    if options.outside_file and len(sources) != 1:
        raise LitgitError("an outside converter's file is the text of one source, so name just that one")
    edited = set(uncommitted_paths(corpus))
    uncommitted = {source_of(path) for path in edited if _is_record_or_text(path)}
    items, jobs, tree = {}, {}, WorkTree(corpus)
    local_texts = local_texts_of(tree)
    for source in sources:
        job = _job(tree, source, options, scratch, source.id in uncommitted)
        if isinstance(job, str):
            items[source.id] = ConvertItem(source.id, "failed", job)
        else:
            jobs[source.id] = source, job
    files: dict[str, bytes | Path] = {}
    texts, carried, succession = [], [], Plan()
    results = run_batch(corpus, convert_file, [job for _, job in jobs.values()], options.jobs, progress)
    for (source, job), result in zip(jobs.values(), results, strict=True):
        if isinstance(result, Failure):
            whose = options.outside_file or "its original"
            items[source.id] = ConvertItem(source.id, "failed", f"{whose}: {result.reason}")
            continue
        sha256 = result.text_sha256 or ""
        if source.record.text("fulltext") == "local" and sha256 == source.record.text("text_sha256"):
            items[source.id] = _regenerated(local_texts, source, options)
            files |= local_texts.placed(source.id, job.draft, sha256) if items[source.id].status == "restored" else {}
            continue
        successor = _successor(corpus, source, result, job, options)
        items[source.id], record, moves = _weigh(tree, source, result, job, options, edited, successor)
        if items[source.id].status == "updated":
            is_local = record.text("fulltext") == "local"
            files |= local_texts.placed(source.id, job.draft, sha256) if is_local else {text_path(source.id): job.draft}
            files[record_path(source.id)] = record.to_bytes()
            texts.append((record, result.hidden_lines))
            carried.append(moves)
            succession = _as_original(corpus, source.id, successor) if successor else succession
    files |= carried_files(corpus, carried)
    require_ignored(corpus, files)
    updated = [record for record, _ in texts]
    plan = replace(succession, changes=[Change(_message(updated), files)] if files else [])
    warnings = _warnings(options, jobs.values(), items)
    return [items[source.id] for source in sources], plan, warnings + text_warnings(texts)


def _warnings(
    options: ConvertOptions, jobs: Collection[tuple[Source, ConversionJob]], items: Mapping[str, ConvertItem]
) -> list[str]:
    warnings = []
    untunable = [source.id for source, job in jobs if job.source_format not in HAVE_PAGES]
    if untunable and is_tuned(options.reading):
        warnings.append(f"--ocr, --lang and --engine apply only to PDF and DjVu, so not to {some_of(untunable)}")
    local = (source.id for source, _ in jobs if source.record.text("fulltext") == "local")
    if rehashed := [source_id for source_id in local if items[source_id].status == "updated"]:
        warnings.append(new_hash_warning(rehashed))
    return warnings


def _successor(
    corpus: Corpus, source: Source, conversion: Conversion, job: ConversionJob, options: ConvertOptions
) -> InputFile | None:
    """The file given, if it is no converter's output but a later version of a preprint, and so the new original."""
    file = _outside_file(corpus, options) if job.source_format == "pdf" else None
    if file is None or file.sha256 == source.record.text("original", "sha256"):
        return None
    return file if is_later(version_of(Converted(file, conversion, job.draft)), source.record) else None


def _as_original(corpus: Corpus, source_id: str, file: InputFile) -> Plan:
    link = find_original(corpus, source_id)
    return Plan(
        originals=[Original(source_id, file.source_format, file.path)],
        stale_links=[link] if link and link.is_symlink() else [],
        carried=set_aside(corpus, source_id, file.path),
    )


def _is_record_or_text(path: str) -> bool:
    source = source_of(path)
    return source is not None and path in (record_path(source), text_path(source))


def _regenerated(local_texts: LocalTexts, source: Source, options: ConvertOptions) -> ConvertItem:
    """For a conversion that gave the very text which the record describes."""
    if source.text.path:
        return ConvertItem(source.id, "unchanged")
    if (path := local_texts.stranger(source.id)) and not options.force:
        return ConvertItem(source.id, "kept", f"{path} is another text, perhaps with corrections by hand")
    return ConvertItem(source.id, "restored", "its local text is the recorded one; there is nothing to commit")


def _job(
    tree: WorkTree, source: Source, options: ConvertOptions, scratch: Path, is_uncommitted: bool
) -> ConversionJob | str:
    """Or why there can be none."""
    corpus, is_local = tree.corpus, source.record.text("fulltext") == "local"
    if not is_local and (obstacle := sparse_of(tree).obstacle([record_path(source.id), text_path(source.id)])):
        return obstacle
    if source.record.text("id") != source.id or violations("source", source.record.fields):
        return "its record is not valid; see `litgit check`"
    if is_uncommitted and not options.dry_run:
        return f"{SOURCES}/{source.id} has edits that are not committed, and would be lost for good; commit them first"
    settings, file = corpus.settings, _outside_file(corpus, options) or original_file(corpus, source)
    if isinstance(file, str):
        return file
    name = file.name if options.outside_file else source.record.text("original", "name") or file.name
    pages = source.record.number("original", "pages") if options.outside_file else None
    reading = recorded_reading(source.record, options.reading) if is_local and not source.text.path else options.reading
    reading, draft = replace(reading, limits=settings.limits), scratch / f"{source.id}.md"
    return ConversionJob(file.path, name, file.source_format, draft, reading, settings.substitutions, pages)


def _outside_file(corpus: Corpus, options: ConvertOptions) -> InputFile | None:
    if options.outside_file is None:
        return None
    file = examine_file(Path(os.path.expanduser(options.outside_file)), corpus.settings.limits)
    if isinstance(file, LeftOut):
        raise LitgitError(f"{options.outside_file} {file.reason}")
    return file


def _weigh(
    tree: WorkTree,
    source: Source,
    conversion: Conversion,
    job: ConversionJob,
    options: ConvertOptions,
    edited: set[str],
    successor: InputFile | None,
) -> tuple[ConvertItem, Record, Carried]:
    corpus, old, was_local = tree.corpus, source.record, source.record.text("fulltext") == "local"
    path = corpus.root / (source.text.path or text_path(source.id))
    if conversion.text_sha256 is None:
        reason = f"no text came of it: {conversion.document.why_no_text}"
        return ConvertItem(source.id, "failed", reason), old, Carried()
    old_text = path if path.is_file() and not path.is_symlink() else None
    if old_text and old.text("fulltext") == "yes" and old_text.read_bytes() == job.draft.read_bytes():
        return ConvertItem(source.id, "unchanged"), old, Carried()
    if successor:
        version = version_of(Converted(successor, conversion, job.draft))
        new = with_version(with_new_original(old, successor, conversion), old, version)
    else:
        new = with_new_text(old, conversion, job.name if options.outside_file else None)
    new = with_reading(new, job.options, job.source_format)
    new = as_local(new, conversion.text_sha256) if stays_local(tree, source.id, old) else new
    pairs = {key: (old.fields.get(key), new.fields.get(key)) for key in _REPORTED_FIELDS}
    pairs["quality"] = old.text("quality", "status"), new.text("quality", "status")
    carried = carry_locations(corpus, source.id, old_text.read_bytes() if old_text else b"", job.draft.read_bytes())
    if (unsaved := sorted(edited.intersection(carried.edits))) and not options.dry_run:
        reason = f"citations of it must change in {some_of(unsaved)}, where edits are not committed; commit them first"
        return ConvertItem(source.id, "failed", reason), old, Carried()
    difference = compare_texts(old_text, job.draft, carried)
    item = ConvertItem(source.id, "updated", None, difference, {k: v for k, v in pairs.items() if v[0] != v[1]})
    is_outside = bool(options.outside_file)
    costs = costs_of_replacing(old, old_text, job.draft, difference, is_outside=is_outside) if old_text else []
    if was_local and not old_text:
        item = replace(item, difference=replace(difference, lines_added=0, diff=""))
        costs = costs_of_replacing_unseen(source, conversion, difference, is_outside=is_outside)
    elif new.text("fulltext") == "local" and (
        other := local_texts_of(tree).stranger(source.id, old.text("text_sha256"), conversion.text_sha256)
    ):
        costs.append(f"{other} is another text, perhaps with corrections by hand")
    if costs:
        item = replace(item, status="kept", reason="; ".join(costs))
        if options.force or (options.confirm and not options.dry_run and options.confirm(item)):
            item = replace(item, status="updated")
    return item, new, carried


def _message(records: list[Record]) -> str:
    lines = [f"- {record.text('id')}: {record.text('conversion', 'converter')}" for record in records]
    subject = records[0].text("id") if len(records) == 1 else f"{len(records)} sources"
    return "\n".join([f"convert: {subject}", "", *lines])
