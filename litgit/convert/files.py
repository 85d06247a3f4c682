"""Converting one file, of whatever format."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from litgit.convert.document import ConversionError, Document, Heartbeat, ReadOptions
from litgit.convert.formats import SourceFormat
from litgit.convert.identity import Identity, identify
from litgit.corpus.settings import Limits
from litgit.text.tokens import estimate_tokens


@dataclass(frozen=True)
class ConversionJob:
    file: Path
    name: str
    source_format: SourceFormat
    draft: Path  # where the text goes, so that a batch of any size needs the memory of one document
    limits: Limits


@dataclass(frozen=True)
class Conversion:
    identity: Identity
    converter: str
    text_sha256: str | None  # None if nothing could be read, and there is no draft
    token_count: int
    page_count: int | None
    empty_pages: tuple[int, ...]
    garbled_pages: tuple[int, ...]
    warnings: tuple[str, ...]


def convert_file(job: ConversionJob, heartbeat: Heartbeat) -> Conversion:
    document = _read(job, heartbeat)
    text = document.text.encode()
    _require_small_text(len(text), job.limits)
    if text:
        job.draft.write_bytes(text)
    return Conversion(
        identity=identify(document, job.name),
        converter=document.converter,
        text_sha256=hashlib.sha256(text).hexdigest() if text else None,
        token_count=estimate_tokens(document.text),
        page_count=document.page_count,
        empty_pages=document.empty_pages,
        garbled_pages=document.garbled_pages,
        warnings=document.warnings,
    )


def _read(job: ConversionJob, heartbeat: Heartbeat) -> Document:
    if job.source_format == "pdf":
        from litgit.convert.pdf import read_pdf

        return read_pdf(job.file, ReadOptions(limits=job.limits), heartbeat)
    from litgit.convert.plain import read_plain

    # No encoding takes more than four bytes for what UTF-8 writes in one.
    _require_small_text(job.file.stat().st_size // 4, job.limits)
    return read_plain(job.file, job.source_format)


def _require_small_text(size: int, limits: Limits) -> None:
    if size > limits.text_bytes:
        raise ConversionError(f"has more than {limits.text_bytes:,} bytes of text (limits.text_bytes in litgit.json)")
