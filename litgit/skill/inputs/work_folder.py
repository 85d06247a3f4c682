"""An extract's folder: the fenced text of its books, and what is known of each."""

import math
import re
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

from litgit.convert.finishing import finish_text
from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.corpus.writes.outcome import Notify
from litgit.errors import LitgitError, describe_os_error
from litgit.skill.book import Book, BookFailure
from litgit.skill.choices import MODES
from litgit.text.cleaning import clean_line, clean_text
from litgit.text.decoding import DecodingError, decode
from litgit.text.invisible import strip_invisible
from litgit.text.wording import counted, printable, some_of

FULL_TEXT, METADATA = "full_text.txt", "metadata.json"
RECORDS = "books.json"  # titles and authors, for which the predecessor's metadata has no keys
PAGE_CHARACTERS = 1800

_RULE = "=" * 80
_SOURCE = "SOURCE: "
_FORGED_SOURCE = re.compile(r"^(?=SOURCE:\s|[^\S\n]+SOURCE:.*\(Path:)", re.MULTILINE)
_FORGED_RULE = re.compile(r"^[^\S\n]*={80,}[^\S\n]*$", re.MULTILINE)


def pages_of(text: str) -> int:
    return max(1, math.ceil(len(text) / PAGE_CHARACTERS))


def fence(filename: str, path: str) -> str:
    name, place = (printable(strip_invisible(words)).replace("(Path:", "[Path:") for words in (filename, path))
    return clean_text(f"{_RULE}\n{_SOURCE}{name} (Path: {place})\n{_RULE}\n")


def defused(text: str) -> str:
    """The text with nothing that passes for a fence, and every line in its place."""
    text = _FORGED_SOURCE.sub("[quoted] ", clean_text(strip_invisible(text)))
    text = _FORGED_RULE.sub(lambda rule: rule[0].replace("=", "-"), text)
    return text if text.endswith("\n") else f"{text}\n"


def is_work_folder(folder: Path) -> bool:
    try:
        return (folder / FULL_TEXT).is_file() and (folder / METADATA).is_file()
    except OSError:
        return False


def read_work_folder(folder: Path, given: str, most_bytes: int, notify: Notify) -> list[Book | BookFailure]:
    """Its books. The predecessor may have written it."""
    try:
        lines = decode(_content(folder / FULL_TEXT, most_bytes)).text.removesuffix("\n").split("\n")
    except DecodingError as error:
        raise LitgitError(f"its {FULL_TEXT} {error}") from None
    metadata = _object(folder / METADATA, most_bytes)
    sources = _objects(metadata.get("sources"))
    if not sources:
        raise LitgitError(f"its {METADATA} lists no sources")
    records = _objects(_object(folder / RECORDS, most_bytes).get("books")) if (folder / RECORDS).is_file() else []
    by_line = {_count(record, "start_line"): record for record in records}
    if failed := [_words(one, "filename") for one in _objects(metadata.get("failures"))]:
        notify(f"{given} lacks {counted(len(failed), 'book')} that failed when it was extracted: {some_of(failed)}")
    # The predecessor has one mode for all books, and writes `text` also where the user gave none.
    unrecorded = {"mode": "technical"} if not records and metadata.get("mode") == "technical" else {}
    return [_book(one, by_line.get(_count(one, "start_line"), unrecorded), lines, given) for one in sources]


def _book(source: dict[str, Any], record: dict[str, Any], lines: Sequence[str], given: str) -> Book | BookFailure:
    name, path = _words(source, "filename") or given, _words(source, "path")
    source_format = _words(source, "format") or "text"
    start, end = _count(source, "start_line"), _count(source, "end_line")
    if not _is_fenced(lines, start, end):
        reason = f"is not on the lines of {given}'s {FULL_TEXT} that {METADATA} gives; extract it again"
        return BookFailure(name, source_format, reason, path)
    mode = MODES.get(_words(record, "mode").lower())
    if record.get("mode") and not mode:
        reason = f"has the mode {record['mode']!r} in {given}'s {RECORDS}; a mode is text, technical or null"
        return BookFailure(name, source_format, reason, path)
    text = finish_text(clean_text("\n".join(lines[start - 1 : end]) + "\n"), {}).text
    authors = record["authors"] if isinstance(record.get("authors"), list) else _words(record, "authors").split(";")
    return Book(
        given=name,
        origin=_words(record, "origin") or PurePath(name).name,
        text=text,
        format=source_format,
        title=_words(record, "title") or PurePath(name).stem,
        authors=[clean_line(one) for one in authors if isinstance(one, str) and one.strip()],
        year=_count(record, "year") or None,
        pages=_count(source, "pages") or pages_of(text),
        source=_words(record, "source") or None,
        path=path,
        mode=mode,
        warnings=_listed(record, "warnings"),
        missing=_listed(record, "missing"),
        unreached=_listed(record, "unreached"),
    )


def _is_fenced(lines: Sequence[str], start: int, end: int) -> bool:
    """Whether the lines reach from one fence to the next, blank lines aside."""
    if not 3 < start <= end <= len(lines) + 1:
        return False
    before = [line.strip() for line in lines[max(0, start - 6) : start - 1] if line.strip()][-2:]
    after = next((line.strip() for line in lines[end:] if line.strip()), _RULE)
    is_whole = after == _RULE and not any(line.startswith(_SOURCE) for line in lines[start - 1 : end])
    return len(before) == 2 and before[0].startswith(_SOURCE) and before[1] == _RULE and is_whole


def _content(file: Path, most_bytes: int) -> bytes:
    try:
        if file.is_symlink():
            raise LitgitError(f"its {file.name} is a link, which litgit does not follow")
        if file.stat().st_size > most_bytes:
            raise LitgitError(f"its {file.name} is larger than {most_bytes:,} bytes")
        return file.read_bytes()
    except OSError as error:
        raise LitgitError(f"its {file.name} cannot be read: {describe_os_error(error)}") from None


def _object(file: Path, most_bytes: int) -> dict[str, Any]:
    try:
        value = parse_json(decode(_content(file, most_bytes)).text.encode())
    except DecodingError as error:
        raise LitgitError(f"its {file.name} {error}") from None
    except JsonError as error:
        raise LitgitError(f"its {file.name} does not parse at line {error.line}: {error}") from None
    return value if isinstance(value, dict) else {}


def _objects(value: object) -> list[dict[str, Any]]:
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []


def _words(fields: dict[str, Any], key: str) -> str:
    return clean_line(fields[key]) if isinstance(fields.get(key), str) else ""


def _listed(fields: dict[str, Any], key: str) -> list[str]:
    values = fields[key] if isinstance(fields.get(key), list) else []
    return [clean_line(one) for one in values if isinstance(one, str) and one.strip()]


def _count(fields: dict[str, Any], key: str) -> int:
    """0 for what is no whole number. One that was edited by hand may be in quotes."""
    found = re.fullmatch(r"(\d{1,9})(?:\.0+)?", str(fields.get(key)).strip())
    return int(found[1]) if found else 0
