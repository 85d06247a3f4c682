"""`reading-report.json`: what a ledger's reads come to, for each book."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from litgit.corpus.jsonfile import JsonError, dump_json, parse_json
from litgit.libraries.layout import READING_REPORT, Library
from litgit.libraries.spans import Span, gaps, joined, repeats, size
from litgit.text.wording import counted

ALERT_FACTOR = 4
_REPORTED = ("unique_lines", "repeated_lines", "input_tokens", "unresolved", "coverage_fraction", "budget_alert")

Read = dict[str, Any]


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


def report_on(ledger: dict[str, Any]) -> ReadingReport:
    names = dict.fromkeys([*ledger["sources"], *(read["source"] for read in ledger["reads"])])
    books = {name: reading_of(ledger["sources"].get(name, {}), reads_of(ledger, name)) for name in names}
    doubts = [f"{name}: {doubt}" for name, book in books.items() for doubt in _doubts(book, reads_of(ledger, name))]
    return ReadingReport(books, open_questions(ledger), doubts)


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
        written[name] |= {key: getattr(book, key) for key in _REPORTED}
        if book.uncounted_reads:
            written[name]["uncounted_reads"] = book.uncounted_reads
    if written != earlier:
        library.write(READING_REPORT, dump_json(written))
    return bool(written != earlier)


def alert_for(slug: str, book: BookReading) -> str:
    return (
        f"{book.input_tokens:,} tokens of {slug} have been read, over {ALERT_FACTOR} times its reference's budget "
        f"of {book.output_budget:,}. Read on only for what the reference still lacks."
    )


def is_verification(read: Read) -> bool:
    return words_in(read, "reason").lower() == "verification"


def reads_of(ledger: dict[str, Any], slug: str) -> list[Read]:
    return [read for read in ledger["reads"] if read["source"] == slug]


def words_in(read: Read, key: str) -> str:
    return " ".join((read.get(key) or "").split())


def is_open(read: Read) -> bool:
    return bool(words_in(read, "question")) and not words_in(read, "resolution")


def open_questions(ledger: dict[str, Any]) -> list[Question]:
    found: dict[tuple[str, str], Question] = {}
    for number, read in enumerate(ledger["reads"], 1):
        if is_open(read):
            source, asked = read["source"], words_in(read, "question")
            found.setdefault((source, asked), Question(number, source, read["start"], read["end"], asked))
    return list(found.values())


def reading_of(source: dict[str, Any], reads: Sequence[Read]) -> BookReading:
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
        unresolved=list(dict.fromkeys(words_in(read, "question") for read in reads if is_open(read))),
        coverage_fraction=(lines - size(unread)) / lines if lines else None,
        budget_alert=budget is not None and sum(tokens) > ALERT_FACTOR * budget,
        unread=unread,
    )


def _doubts(book: BookReading, reads: Sequence[Read]) -> Iterator[str]:
    if book.uncounted_reads:
        yield f"the tokens of {counted(book.uncounted_reads, 'read')} were not recorded, so its total is too low."
    if book.lines is None or book.output_budget is None:
        yield "the ledger lacks its lines or its budget, so its coverage or its alert is unknown."
    if book.lines and any(read["end"] > book.lines for read in reads):
        yield f"some reads go past its last line, {book.lines:,}. They may be of another text."
    needing = [r for r, again in zip(reads, repeats(reads), strict=True) if again or is_verification(r)]
    if unexplained := sum(not words_in(read, "question") for read in needing):
        yield f"no question is given for {counted(unexplained, 'repeated or verifying read')}."
