"""Any bibliography file to its entries."""

from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from litgit.bibliography.entry import Bibliography, BibliographyError
from litgit.bibliography.formats import FORMATS, ZOTERO, titles_read
from litgit.bibliography.recognising import HEAD_BYTES, format_of, likeliest_format
from litgit.bibliography.refusing import what_else_it_is
from litgit.corpus.settings import Limits
from litgit.errors import describe_os_error
from litgit.text.decoding import Decoded, DecodingError, decode
from litgit.text.markers import CONFLICT_MARKER


def read_bibliography(path: Path, name: str, limits: Limits, zotero_base: Path | None = None) -> Bibliography:
    """The file's entries, of which there is at least one. `zotero_base` is where a library's linked files start."""
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        format_name = format_of(head, name)
        if format_name == ZOTERO:
            from litgit.bibliography.zotero.database import read_library

            return _with_entries(read_library(path, zotero_base))
        if path.stat().st_size > limits.file_bytes:
            raise BibliographyError(f"is larger than {limits.file_bytes:,} bytes (limits.file_bytes in litgit.json)")
        if format_name is None and (reason := what_else_it_is(head, name)):
            raise BibliographyError(reason)
        decoded = decode(path.read_bytes())
    except OSError as error:
        raise BibliographyError(f"cannot be read: {describe_os_error(error)}") from None
    except DecodingError as error:
        raise BibliographyError(str(error)) from None
    text = _unfenced(decoded.text)
    found = _with_entries(read_text(text, format_name or likeliest_format(text, name), limits))
    return replace(found, warnings=_encoding_warnings(decoded) + found.warnings)


def _unfenced(text: str) -> str:
    """Without the fence of a code block that it was copied from, but with its lines where they were."""
    if not text.startswith("```"):
        return text
    return "\n" + text.partition("\n")[2].rstrip().removesuffix("```")


def read_text(text: str, format_name: str | None, limits: Limits) -> Bibliography:
    if not text.strip():
        raise BibliographyError("is empty")
    format_ = FORMATS[format_name] if format_name else None
    if format_ is None or format_.reader is None:
        raise BibliographyError(f"holds no entry in a format that litgit reads: {', '.join(titles_read())}")
    if "<<<<<<<" in text and (conflict := CONFLICT_MARKER.search(text)):
        line = text.count("\n", 0, conflict.start()) + 1
        raise BibliographyError(f"holds git's conflict markers at line {line}; resolve the conflict first")
    read = resolve_name(format_.reader)
    found: Bibliography = read(text, limits.nesting) if format_.limits_nesting else read(text)
    return found


def _with_entries(found: Bibliography) -> Bibliography:
    if not found.entries:
        raise BibliographyError("; it ".join([f"holds no entries (read as {found.format})", *found.warnings[:3]]))
    return found


def _encoding_warnings(decoded: Decoded) -> list[str]:
    if "1252" not in decoded.encoding:
        return []
    extent = "is not all UTF-8, and the rest" if "utf-8" in decoded.encoding else "is not UTF-8, and"
    return [f"{extent} was read as Windows-1252 (Latin-1), which is a guess; check the accented letters"]
