"""`reading-ledger.json`: which lines of a library's books were read, and why any were read again."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

from litgit.corpus.jsonfile import dump_json, line_of
from litgit.errors import LitgitError
from litgit.libraries.layout import READING_LEDGER, Library, parse_json_file
from litgit.libraries.locking import alone_in
from litgit.libraries.manifest import load_manifest
from litgit.libraries.reading_report import (
    BookReading,
    Question,
    Read,
    ReadingReport,
    is_open,
    is_verification,
    open_questions,
    reading_of,
    reads_of,
    report_on,
    words_in,
)
from litgit.libraries.spans import repeats
from litgit.text.wording import encodable, some_of

FIRST_READING = "reading"
_LOCK_SECONDS = 60


class QuestionNeededError(LitgitError):
    """Lines are read again only to settle something."""


def record_read(
    library: Library,
    slug: str,
    start: int,
    end: int,
    *,
    tokens: int,
    reason: str = FIRST_READING,
    question: str | None = None,
    resolution: str | None = None,
    skip: int = 0,
    cut_at: int = 0,
) -> BookReading:
    """Call it before the text is shown. `skip` and `cut_at` are characters, where a read starts or stops in a line."""
    question, resolution = _tidy(question), _tidy(resolution)
    if resolution and not question:
        raise LitgitError("a resolution needs the question that it answers: --question TEXT")
    read: Read = {
        "source": slug,
        "start": start,
        "end": end,
        "tokens": tokens,
        "reason": _tidy(reason) or FIRST_READING,
    }
    optional = {"question": question, "resolution": resolution, "skip": skip, "cut_at": cut_at}
    read |= {key: value for key, value in optional.items() if value}
    with _locked(library):
        ledger = _load(library)
        source = ledger["sources"].get(slug)
        if source is None:
            raise LitgitError(f"{slug!r} is not one of this library's books: {some_of(list(ledger['sources']), 12)}")
        if not 1 <= start <= end <= (source.get("lines") or end):
            raise LitgitError(f"{slug} has no lines {start}-{end}")
        earlier = reads_of(ledger, slug)
        if not question:
            _require_first_reading(read, earlier)
        if resolution:
            _resolve(earlier, question, resolution)
        ledger["reads"].append(read)
        library.write(READING_LEDGER, dump_json(ledger))
    return reading_of(source, [*earlier, read])


def resolve_question(library: Library, number: int, resolution: str) -> Question:
    """Also for the other reads that ask the same of that book, as the pieces of one long read do."""
    if not resolution.strip():
        raise LitgitError("the resolution is empty")
    with _locked(library):
        ledger = _load(library)
        still_open = {question.number: question for question in open_questions(ledger)}
        if number not in still_open:
            others = f"Open: {some_of(list(map(str, still_open)), 12)}." if still_open else "None is open."
            raise LitgitError(f"there is no open question {number}. {others}")
        question = still_open[number]
        _resolve(reads_of(ledger, question.source), question.question, _tidy(resolution))
        library.write(READING_LEDGER, dump_json(ledger))
    return question


def reading_report(library: Library) -> ReadingReport:
    return report_on(_load(library))


def _locked(library: Library) -> AbstractContextManager[None]:
    refusal = "another command is still writing to the reading ledger. Try again."
    return alone_in(library, "reading.lock", refusal, wait_seconds=_LOCK_SECONDS)


def _load(library: Library) -> dict[str, Any]:
    """With every book of the manifest among its sources."""
    content = library.read_bytes(READING_LEDGER) or b""
    ledger = parse_json_file(READING_LEDGER, content if content.strip() else b"{}")
    for pointer, fault in _faults(ledger):
        raise LitgitError(f"{READING_LEDGER}, line {line_of(content, pointer)}: {fault}")
    ledger = {**ledger, "sources": ledger.get("sources", {}), "reads": ledger.get("reads", [])}
    for book in load_manifest(library).books:
        source = ledger["sources"].setdefault(book.slug, {})
        source |= {
            "lines": book.lines or source.get("lines"),
            "output_budget": source.get("output_budget", book.budget),
        }
    return ledger


def _faults(ledger: Any) -> Iterator[tuple[tuple[str | int, ...], str]]:
    if not (
        isinstance(ledger, dict) and type(ledger.get("sources", {})) is dict and type(ledger.get("reads", [])) is list
    ):
        yield (), "a ledger is an object, with an object `sources` and a list `reads`"
        return
    for name, source in ledger.get("sources", {}).items():
        if not isinstance(source, dict) or not all(
            _is_count(source.get(key) or 0) for key in ("lines", "output_budget")
        ):
            yield ("sources", name), "a source's `lines` and `output_budget` must be whole numbers"
    for place, read in enumerate(ledger.get("reads", [])):
        if not isinstance(read, dict) or not isinstance(read.get("source"), str):
            yield ("reads", place), "a read must name its `source`"
        elif not (_is_count(read.get("start")) and _is_count(read.get("end")) and 1 <= read["start"] <= read["end"]):
            yield ("reads", place), "a read's `start` and `end` must be line numbers, in order and counted from 1"
        elif not all(_is_count(read.get(key) or 0) for key in ("tokens", "skip", "cut_at")):
            yield ("reads", place), "a read's `tokens`, `skip` and `cut_at` must be whole numbers"
        elif not all(isinstance(read.get(key) or "", str) for key in ("reason", "question", "resolution")):
            yield ("reads", place), "a read's `reason`, `question` and `resolution` must be text"


def _tidy(words: str | None) -> str:
    return " ".join(encodable(words or "").split())


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 10**12


def _resolve(reads: Sequence[Read], question: str, resolution: str) -> None:
    for read in reads:
        if is_open(read) and words_in(read, "question") == question:
            read["resolution"] = resolution


def _require_first_reading(read: Read, earlier: Sequence[Read]) -> None:
    remedy = "what this read is to settle, with --question TEXT."
    if is_verification(read):
        raise QuestionNeededError(f"a verification needs a question. Say {remedy}")
    *_, again = repeats([*earlier, read])
    if again:
        spans = some_of([f"{first}-{last}" for first, last in again], 5)
        raise QuestionNeededError(f"lines {spans} of {read['source']} have been read. Leave them out, or say {remedy}")
