"""Checking a manuscript's quotations against the sources that they are attributed to."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from litgit.checks.problem import Problem
from litgit.citing.pages import cited_pages, page_value
from litgit.citing.report import CitedQuote
from litgit.citing.resolving import Resolver, name_of
from litgit.citing.sources import CitableSources, CitedSource, PagedText
from litgit.claims.matching.quoted_text import QuoteCheck, format_lines
from litgit.manuscripts.quotations import Quotation
from litgit.manuscripts.sentences import Named
from litgit.search.phrases.finder import Finder
from litgit.text.folding import fold
from litgit.text.wording import shorten, some_of

_DOUBTS = {
    "short": "one or two words in quotation marks are taken for a term, and were not found",
    "title": "it is taken for a title, and was not found",
    "example": "it is taken for an example or a name, and was not found",
}
_RANKS = {"verified": 0, "near": 1, "unchecked": 2, "missing": 3}
_MARKED = re.compile(r"\[[^][]*\]|…|\. ?\. ?\.")
_MOST_OTHER_SOURCES, _MOST_OCCURRENCES = 10, 200
_LONGEST_PHRASE = 4  # words. Anything longer is seldom a mere term


class _Attempt(NamedTuple):
    source: CitedSource
    locator: str
    check: QuoteCheck
    text: PagedText | None = None

    @property
    def location(self) -> str | None:
        return f"{self.source.id}:{format_lines(self.check.lines)}" if self.check.lines else None

    @property
    def labels(self) -> list[str]:
        """The printed numbers of its first and last page, if both are known."""
        known = self.text.printed_pages if self.text else {}
        labels = [known.get(page or 0, "") for page in (self.check.page, self.check.end_page or self.check.page)]
        return labels if all(labels) else []


class QuoteChecker:
    def __init__(self, sources: CitableSources, resolver: Resolver) -> None:
        self._sources, self._resolver = sources, resolver
        self.problems: list[Problem] = []

    def check(self, quotation: Quotation) -> CitedQuote:
        reported = len(self.problems)
        quote = self._check(quotation)
        if quote.status == "unchecked" and quotation.length > _LONGEST_PHRASE and len(self.problems) == reported:
            return self._unchecked(quote, quote.reason or "")
        return quote

    def _check(self, quotation: Quotation) -> CitedQuote:
        quote = CitedQuote(*quotation.place, quotation.text, "unchecked", _names(quotation.named))
        if quotation.doubt == "unclosed":
            reason = "its quotation mark is not closed in this paragraph"
            return self._unchecked(quote, reason) if quote.cited else replace(quote, reason=reason)
        if quotation.unread:
            unread = some_of([shorten(name, 40) for name in quotation.unread])
            return self._unchecked(quote, f"it is not known what is printed for {unread}")
        if not quote.cited:
            return self._uncited(quote, quotation)
        attempts = self._attempts(quote, quotation.named)
        best = _best(attempts)
        if best and best.check.status == "verified":
            return self._verified(quote, best)
        doubt = self._doubt(quotation)
        # A near miss shows that an example is a quotation after all.
        if doubt and not (doubt == "example" and best and best.check.status == "near"):
            return replace(quote, reason=_DOUBTS[doubt])
        if best and best.check.status != "unchecked" and not quotation.is_direct:
            rival = _best(self._attempts(quote, quotation.rivals))
            if rival and rival.check.status == "verified":
                return self._misattributed(quote, best, rival)
            if best.check.status == "missing" and quotation.length <= _LONGEST_PHRASE:
                return self._unchecked(quote, f"it is not in {some_of(quote.cited)}, but may be a term of your own")
        unknown = [name_of(one) for one in quotation.named if not self._resolver.sources_of(one)]
        return self._failed(quote, best, attempts, unknown)

    def _doubt(self, quotation: Quotation) -> str | None:
        """Nobody cites a page for a mere term or title."""
        if cited_pages(quotation.page):
            return None
        return quotation.doubt or ("title" if fold(quotation.text) in self._sources.titles else None)

    def _uncited(self, quote: CitedQuote, quotation: Quotation) -> CitedQuote:
        """The source that was cited last is only a guess, so it can verify a quotation but not refute it."""
        presumed, best = _names(quotation.presumed), _best(self._attempts(quote, quotation.presumed))
        if best and best.check.status == "verified":
            return self._verified(replace(quote, cited=presumed), best)
        reason = "no citation stands near it"
        if best and best.check.status == "near":
            reason += f", and it {_fault([best]).rstrip('.')}"
        elif presumed:
            verb = "is not in" if best and best.check.status == "missing" else "cannot be looked for in"
            reason += f", and it {verb} {some_of(presumed)}, which was cited last"
        is_quotation = (presumed or quotation.is_direct) and not self._doubt(quotation)
        return self._unchecked(quote, reason) if is_quotation else replace(quote, reason=reason)

    def _misattributed(self, quote: CitedQuote, best: _Attempt, rival: _Attempt) -> CitedQuote:
        message = f"reads as the words of {some_of(quote.cited)}, but stands only in {rival.source.name}"
        self._report(quote, "cite-attribution", f"{message} ({rival.location}). Cite its source right after it.")
        return replace(_placed(quote, best), found_in=rival.location)

    def _attempts(self, quote: CitedQuote, named: tuple[Named, ...]) -> list[_Attempt]:
        return [self._attempt(source, quote, one.locator) for one in named for source in self._resolver.sources_of(one)]

    def _attempt(self, source: CitedSource, quote: CitedQuote, locator: str = "") -> _Attempt:
        """Of several places in the source, one on the cited page."""
        text = self._sources.text_of(source)
        if isinstance(text, str):
            return _Attempt(source, locator, QuoteCheck("unchecked", text))
        first = _Attempt(source, locator, text.quoted.check(quote.text), text)
        if first.check.status != "verified" or not _page_fault(first):
            return first
        places = text.quoted.occurrences(quote.text)[:_MOST_OCCURRENCES]
        others = (first._replace(check=text.quoted.check(quote.text, [lines])) for lines in places)
        return next((one for one in others if one.check.status == "verified" and not _page_fault(one)), first)

    def _verified(self, quote: CitedQuote, attempt: _Attempt) -> CitedQuote:
        source = attempt.source
        if source.early_version:
            message = (
                f"was checked against {source.early_version} of {source.name}, but the key is the published work's."
            )
            caution = "Its wording may differ, and its page is not to be trusted."
            self._report(quote, "cite-preprint", f"{message} {caution}")
        elif fault := _page_fault(attempt):
            self._report(quote, "cite-page", fault)
        for warning in attempt.check.all_warnings:
            self._report(quote, "cite-quote-caution", f"is in {source.name}, but {warning}")
        return replace(_placed(quote, attempt), page_check=_page_check(attempt))

    def _failed(
        self, quote: CitedQuote, best: _Attempt | None, attempts: list[_Attempt], unknown: list[str]
    ) -> CitedQuote:
        others = list(self._elsewhere(quote, {one.source for one in attempts}))
        preprints = [(other, one) for other in others for one in attempts if other.source.is_preprint_of(one.source)]
        if preprints:
            other, attempt = preprints[0]
            message = f"is found only in {other.source.name}, a preprint of {attempt.source.name} ({other.location})."
            remedy = "Cite the preprint, or check the published wording and page."
            self._report(quote, "cite-preprint", f"{message} {remedy}")
            return replace(_placed(quote, attempt), found_in=other.location)
        quote = replace(quote, found_in=others[0].location if others else None)
        places = [f"{other.source.name} ({other.location})" for other in others]
        aside = f" It stands in another source: {some_of(places)}." if places else ""
        if best is None or (unknown and best.check.status == "missing"):
            reason = f"{some_of(unknown)} is not in the corpus"
            return self._unchecked(quote, reason, aside) if aside else replace(quote, reason=reason)
        if best.check.status == "unchecked":
            return self._unchecked(replace(quote, id=best.source.id), f"{best.source.name}: {best.check.reason}", aside)
        failed = [best] if best.check.status == "near" else attempts
        self._report(quote, f"cite-quote-{best.check.status}", _fault(failed) + aside + _excuses(failed))
        return _placed(quote, best)

    def _unchecked(self, quote: CitedQuote, reason: str, aside: str = "") -> CitedQuote:
        self._report(quote, "cite-quote-unchecked", f"was not checked: {reason}.{aside}")
        return replace(quote, reason=reason)

    def _elsewhere(self, quote: CitedQuote, tried: set[CitedSource]) -> Iterator[_Attempt]:
        longest = max(_MARKED.split(quote.text), key=lambda part: len(fold(part)))
        holders = self._finder.find([longest], limit=1, exact=True).counts if fold(longest) else {}
        untried = [source for source in (self._sources[source_id] for source_id in holders) if source not in tried]
        attempts = (self._attempt(source, quote) for source in untried[:_MOST_OTHER_SOURCES])
        return (attempt for attempt in attempts if attempt.check.status == "verified")

    def _report(self, quote: CitedQuote, code: str, message: str) -> None:
        self.problems.append(Problem(quote.path, quote.line, code, f"“{shorten(quote.text, 60)}” {message}"))

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self._sources.corpus)


def _names(named: tuple[Named, ...]) -> list[str]:
    return list(dict.fromkeys(map(name_of, named)))


def _best(attempts: list[_Attempt]) -> _Attempt | None:
    return min(attempts, key=lambda one: (_RANKS[one.check.status], bool(_page_fault(one))), default=None)


def _placed(quote: CitedQuote, attempt: _Attempt) -> CitedQuote:
    check = attempt.check
    label = attempt.text.printed_pages.get(check.page or 0) if attempt.text else None
    quote = replace(quote, status=check.status, reason=check.reason, difference=check.difference)
    return replace(quote, id=attempt.source.id, location=attempt.location, page=check.page, page_label=label)


def _fault(attempts: list[_Attempt]) -> str:
    first = attempts[0]
    if first.check.status == "near":
        return f"differs from {first.source.name} at {first.location}: {first.check.difference or first.check.reason}"
    return f"is not in {' or '.join(dict.fromkeys(one.source.name for one in attempts))}."


def _excuses(attempts: list[_Attempt]) -> str:
    """Why the fault may not be the manuscript's."""
    remarks = []
    for source in dict.fromkeys(one.source for one in attempts):
        if source.is_ocr:
            remarks.append(f"The text of {source.name} is OCR, so the fault may be the scan's.")
        if source.early_version:
            remarks.append(f"The text of {source.name} is {source.early_version}, not the published one.")
        if source.state.reason:
            remarks.append(f"{source.name} has {source.state.reason}.")
    return "".join(f" {remark}" for remark in remarks)


def _page_check(attempt: _Attempt) -> str | None:
    if not cited_pages(attempt.locator):
        return None
    is_known = attempt.labels and None not in map(page_value, attempt.labels) and not attempt.source.early_version
    if _page_fault(attempt):
        return "wrong"
    return "right" if is_known else "unchecked"


def _page_fault(attempt: _Attempt) -> str | None:
    cited, name = cited_pages(attempt.locator), attempt.source.name
    if not cited or not attempt.text or attempt.source.early_version:
        return None
    said, stated = f"is cited at {attempt.locator.strip(' ,')}, but", attempt.text.stated_pages
    values = [value for value in map(page_value, attempt.labels) if value is not None]
    if len(values) == 2:
        first, last = attempt.labels
        pages = f"p. {first}" if first == last else f"pp. {first}-{last}"
        return None if _overlap(cited, min(values), max(values)) else f"{said} stands on {pages} of {name}."
    if stated and not _overlap(cited, stated[0], stated[-1]):
        return f"{said} {name} runs from p. {stated[0]} to p. {stated[-1]}."
    own = range(attempt.check.page or 0, (attempt.check.end_page or attempt.check.page or 0) + 1)
    others = {page_value(label) for page, label in attempt.text.printed_pages.items() if page not in own}
    if attempt.check.page and all(value in others for pages in cited for value in pages):
        return f"{said} stands on another page of {name}, page {attempt.check.page} of the file."
    return None


def _overlap(cited: list[range], first: int, last: int) -> bool:
    return any(pages.start <= last and first < pages.stop for pages in cited)
