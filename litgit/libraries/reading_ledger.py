"""`reading-ledger.json`: which lines of a library's books were read, and why any were read again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from litgit.corpus.jsonfile import JsonError, dump_json, line_of, parse_json
from litgit.corpus.layout import CACHE
from litgit.errors import LitgitError
from litgit.libraries.layout import READING_LEDGER, READING_REPORT, Library
from litgit.libraries.manifest import load_manifest
from litgit.libraries.spans import Span, gaps, joined, repeats, size
from litgit.text.wording import counted, some_of

FIRST_READING, VERIFICATION = "reading", "verification"
ALERT_FACTOR = 4
_LOCK_SECONDS = 60
_REPORTED = ("unique_lines", "repeated_lines", "input_tokens", "unresolved", "coverage_fraction", "budget_alert")

Read = dict[str, Any]


class QuestionNeededError(LitgitError):
    """Lines are read again only to settle something."""


@dataclass(frozen=True)
class Question:
    number: int  # of the first read that asked it, counted from 1
    source: str
    start: int
    end: int
    question: str


@dataclass(frozen=True)
class BookReading:
    lines: int | None
    output_budget: int | None
    reads: int
    unique_lines: int
    repeated_lines: int
    input_tokens: int  # at least, if some reads are uncounted
    repeated_tokens: int  # each read's tokens, shared out evenly over its lines
    uncounted_reads: int
    unresolved: list[str]
    coverage_fraction: float | None
    budget_alert: bool
    unread: list[Span]


@dataclass(frozen=True)
class ReadingReport:
    sources: dict[str, BookReading]
    open_questions: list[Question]
    warnings: list[str]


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
    question, resolution = (question or "").strip(), (resolution or "").strip()
    if resolution and not question:
        raise LitgitError("a resolution needs the question that it answers: --question TEXT")
    read: Read = {"source": slug, "start": start, "end": end, "tokens": tokens, "reason": reason.strip()}
    optional = {"question": question, "resolution": resolution, "skip": skip, "cut_at": cut_at}
    read |= {key: value for key, value in optional.items() if value}
    with _locked(library):
        ledger = _load(library)
        source = ledger["sources"].get(slug)
        if source is None:
            raise LitgitError(f"{slug!r} is not one of this library's books: {some_of(list(ledger['sources']), 12)}")
        if not 1 <= start <= end <= (source.get("lines") or end):
            raise LitgitError(f"{slug} has no lines {start}-{end}")
        earlier = _reads_of(ledger, slug)
        if not question:
            _require_first_reading(read, earlier)
        if resolution:
            _resolve(earlier, question, resolution)
        ledger["reads"].append(read)
        library.write(READING_LEDGER, dump_json(ledger))
    return _reading(source, [*earlier, read])


def resolve_question(library: Library, number: int, resolution: str) -> Question:
    """Also for the other reads that ask the same of that book, as the pieces of one long read do."""
    if not resolution.strip():
        raise LitgitError("the resolution is empty")
    with _locked(library):
        ledger = _load(library)
        still_open = {question.number: question for question in _open_questions(ledger)}
        if number not in still_open:
            others = f"Open: {some_of(list(map(str, still_open)), 12)}." if still_open else "None is open."
            raise LitgitError(f"there is no open question {number}. {others}")
        question = still_open[number]
        _resolve(_reads_of(ledger, question.source), question.question, resolution.strip())
        library.write(READING_LEDGER, dump_json(ledger))
    return question


def reading_report(library: Library) -> ReadingReport:
    ledger = _load(library)
    names = dict.fromkeys([*ledger["sources"], *(read["source"] for read in ledger["reads"])])
    books = {name: _reading(ledger["sources"].get(name, {}), _reads_of(ledger, name)) for name in names}
    doubts = [f"{name}: {doubt}" for name, book in books.items() for doubt in _doubts(book, _reads_of(ledger, name))]
    return ReadingReport(books, _open_questions(ledger), doubts)


def write_report(library: Library, report: ReadingReport) -> bool:
    """Whether the file changed. Keys that someone added stay."""
    try:
        earlier = parse_json(library.read_bytes(READING_REPORT) or b"{}")
    except JsonError:  # as after a merge; all of it can be worked out again
        earlier = None
    written = dict(earlier) if isinstance(earlier, dict) else {}
    for name, entry in list(written.items()):
        if name not in report.sources and isinstance(entry, dict) and _REPORTED[0] in entry:
            del written[name]
    for name, book in report.sources.items():
        kept = written[name] if isinstance(written.get(name), dict) else {}
        written[name] = {key: value for key, value in kept.items() if key != "uncounted_reads"}
        written[name] |= {
            key: getattr(book, key) for key in _REPORTED + ("uncounted_reads",) * bool(book.uncounted_reads)
        }
    if written != earlier:
        library.write(READING_REPORT, dump_json(written))
    return bool(written != earlier)


@contextmanager
def _locked(library: Library) -> Iterator[None]:
    from filelock import FileLock, Timeout

    if not library.file(f"{CACHE}/.gitignore").is_file():
        library.write_private(".gitignore", "*\n")
    try:
        with FileLock(library.file(f"{CACHE}/reading.lock"), timeout=_LOCK_SECONDS):
            yield
    except Timeout:
        raise LitgitError("another command is still writing to the reading ledger. Try again.") from None


def _load(library: Library) -> dict[str, Any]:
    """With every book of the manifest among its sources."""
    content = library.read_bytes(READING_LEDGER) or b""
    try:
        ledger = parse_json(content if content.strip() else b"{}")
    except JsonError as error:
        raise LitgitError(f"{READING_LEDGER}, line {error.line}: {error}") from None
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


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 10**12


def _reads_of(ledger: dict[str, Any], slug: str) -> list[Read]:
    return [read for read in ledger["reads"] if read["source"] == slug]


def _words(read: Read, key: str) -> str:
    return str(read.get(key) or "").strip()


def _is_open(read: Read) -> bool:
    return bool(_words(read, "question")) and not _words(read, "resolution")


def _resolve(reads: Sequence[Read], question: str, resolution: str) -> None:
    for read in reads:
        if _is_open(read) and _words(read, "question") == question:
            read["resolution"] = resolution


def _open_questions(ledger: dict[str, Any]) -> list[Question]:
    found: dict[tuple[str, str], Question] = {}
    for number, read in enumerate(ledger["reads"], 1):
        if _is_open(read):
            source, asked = read["source"], _words(read, "question")
            found.setdefault((source, asked), Question(number, source, read["start"], read["end"], asked))
    return list(found.values())


def _require_first_reading(read: Read, earlier: Sequence[Read]) -> None:
    remedy = "Say what this read is to settle, with --question TEXT."
    if read["reason"].lower() == VERIFICATION:
        raise QuestionNeededError(f"a verification needs a question. {remedy}")
    *_, again = repeats([*earlier, read])
    if again:
        spans = some_of([f"{first}-{last}" for first, last in again], 5)
        raise QuestionNeededError(f"lines {spans} of {read['source']} have been read. Leave them out, or s{remedy[1:]}")


def _reading(source: dict[str, Any], reads: Sequence[Read]) -> BookReading:
    lines, budget = source.get("lines") or None, source.get("output_budget") or None
    covered = joined([(read["start"], read["end"]) for read in reads])
    repeated = [size(again) for again in repeats(reads)]
    tokens = [read.get("tokens") or 0 for read in reads]
    shares = [again / (read["end"] - read["start"] + 1) for again, read in zip(repeated, reads, strict=True)]
    unread = gaps(covered, lines) if lines else []
    return BookReading(
        lines=lines,
        output_budget=budget,
        reads=len(reads),
        unique_lines=size(covered),
        repeated_lines=sum(repeated),
        input_tokens=sum(tokens),
        repeated_tokens=round(sum(count * share for count, share in zip(tokens, shares, strict=True))),
        uncounted_reads=sum(read.get("tokens") is None for read in reads),
        unresolved=list(dict.fromkeys(_words(read, "question") for read in reads if _is_open(read))),
        coverage_fraction=(lines - size(unread)) / lines if lines else None,
        budget_alert=budget is not None and sum(tokens) > ALERT_FACTOR * budget,
        unread=unread,
    )


def _doubts(book: BookReading, reads: Sequence[Read]) -> Iterator[str]:
    if book.uncounted_reads:
        yield f"the tokens of {counted(book.uncounted_reads, 'read')} were not recorded, so more was read than is shown."
    if book.lines is None or book.output_budget is None:
        yield "the ledger lacks its lines or its budget, so its coverage or its alert is unknown."
    if book.lines and any(read["end"] > book.lines for read in reads):
        yield f"some reads go past its last line, {book.lines:,}. They may be of another text."
    needing = [r for r, again in zip(reads, repeats(reads), strict=True) if again or r.get("reason") == VERIFICATION]
    if unexplained := sum(not _words(read, "question") for read in needing):
        yield f"no question is given for {counted(unexplained, 'repeated or verifying read')}."
