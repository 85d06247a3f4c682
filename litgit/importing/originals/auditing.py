"""`litgit audit`: holding texts against their originals, as read by a second engine. It changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from litgit.convert.comparing import Comparison, compare
from litgit.convert.document import Heartbeat, ReadOptions
from litgit.convert.finishing import substitute
from litgit.convert.witness import WITNESSED_FORMATS, witness_name, witness_pages
from litgit.convert.workers import Failure
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.source_formats import HAVE_PAGES
from litgit.corpus.sources import Source, list_sources, named_sources
from litgit.importing.batches import Progress, run_batch
from litgit.importing.originals.relinking import original_file
from litgit.text.invisible import strip_invisible


@dataclass(frozen=True)
class AuditItem:
    """`whole` means that nothing the witness saw is missing. It says nothing of unchecked pages."""

    id: str
    status: Literal["whole", "losses", "unchecked"]
    reason: str | None = None
    quality: str | None = None
    witness: str | None = None
    comparison: Comparison | None = None


@dataclass(frozen=True)
class _Job:
    original: Path
    source_format: str
    text: Path
    skip: list[int]
    options: ReadOptions
    substitutions: Mapping[str, str]


def audit_sources(
    corpus: Corpus,
    names: Sequence[str] = (),
    *,
    password: str | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[AuditItem]:
    """An item for each source named, or for all."""
    listing = None if names else list_sources(corpus)
    sources = listing.sources if listing else named_sources(corpus, names)
    prepared = [_job(corpus, source, password) for source in sources]
    results = iter(run_batch(corpus, _audit, [job for job in prepared if isinstance(job, _Job)], jobs, progress))
    items = [
        _item(source, job, next(results)) if isinstance(job, _Job) else AuditItem(source.id, "unchecked", job)
        for source, job in zip(sources, prepared, strict=True)
    ]
    return items + [
        AuditItem(source.id, "unchecked", source.reason) for source in (listing.unreadable if listing else ())
    ]


def _job(corpus: Corpus, source: Source, password: str | None) -> _Job | str:
    if not source.text.path:
        return source.text.reason or "it has no text"
    file = original_file(corpus, source)
    if isinstance(file, str):
        return file
    if file.source_format not in WITNESSED_FORMATS:
        return f"litgit has no second engine for {file.source_format}"
    skip = source.record.numbers("quality", "ocr_pages") + source.record.numbers("quality", "garbled_pages")
    options = ReadOptions(password=password, limits=corpus.settings.limits)
    return _Job(
        file.path, file.source_format, corpus.root / source.text.path, skip, options, corpus.settings.substitutions
    )


def _audit(job: _Job, heartbeat: Heartbeat) -> Comparison:
    pages = [
        [line._replace(text=strip_invisible(substitute(line.text, job.substitutions))) for line in lines]
        for lines in witness_pages(job.original, job.source_format, job.options, heartbeat)
    ]
    text = decode_text(job.text.read_bytes())
    return compare(text, pages, paged=job.source_format in HAVE_PAGES, skip=job.skip)


def _item(source: Source, job: _Job, result: Comparison | Failure) -> AuditItem:
    quality, witness = source.record.text("quality", "status"), witness_name(job.source_format)
    if isinstance(result, Failure):
        return AuditItem(source.id, "unchecked", f"its original: {result.reason}", quality)
    if not result.words:
        return AuditItem(source.id, "unchecked", "the original has no text layer to compare the OCR with", quality)
    is_own_witness = "pdfminer" in (source.record.text("conversion", "converter") or "")
    caveat = "the text was made by the witness's own engine, so this checks only the layout" if is_own_witness else None
    lost = result.lost_pages or result.losses or result.jumbled or result.lost_symbols
    return AuditItem(source.id, "losses" if lost else "whole", caveat, quality, witness, result)
