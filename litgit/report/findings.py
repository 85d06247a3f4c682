"""The findings, with every quote checked against the texts as they are now."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from litgit.claims.findings import HITS, Finding, load_findings
from litgit.claims.hits import HitRow
from litgit.claims.listing import FindingSummary, list_findings
from litgit.claims.matching.quoted_text import LineRange, format_lines
from litgit.claims.verifying.quotations import Quotation
from litgit.claims.verifying.verifier import Judgement, Verifier, quotations_in
from litgit.corpus.catalog import Catalog
from litgit.corpus.references import split_lines
from litgit.corpus.snapshot import WorkTree
from litgit.knowledge.traditions import text_of
from litgit.report.options import SiteOptions
from litgit.report.passages import Piece, in_context
from litgit.report.plain import page_name, publishable
from litgit.report.prose import Section, sections_of, uncommented
from litgit.report.sources import ShownSource
from litgit.text.folding import fold

_TITLE = re.compile(r"#\s+\S")
_CHANGE = re.compile(r"\[-(.+?)-\]|\{\+(.+?)\+\}")
_COMMENTED = "`litgit verify` does not pass it, because of a comment in its row"
_TABLE_HEADER = re.compile(r"(?i)\|.*\b(?:quot|excerpt|passage)")


@dataclass
class Quote:
    words: str
    status: str
    source: ShownSource | None
    ascribed_to: str  # as written, for a source that the corpus lacks
    line: int  # in the finding
    relation: str = ""  # the reader's verdict
    rationale: str = ""
    lines: LineRange | None = None
    page: str = ""
    context: list[Piece] = field(default_factory=list)
    difference: list[str | None] = field(default_factory=list)  # by turns: in both, the source's, the quote's
    remarks: list[str] = field(default_factory=list)
    is_withheld: bool = False  # its context is
    has_cautions: bool = False  # verified or not, it may mislead

    @property
    def is_marked_whole(self) -> bool:
        """Whether the context shows all its words, in one piece."""
        marked = [fold(piece.text) for piece in self.context if piece.is_quoted]
        return marked == [fold(self.words)] and "[" not in self.words

    @property
    def place(self) -> str:
        return format_lines(self.lines) if self.lines else ""


@dataclass
class ShownFinding:
    page: str
    title: str
    summary: FindingSummary | None
    hits: list[Quote]
    other_quotes: list[Quote]
    opening: list[Section]  # what people wrote under the title, and beside the table of hits
    sections: list[Section]
    commented_out: int  # quotes

    @cached_property
    def doubted(self) -> dict[int, list[tuple[int, Quote]]]:
        """For a line of prose, its quotes that are not plainly verified, each after its number."""
        found = defaultdict(list)
        for number, quote in enumerate(self.other_quotes, len(self.hits) + 1):
            if quote.status != "verified" or quote.has_cautions:
                found[quote.line].append((number, quote))
        return dict(found)

    @property
    def cautioned(self) -> int:
        return sum(quote.status == "verified" and quote.has_cautions for quote in self.quotes)

    @property
    def quotes(self) -> list[Quote]:
        return self.hits + self.other_quotes

    @property
    def unverified(self) -> int:
        return sum(quote.status != "verified" for quote in self.quotes)

    @property
    def relations(self) -> list[tuple[str, int]]:
        return Counter(hit.relation or "no verdict" for hit in self.hits).most_common()


def read_findings(
    tree: WorkTree, catalog: Catalog, sources: Mapping[str, ShownSource], options: SiteOptions, warnings: list[str]
) -> list[ShownFinding]:
    findings, unreadable = load_findings(tree)
    warnings += [f"{path} is left out: {reason}" for path, reason in sorted(unreadable.items())]
    if not (findings := [finding for finding in findings if finding.path not in unreadable]):
        return []
    summaries = {summary.path: summary for summary in list_findings(tree.corpus).findings}
    verifier = Verifier(tree, catalog)

    @lru_cache(maxsize=16)
    def lines_of(source_id: str) -> list[str]:
        return text_of(tree, sources[source_id].text).split("\n")

    def shown_quote(verdict: Judgement, row: HitRow | None) -> Quote:
        cited = verifier.sources_of(verdict.quotation)
        is_withheld = any(options.withholds(catalog[source_id]) for source_id in cited if source_id in catalog)
        named = [verdict.source] if verdict.source else list(cited)
        return _quote(verdict, row, sources.get(named[0]) if len(named) == 1 else None, lines_of, is_withheld)

    shown = []
    for written in findings:
        finding = Finding(written.path, uncommented(written.text, keep_markers=True))
        rows, hits, others = {row.line: row for row in finding.hits}, list[Quote](), list[Quote]()
        quotations, commented_out = _quotations(verifier, written, finding)
        for verdict in verifier.judge_all((finding.path, quotation) for quotation in quotations):
            row = rows.get(verdict.quotation.line) if verdict.quotation.is_hit else None
            (hits if row else others).append(shown_quote(verdict, row))
        page, title = page_name(finding.name), publishable(finding.claim or finding.name)
        summary, (opening, sections) = summaries.get(finding.path), _prose(finding, rows)
        shown.append(ShownFinding(page, title, summary, hits, others, opening, sections, commented_out))
    return shown


def _quotations(verifier: Verifier, written: Finding, shown: Finding) -> tuple[list[Quotation], int]:
    """Those outside comments, and how many others there are. Losing its comment makes no hit verified."""
    before, after = (quotations_in(one.path, one.text.encode()) for one in (written, shown))
    hits = {one.line: one for one in before if one.is_hit}
    for at, one in enumerate(after):
        was = hits.get(one.line, one)
        is_changed = one.is_hit and not one.fault and (was.words, was.fault) != (one.words, None)
        if is_changed and verifier.judge(written.path, was).check.status != "verified":
            after[at] = one._replace(fault=_COMMENTED)
    return after, max(0, len(before) - len(after))


def _quote(
    verdict: Judgement,
    row: HitRow | None,
    source: ShownSource | None,
    lines_of: Callable[[str], list[str]],
    is_withheld: bool,
) -> Quote:
    check, quotation = verdict.check, verdict.quotation
    cited = quotation.cited[0] if quotation.cited else None
    # A path is left alone only where it is known to be the source's own words.
    words = publishable(quotation.words) if check.status in ("missing", "unchecked") else quotation.words
    quote = Quote(words, check.status, source, quotation.source or (cited.name if cited else ""), quotation.line)
    quote.has_cautions = bool(check.warnings or check.injection)
    quote.lines = check.lines or (cited.lines if cited else None)
    if len(verdict.places) > 1:
        quote.lines = min(place[0] for place in verdict.places), max(place[1] for place in verdict.places)
    quote.page = f"p. {check.page_label}" if check.page_label else f"p. {check.page} of the file" if check.page else ""
    if row:
        quote.relation, quote.rationale = publishable(row.verdict), row.rationale
    if verdict.is_loose:
        quote.remarks.append("It passed only the looser rule of lit-tools, in which it was recorded")
    if verdict.source and is_withheld:
        # The verifier's explanations quote the text too.
        quote.is_withheld = True
        if count := len(check.warnings) + bool(check.injection):
            quote.remarks.append(f"Cautions that `litgit verify` gives for this quote: {count}")
        return quote
    quote.difference = _CHANGE.split(check.difference) if check.difference else []
    cautions = check.all_warnings[bool(check.retracted) :]  # the page tells of a retraction more loudly
    quote.remarks += [check.reason, *cautions] if check.reason and not check.difference else cautions
    if source and verdict.source and quote.lines:
        is_there = check.status in ("verified", "moved")
        quote.context = in_context(lines_of(source.id), quote.lines, quote.words if is_there else "")
    return quote


def _prose(finding: Finding, rows: Mapping[int, HitRow]) -> tuple[list[Section], list[Section]]:
    lines = dict(enumerate(split_lines(finding.text), 1))
    title = next((number for number, line in lines.items() if _TITLE.match(line)), 0)
    headers = {row - 2 for row in rows} | ({*lines} if not rows else set())
    left_out = {title, *rows, *(number for number in headers if _TABLE_HEADER.search(lines.get(number, "")))}
    sections = [section for section in sections_of(finding.text, left_out) if section.blocks]
    is_opening = ("", fold(HITS))
    opening = [section for section in sections if fold(section.title) in is_opening]
    return opening, [section for section in sections if section not in opening]
