"""Converting one file, of whatever format."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.convert.document import ConversionError, Document, Heartbeat, ReadOptions
from litgit.convert.finishing import finish_text
from litgit.convert.formats import KEEP_THEIR_LINES, SourceFormat
from litgit.corpus.settings import Limits
from litgit.text.tokens import estimate_tokens

if TYPE_CHECKING:
    from litgit.convert.identity import Identity

# Each is loaded only when a file needs it.
_READERS = {
    "pdf": ("pdf", "read_pdf"),
    "djvu": ("djvu", "read_djvu"),
    "azw3": ("structured.mobi", "read_mobi"),
    **{name: (f"structured.{name}", f"read_{name}") for name in ("html", "epub", "docx", "rtf", "mobi")},
}


@dataclass(frozen=True)
class ConversionJob:
    file: Path
    name: str
    source_format: SourceFormat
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
    module, name = _READERS[job.source_format]
    reader: Callable[[Path, ReadOptions, Heartbeat], Document] = getattr(
        import_module(f"litgit.convert.{module}"), name
    )
    return reader(job.file, job.options, heartbeat)


def _require_small_text(size: int, limits: Limits) -> None:
    if size > limits.text_bytes:
        raise ConversionError(f"has more than {limits.text_bytes:,} bytes of text (limits.text_bytes in litgit.json)")
