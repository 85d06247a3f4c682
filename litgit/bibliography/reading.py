"""Any bibliography file to its entries. A format's reader is loaded only when a file needs it."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from litgit.bibliography import recognising
from litgit.bibliography.entry import Bibliography, BibliographyError
from litgit.bibliography.recognising import HEAD_BYTES, is_named_as_a_bibliography, recognise_bibliography
from litgit.bibliography.refusing import what_else_it_is
from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.corpus.settings import Limits
from litgit.errors import describe_os_error
from litgit.text.decoding import Decoded, DecodingError, decode
from litgit.text.markers import CONFLICT_MARKER

__all__ = ["READ_FORMATS", "is_named_as_a_bibliography", "read_bibliography", "read_text", "recognise_bibliography"]

# By the word that `recognise_bibliography` gives.
READ_FORMATS = {
    "bibtex": "BibTeX and BibLaTeX",
    "ris": "RIS",
    "csl-json": "CSL-JSON",
    "better-bibtex": "Better BibTeX JSON",
    "medline": "MEDLINE",
    "wos": "Web of Science text",
    "wos-table": "Web of Science tables",
    "csv": "CSV and TSV",
    "zotero": "Zotero's library",
}
_READERS = {
    "ris": ("ris.reading", "read_ris"),
    "medline": ("medline", "read_medline"),
    "wos": ("wos", "read_wos"),
    "wos-table": ("wos", "read_wos_table"),
    "csv": ("tables.reading", "read_table"),
}
_NESTING_READERS = {"bibtex": ("bibtex.reading", "read_bibtex"), "csl-json": ("csl.reading", "read_csl")}


def read_bibliography(path: Path, name: str, limits: Limits, zotero_base: Path | None = None) -> Bibliography:
    """The file's entries, of which there is at least one. `zotero_base` is where a library's linked files start."""
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        kind = recognising.format_of(head, name)
        if kind == "zotero":
            from litgit.bibliography.zotero.database import read_library

            return _with_entries(read_library(path, zotero_base))
        if path.stat().st_size > limits.file_bytes:
            raise BibliographyError(f"is larger than {limits.file_bytes:,} bytes (limits.file_bytes in litgit.json)")
        if kind is None and (reason := what_else_it_is(head, name)):
            raise BibliographyError(reason)
        decoded = decode(path.read_bytes())
    except OSError as error:
        raise BibliographyError(f"cannot be read: {describe_os_error(error)}") from None
    except DecodingError as error:
        raise BibliographyError(str(error)) from None
    text = _unfenced(decoded.text)
    found = _with_entries(read_text(text, kind or recognising.likeliest_format(text, name), limits))
    return replace(found, warnings=_encoding_warnings(decoded) + found.warnings)


def _unfenced(text: str) -> str:
    """Without the fence of a code block that it was copied from, but with its lines where they were."""
    if not text.startswith("```"):
        return text
    return "\n" + text.partition("\n")[2].rstrip().removesuffix("```")


def read_text(text: str, kind: str | None, limits: Limits) -> Bibliography:
    if not text.strip():
        raise BibliographyError("is empty")
    if kind is None:
        raise BibliographyError(f"holds no entry in a format that litgit reads: {', '.join(READ_FORMATS.values())}")
    if "<<<<<<<" in text and (conflict := CONFLICT_MARKER.search(text)):
        line = text.count("\n", 0, conflict.start()) + 1
        raise BibliographyError(f"holds git's conflict markers at line {line}; resolve the conflict first")
    if kind == "better-bibtex":
        return _read_better_bibtex(text, limits)
    module, function = (_READERS | _NESTING_READERS)[kind]
    reader = getattr(import_module(f"litgit.bibliography.{module}"), function)
    found: Bibliography = reader(text, limits.nesting) if kind in _NESTING_READERS else reader(text)
    return found


def _read_better_bibtex(text: str, limits: Limits) -> Bibliography:
    from litgit.bibliography.zotero.better_bibtex import read_better_bibtex

    try:
        return read_better_bibtex(parse_json(text.encode(), limits.nesting))
    except JsonError as error:
        raise BibliographyError(f"is Better BibTeX JSON that does not parse at line {error.line}: {error}") from None


def _with_entries(found: Bibliography) -> Bibliography:
    if not found.entries:
        raise BibliographyError("; it ".join([f"holds no entries (read as {found.format})", *found.warnings[:3]]))
    return found


def _encoding_warnings(decoded: Decoded) -> list[str]:
    if "1252" not in decoded.encoding:
        return []
    extent = "is not all UTF-8, and the rest" if "utf-8" in decoded.encoding else "is not UTF-8, and"
    return [f"{extent} was read as Windows-1252 (Latin-1), which is a guess; check the accented letters"]
