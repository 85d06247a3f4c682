"""Checking a manuscript against the corpus."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence

from litgit.checks.problem import Problem
from litgit.citing.quotes import QuoteChecker
from litgit.citing.report import CiteReport
from litgit.citing.resolving import Resolver
from litgit.citing.sources import CitableSources
from litgit.corpus.corpus import Corpus
from litgit.manuscripts.printing import paragraphs_of
from litgit.manuscripts.quotations import Quotation, find_quotations
from litgit.manuscripts.reading import read_manuscript
from litgit.manuscripts.sentences import Named, Sentences
from litgit.manuscripts.tex import Definitions


def check_manuscript(corpus: Corpus, paths: Sequence[str | os.PathLike[str]], *, evidence: bool = False) -> CiteReport:
    """The keys, mentions and quotations in these files and in those that they include. Nothing is changed."""
    sources, definitions = CitableSources(corpus), Definitions()
    manuscript = read_manuscript(paths, corpus.settings.limits, definitions)
    resolver = Resolver(sources)
    report = CiteReport(list(dict.fromkeys(str(file.path) for file, _ in manuscript.prose)))
    citations = [one for one in manuscript.citations if one.certain or sources.keys.source_of(one.key)]
    for citation in citations:
        resolver.check_key(citation.key, citation.place)
    keys = {citation.key for citation in citations}
    paragraphs = [Sentences(paragraph) for paragraph in paragraphs_of(manuscript, definitions, keys.__contains__)]
    mentions, quotes = _check_mentions(resolver, paragraphs), QuoteChecker(sources, resolver)
    report.quotes += map(quotes.check, _quotations(resolver, paragraphs))
    if evidence:
        from litgit.citing.evidence import gather_evidence

        report.evidence = gather_evidence(sources, resolver, paragraphs, report.notes)
    unread = [Problem(*gap.place, "cite-unread", gap.message) for gap in manuscript.gaps]
    order = {path: number for number, path in enumerate(report.files)}
    problems = dict.fromkeys(unread + resolver.problems + quotes.problems)
    report.problems = sorted(problems, key=lambda one: (order.get(one.path, len(order)), one.path, one.line))
    report.quotes.sort(key=lambda quote: (order[quote.path], quote.line))
    report.counts = _counts(report, resolver) | {"citations": len(citations), "keys": len(keys), "mentions": mentions}
    report.notes += [
        f"{os.fspath(path)} holds no prose, so only its keys were checked" for path in paths if _is_latex_output(path)
    ]
    report.notes += [f"{entry.id} was left out: {entry.fault}" for entry in sources.catalog.values() if entry.fault]
    return report


def _check_mentions(resolver: Resolver, paragraphs: Sequence[Sentences]) -> int:
    """Gives their number."""
    count = 0
    for sentences in paragraphs:
        for mention in filter(resolver.is_citation, sentences.mentions):
            # What a quoted author cites is not the manuscript's to hold.
            if resolver.sources_of(mention) or not sentences.is_quoted(mention.start, mention.end):
                resolver.check_mention(mention, sentences.paragraph.place(mention.start))
                count += 1
    return count


def _quotations(resolver: Resolver, paragraphs: Sequence[Sentences]) -> Iterator[Quotation]:
    last_cited: tuple[Named, ...] = ()
    for sentences in paragraphs:
        yield from find_quotations(sentences, resolver.is_citation, last_cited)
        if not sentences.paragraph.is_note:  # a note counts where its mark stands
            last_cited = sentences.last_named(resolver.is_citation) or last_cited


def _is_latex_output(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith((".aux", ".bcf", ".bbl"))


def _counts(report: CiteReport, resolver: Resolver) -> dict[str, int]:
    statuses = Counter(quote.status for quote in report.quotes)
    return {
        "works": len(resolver.cited),
        "works_without_text": sum(not source.state.path for source in resolver.cited.values()),
        "quotes": len(report.quotes),
        **{status: statuses[status] for status in ("verified", "near", "missing", "unchecked")},
        "uncited": sum(not quote.cited for quote in report.quotes),
        "pages": sum(bool(quote.page_check) for quote in report.quotes),
        "pages_unchecked": sum(quote.page_check == "unchecked" for quote in report.quotes),
    }
