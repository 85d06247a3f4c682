"""Converting one file, of whatever format."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.convert.document import ConversionError, Document, Heartbeat, Reader, ReadOptions
from litgit.convert.finishing import finish_text
from litgit.convert.refusals import too_much_text
from litgit.corpus.settings import Limits
from litgit.corpus.source_formats import KEEP_THEIR_LINES, SOURCE_FORMATS
from litgit.text.tokens import estimate_tokens

if TYPE_CHECKING:
    from litgit.convert.identity import Identity


@dataclass(frozen=True)
class ConversionJob:
    file: Path
    name: str
    source_format: str
    draft: Path  # where the text goes, so that a batch of any size needs the memory of one document
    options: ReadOptions
    substitutions: Mapping[str, str] = field(default_factory=dict)
    stands_for_pages: int | None = None  # the file is an outside converter's text of an original with so many


@dataclass(frozen=True)
class Conversion:
    identity: "Identity"
    document: Document  # without its text and pages
    text_sha256: str | None  # None if nothing could be read, and there is no draft
    token_count: int
    removed_characters: int
    hidden_lines: tuple[int, ...]


def convert_file(job: ConversionJob, heartbeat: Heartbeat) -> Conversion:
    from litgit.convert.identity import identify

    document = _read(job, heartbeat)
    _require_small_text(len(document.text), job.options.limits)
    finished = finish_text(document.text, job.substitutions)
    if document.text and not finished.text.strip():
        raise ConversionError("holds nothing but invisible characters")
    content = finished.text.encode()
    _require_small_text(len(content), job.options.limits)
    if content:
        job.draft.write_bytes(content)
    return Conversion(
        identity=identify(replace(document, text=finished.text), job.name),
        document=replace(document, text="", metadata={}, first_pages=(), last_page=None),
        text_sha256=hashlib.sha256(content).hexdigest() if content else None,
        token_count=estimate_tokens(finished.text),
        removed_characters=finished.removed_characters,
        hidden_lines=finished.hidden_lines,
    )


def _read(job: ConversionJob, heartbeat: Heartbeat) -> Document:
    if job.source_format in KEEP_THEIR_LINES:
        from litgit.convert.oversized import require_few_characters
        from litgit.convert.plain import read_plain

        # No encoding takes more than four bytes for what UTF-8 writes in one.
        _require_small_text(job.file.stat().st_size // 4, job.options.limits)
        require_few_characters(job.file, job.options.limits)
        return read_plain(job.file, job.source_format, job.stands_for_pages, job.options.limits)
    return reader_of(job.source_format)(job.file, job.options, heartbeat)


def reader_of(source_format: str) -> Reader:
    module, _, name = SOURCE_FORMATS[source_format].reader.partition(":")
    reader: Reader = getattr(import_module(f"litgit.convert.{module}"), name)
    return reader


def _require_small_text(size: int, limits: Limits) -> None:
    if size > limits.text_bytes:
        raise too_much_text(limits)
