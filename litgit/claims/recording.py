"""`claim add` and `claim none`: what a reader reports."""

import re
from dataclasses import dataclass

from litgit.claims.findings import Finding, finding_named, load_findings
from litgit.claims.hits import HITS_HEADER, VERDICTS, hit_row, read_hits
from litgit.claims.matching.quoted_text import QuoteCheck, QuotedText
from litgit.claims.saving import FindingReport, save_finding
from litgit.claims.sections import note_report
from litgit.claims.stock import Stock
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.layout import location_of, record_path
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import resolve_source
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.errors import LitgitError, NotFoundError
from litgit.text.cleaning import clean_line
from litgit.text.wording import some_of

_LOCATION = re.compile(r"(.+):L(\d{1,9})(?:[-–]L?(\d{1,9}))?")
_IN_QUOTATION_MARKS = re.compile(r'["“]([^"“”]*)["”]')


class QuoteRefusedError(NotFoundError):
    """The quote does not stand where it is said to, so nothing was recorded."""

    def __init__(self, message: str, check: QuoteCheck) -> None:
        super().__init__(message)
        self.check = check


@dataclass(kw_only=True)
class ReadingReport(FindingReport):
    id: str
    waiting: list[str]  # briefed, and still to be reported on


@dataclass(kw_only=True)
class HitReport(ReadingReport):
    record: Record
    location: str
    quote: str
    verdict: str
    check: QuoteCheck


def record_hit(
    corpus: Corpus,
    finding: str,
    place: str,
    quote: str,
    verdict: str,
    rationale: str,
    *,
    dry_run: bool = False,
    commit: bool = True,
    notify: Notify = ignore,
) -> HitReport:
    """`place` is a location, or a source in which the quote stands once. The same quote again replaces its row."""
    verdict, quote = verdict.strip().lower(), clean_line(quote)
    quote = enclosed[1].strip() if (enclosed := _IN_QUOTATION_MARKS.fullmatch(quote)) else quote
    if verdict not in VERDICTS:
        raise LitgitError(f"{verdict!r} is no verdict. Give one of: {', '.join(VERDICTS)}.")
    if not clean_line(rationale):
        raise LitgitError("the rationale is empty. Say in a sentence why the verdict holds.")

    def build() -> tuple[HitReport, str]:
        stock, document = _opened(corpus, finding)
        cited = _LOCATION.fullmatch(place.strip())
        source = _readable(stock, cited[1] if cited else place)
        text = QuotedText(decode_text(stock.tree.read(stock.states[source].path)))
        lines = (int(cited[2]), int(cited[3] or cited[2])) if cited else _only_place(source, text, quote)
        check = text.check(quote, [lines] if lines else [])
        if check.status != "verified" or lines is None:
            raise QuoteRefusedError(_refusal(source, check), check)
        record = Record.parse(stock.tree.read(record_path(source)), corpus.settings.limits.nesting)
        location = location_of(source, *lines)
        _put_row(document, hit_row(record.text("bib_key") or source, location, quote, verdict, rationale))
        warnings = list(check.all_warnings)
        for name in (name for name in document.read_in_vain if stock.id_of(name) == source):
            document.drop_read_in_vain(name)
            warnings.append(f"{source} was recorded as holding nothing. That line has been taken out.")
        note_report(document, stock)
        report = HitReport(
            finding=document,
            outcome=Outcome(warnings=warnings),
            id=source,
            waiting=stock.waiting_for(document),
            record=record,
            location=location,
            quote=quote,
            verdict=verdict,
            check=check,
        )
        return report, f"{document.name}: {location} ({verdict})"

    return save_finding(corpus, build, dry_run=dry_run, commit=commit, notify=notify)


def record_nothing(
    corpus: Corpus,
    finding: str,
    name: str,
    note: str = "",
    *,
    skimmed: bool = False,
    dry_run: bool = False,
    commit: bool = True,
    notify: Notify = ignore,
) -> ReadingReport:
    """A source that was only `skimmed` does not count as read. A new report replaces one that says otherwise."""

    def build() -> tuple[ReadingReport, str]:
        stock, document = _opened(corpus, finding)
        source = _readable(stock, name)
        if source in stock.with_hits(document):
            raise LitgitError(f"{source} has a hit in {document.path}. If that was wrong, delete its row first.")
        earlier = [written for written in document.read_in_vain if stock.id_of(written) == source]
        was_skimmed = source in stock.skimmed_for(document)
        if note or not earlier or skimmed != was_skimmed:
            for written in earlier:
                document.drop_read_in_vain(written)
            document.add_read_in_vain(source, note, skimmed=skimmed)
        note_report(document, stock)
        report = ReadingReport(finding=document, id=source, waiting=stock.waiting_for(document))
        return report, f"{document.name}: nothing in {'a skim of ' if skimmed else ''}{source}"

    return save_finding(corpus, build, dry_run=dry_run, commit=commit, notify=notify)


def _opened(corpus: Corpus, finding: str) -> tuple[Stock, Finding]:
    stock = Stock(WorkTree(corpus))
    return stock, finding_named(load_findings(stock.tree)[0], finding)


def _readable(stock: Stock, name: str) -> str:
    entry = resolve_source(stock.catalog, name)
    if entry.fault:
        raise LitgitError(f"{entry.id} cannot be used: {entry.fault}. `litgit check` says more.")
    if entry.id not in stock.searched:
        raise NotFoundError(f"{entry.id} has no text here ({stock.states[entry.id].reason}), so nothing was recorded")
    return entry.id


def _only_place(source: str, text: QuotedText, quote: str) -> tuple[int, int] | None:
    places = list(dict.fromkeys(text.occurrences(quote)))
    if len(places) > 1:
        raise LitgitError(
            f"the quote stands at {some_of([location_of(source, *lines) for lines in places], 6)}. Name one."
        )
    return places[0] if places else None


def _refusal(source: str, check: QuoteCheck) -> str:
    where = location_of(source, *check.lines) if check.lines else source
    told = {
        "moved": f"it is not at those lines, but at {where}",
        "near": f"it differs from {where}: {check.difference}",
        "missing": f"it is not in {source}",
    }
    return f"the quote was not recorded: {told.get(check.status, check.reason)}"


def _put_row(finding: Finding, row: str) -> None:
    (new,) = read_hits(f"{HITS_HEADER.rstrip()}\n{row}\n")
    same = [hit.line for hit in finding.hits if (hit.location, hit.quote) == (new.location, new.quote)]
    lines = finding.text.split("\n")
    if same and lines[same[0] - 1].count("|") == row.count("|"):
        lines[same[0] - 1] = row
        finding.text = "\n".join(lines)
    else:
        finding.add_hit(row)
