"""`litgit local restore`: getting the recorded local texts onto this machine. It never changes a record."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from litgit.convert.document import ReadOptions
from litgit.convert.files import Conversion, ConversionJob, convert_file
from litgit.convert.workers import Failure
from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import local_text_path
from litgit.corpus.local import hashes_of, local_texts_of, require_ignored
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.importing.batches import Progress, run_batch
from litgit.importing.decision import ImportItem
from litgit.importing.local.records import recorded_reading, remedies, why_another_text
from litgit.importing.options import ImportOptions
from litgit.importing.originals.relinking import original_file
from litgit.importing.report import ImportReport
from litgit.sharing.history import TextHistory
from litgit.sharing.report import LocalItem, LocalReport
from litgit.sharing.running import chosen_sources, is_local


@dataclass(frozen=True, kw_only=True)
class RestoreOptions:
    reading: ReadOptions = field(default_factory=ReadOptions)  # left as it is, each record's own options hold
    force: bool = False  # set aside another text that lies in a source's place
    dry_run: bool = False
    jobs: int | None = None


def restore_texts(
    corpus: Corpus,
    names: Sequence[str] | None = None,
    options: RestoreOptions | None = None,
    *,
    progress: Progress | None = None,
    notify: Notify = ignore,
) -> LocalReport:
    """From another file under `local/`, from git's history, or from the original: whichever has the recorded hash."""
    options = options or RestoreOptions()
    if options.dry_run:
        with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
            return _Restorer(corpus, options, Path(scratch)).plan(names, progress)
    with writing(corpus, notify) as writer:
        report = _Restorer(corpus, options, writer.scratch).plan(names, progress)
        writer.apply(report.plan)
        return replace(report, outcome=writer.outcome)


def restore_imported(
    corpus: Corpus,
    report: ImportReport,
    options: ImportOptions,
    *,
    progress: Progress | None = None,
    notify: Notify = ignore,
) -> ImportReport:
    """After an import, make the absent local texts whose originals it met. The report returned tells of those too."""
    if not report.may_hold_local:
        return report
    met = {original.source_id for original in report.plan.originals}
    tree = WorkTree(corpus)
    catalog = load_catalog(tree, corpus.settings.limits.nesting) if met else {}
    texts = local_texts_of(tree)
    local = [entry for entry in catalog.values() if entry.id in met and entry.fulltext == "local"]
    lacking = [entry.id for entry in local if not texts.find(entry)]
    if not lacking:
        return report
    if options.dry_run:
        items = [
            LocalItem(source_id, "unchanged", "its local text would be made, if it can be") for source_id in lacking
        ]
    else:
        restoring = RestoreOptions(reading=options.reading, jobs=options.jobs)
        items = restore_texts(corpus, lacking, restoring, progress=progress, notify=notify).items
    results = {item.id: item for item in items}
    return replace(report, items=[_told(item, results.get(item.id or "")) for item in report.items])


def _told(item: ImportItem, result: LocalItem | None) -> ImportItem:
    if result is None or item.status in ("failed", "skipped"):
        return item
    if result.status == "restored":
        told = f"its local text was {result.reason}"
        return replace(item, status="updated", reason="; ".join(filter(None, [item.reason, told])))
    if result.status == "unchanged":
        return replace(item, reason=result.reason)
    return replace(item, status="failed", reason=f"is {item.id}, but {result.reason}")


class _Restorer:
    def __init__(self, corpus: Corpus, options: RestoreOptions, scratch: Path) -> None:
        self._corpus, self._options, self._scratch, self._tree = corpus, options, scratch, WorkTree(corpus)
        self._texts = local_texts_of(self._tree)
        self._history = TextHistory(corpus, load_catalog(self._tree, corpus.settings.limits.nesting))
        self._files: dict[str, bytes | Path] = {}

    def plan(self, names: Sequence[str] | None, progress: Progress | None) -> LocalReport:
        sources, failed = chosen_sources(self._corpus, names, is_local)
        lacking = [source for source in sources if is_local(source) and source.text.path != local_text_path(source.id)]
        require_ignored(self._corpus, [local_text_path(source.id) for source in lacking])
        at_hand = self._texts.by_hash() if lacking else {}
        steps = {source.id: self._without_converting(source, at_hand) or self._job(source) for source in lacking}
        jobs = [step for step in steps.values() if isinstance(step, ConversionJob)]
        results = iter(run_batch(self._corpus, convert_file, jobs, self._options.jobs, progress))
        items = []
        for source in sources:
            settled = LocalItem(source.id, "unchanged", "is here already" if is_local(source) else "is not local")
            step = steps.get(source.id, settled)
            items.append(self._converted(source, step, next(results)) if isinstance(step, ConversionJob) else step)
        require_ignored(self._corpus, self._files)
        return LocalReport(items + failed, Plan([Change("local: restore", self._files)] if self._files else []))

    def _without_converting(self, source: Source, at_hand: dict[str, str]) -> LocalItem | None:
        wanted = source.record.text("text_sha256") or ""
        if (path := self._texts.stranger(source.id)) and not self._options.force:
            told = "`litgit local record` accepts it, and `litgit local restore --force` sets it aside"
            return LocalItem(source.id, "failed", f"{path} is another text, perhaps with corrections by hand; {told}")
        if wanted in at_hand:
            return self._restored(source, self._tree.read(at_hand[wanted]), f"copied from {at_hand[wanted]}")
        content = next((old for old in self._history.versions(source.id) if wanted in hashes_of(old)), None)
        return None if content is None else self._restored(source, content, "taken from git's history")

    def _job(self, source: Source) -> ConversionJob | LocalItem:
        file, settings = original_file(self._corpus, source), self._corpus.settings
        if isinstance(file, str):
            remedy = f"Or import your own copy, or ask whoever has the text for {local_text_path(source.id)}"
            return LocalItem(source.id, "failed", f"{file}. {remedy}")
        reading = replace(recorded_reading(source.record, self._options.reading), limits=settings.limits)
        name, draft = source.record.text("original", "name") or file.name, self._scratch / f"{source.id}.md"
        return ConversionJob(file.path, name, file.source_format, draft, reading, settings.substitutions)

    def _converted(self, source: Source, job: ConversionJob, result: Conversion | Failure) -> LocalItem:
        if isinstance(result, Failure):
            return LocalItem(source.id, "failed", f"its original: {result.reason}")
        if result.text_sha256 is None:
            return LocalItem(source.id, "failed", f"no text came of its original: {result.document.why_no_text}")
        if result.text_sha256 != source.record.text("text_sha256"):
            why = why_another_text(source.record, result, is_same_file=True)
            told = f"its original does not give the recorded text here: {why}. {remedies(source.id)}"
            return LocalItem(source.id, "differs", told)
        return self._restored(source, job.draft, "made from the original")

    def _restored(self, source: Source, content: bytes | Path, how: str) -> LocalItem:
        placed = self._texts.placed(source.id, content, source.record.text("text_sha256") or "")
        self._files |= placed
        aside = "".join(f"; the other text is now {path}" for path in placed if path != local_text_path(source.id))
        return LocalItem(source.id, "restored", how + aside)
