"""Writing books' texts, each behind a fence, to a work folder."""

import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path, PurePath
from typing import Any

from litgit.corpus.cache import write_atomically
from litgit.corpus.jsonfile import dump_json
from litgit.errors import LitgitError
from litgit.libraries.budgets import Mode
from litgit.skill.book import Book, BookFailure
from litgit.skill.choices import chosen_mode, given_mode, mode_warning
from litgit.skill.inputs.work_folder import FULL_TEXT, METADATA, RECORDS, defused, fence
from litgit.skill.shape.measuring import shape_of
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import encodable

_TOKEN_METHOD = "heuristic: floor(dense / 1.5 + other / 4), in code points"
_FILES = (FULL_TEXT, METADATA, RECORDS)


class ExtractExistsError(LitgitError):
    """The folder has files that an extract would replace."""


@dataclass(frozen=True, kw_only=True)
class Extracted:
    """An item of `sources` or of `failures`."""

    filename: str
    path: str
    format: str | None
    pages: int = 0
    words: int = 0
    chars: int = 0
    estimated_tokens: int = 0
    chapters_detected: int = 0
    has_toc: bool = False
    start_line: int = 0
    end_line: int = 0
    ok: bool = True
    error: str | None = None


@dataclass(frozen=True, kw_only=True)
class Metadata:
    """`metadata.json`, key for key as books-to-skill-refs wrote it."""

    total_sources: int
    mode: Mode
    token_method: str = _TOKEN_METHOD
    full_text: str | None
    sources: list[Extracted]
    failures: list[Extracted]


@dataclass(frozen=True)
class ExtractReport:
    folder: Path | None  # None if no book could be read, and so nothing was written
    metadata: Metadata
    warnings: list[str]


def extract_books(
    books: Sequence[Book],
    failures: Sequence[BookFailure] = (),
    *,
    out: Path | None = None,
    modes: Sequence[str] = (),
    replace: bool = False,
) -> ExtractReport:
    """Into `out`, or else a new folder in the system's place for temporary files."""
    failed = [_failed(failure) for failure in failures]
    if not books:
        return ExtractReport(
            None, Metadata(total_sources=0, mode="text", full_text=None, sources=[], failures=failed), []
        )
    pieces, sources, records, warnings = [], [], [], []
    tokens_by_mode, line = Counter[Mode](), 0
    for book in books:
        shape, text = shape_of(book), defused(book.text)
        source = _source(book, text, line + 4)
        pieces += [fence(source.filename, source.path), text]
        sources.append(source)
        records.append(_record(book, source, given_mode(book, modes)))
        line = source.end_line
        tokens_by_mode[chosen_mode(book, shape, modes)] += source.estimated_tokens
        warnings += [f"{book.given}: {one}" for one in (*book.warnings, mode_warning(book, shape, modes)) if one]
    folder = _folder(out, replace)
    metadata = Metadata(
        total_sources=len(sources),
        mode=tokens_by_mode.most_common(1)[0][0],
        full_text=_storable(str(folder / FULL_TEXT)),
        sources=sources,
        failures=failed,
    )
    # The metadata goes first and comes last, so that it never describes another text.
    (folder / METADATA).unlink(missing_ok=True)
    write_atomically(folder / FULL_TEXT, "".join(pieces).encode())
    write_atomically(folder / RECORDS, dump_json({"books": records}))
    write_atomically(folder / METADATA, dump_json(asdict(metadata)))
    return ExtractReport(folder, metadata, warnings)


def require_room(out: Path, *, replace: bool = False) -> None:
    """Asked before converting, too, which may take minutes."""
    if blocking := next((one for one in (out, *out.parents) if one.is_file()), None):
        raise LitgitError(f"{blocking} is a file, and an extract needs a folder")
    present = [name for name in _FILES if (out / name).exists() or (out / name).is_symlink()]
    if present and not replace:
        raise ExtractExistsError(
            f"{out} already has {' and '.join(present[:2])}. Name another folder, or pass --force."
        )


def _folder(out: Path | None, replace: bool) -> Path:
    if out is None:
        return Path(tempfile.mkdtemp(prefix="litgit-extract-"))
    require_room(out, replace=replace)
    out.mkdir(parents=True, exist_ok=True)
    if not any(out.iterdir()):
        # Books are seldom the user's to publish.
        (out / ".gitignore").write_bytes("".join(f"/{name}\n" for name in (".gitignore", *_FILES)).encode())
    return out.absolute()


def _source(book: Book, text: str, start: int) -> Extracted:
    shape = shape_of(book)
    return Extracted(
        filename=_storable(book.origin),
        path=_storable(book.path or book.given),
        format=book.format,
        pages=book.pages,
        words=len(text.split()),
        chars=len(text),
        estimated_tokens=estimate_tokens(text),
        chapters_detected=0 if shape.strategy == "none" else len(shape.chapters),
        has_toc=shape.has_toc,
        start_line=start,
        end_line=start + text.count("\n") - 1,
    )


def _record(book: Book, source: Extracted, mode: Mode | None) -> dict[str, Any]:
    known = {"title": book.title, "authors": book.authors, "year": book.year, "source": book.source}
    gaps = {"warnings": book.warnings, "missing": book.missing, "unreached": book.unreached}
    stored = {key: list(map(_storable, words)) for key, words in gaps.items()}
    return {"start_line": source.start_line, "origin": source.filename, **known, "mode": mode, **stored}


def _failed(failure: BookFailure) -> Extracted:
    return Extracted(
        filename=_storable(PurePath(failure.given).name or failure.given),
        path=_storable(failure.path or failure.given),
        format=failure.format,
        ok=False,
        error=_storable(failure.reason),
    )


def _storable(words: str) -> str:
    """A file's name may be in bytes that are no UTF-8."""
    return encodable(words)
