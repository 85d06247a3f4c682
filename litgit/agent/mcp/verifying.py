"""The tool that checks quotes: one against a place, or all those of a finding."""

import re
from collections import Counter
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from litgit.agent.mcp.calls import Call, Text
from litgit.agent.mcp.reading import LOCATION, number_range
from litgit.agent.mcp.replies import ToolReply, row
from litgit.claims.findings import finding_named, load_findings
from litgit.claims.matching.quoted_text import QuoteCheck, QuotedText
from litgit.claims.verifying.job import verify_quotes
from litgit.claims.verifying.verifier import Judgement, Verifier, quotations_in
from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text, text_state
from litgit.corpus.layout import location_of
from litgit.corpus.old_sections import part_unless_source
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import resolve_source
from litgit.errors import LitgitError
from litgit.text.wording import counted, shorten

_IN_QUOTATION_MARKS = re.compile(r'["“]([^"“”]*)["”]')
_MEANINGS = {
    "verified": "the quote stands there",
    "moved": "the quote is in the source, but at other lines",
    "near": "the source's words differ, so do not use the quote as it is",
    "missing": "the quote is not in the source, so do not use it",
    "unchecked": "litgit could not tell, which is neither yes nor no",
}


def verify(
    call: Call,
    quote: Annotated[Text | None, Field(description="The words to check, with … for an omission.")] = None,
    location: Annotated[
        Text | None, Field(description="Where they stand, as id:L12-L14; or a source or section.")
    ] = None,
    finding: Annotated[Text | None, Field(description="Instead: a finding, to check all its quotes.")] = None,
) -> ToolReply:
    """Checks quotes letter for letter. Call it on every quote before you give it to anyone. Give `quote` and
    `location`, or `finding`, or nothing to check all findings and cards. Only `verified` is a pass; the others are
    moved, near, missing and unchecked. It does not judge whether a quote supports a claim."""
    if quote is not None and location is not None and finding is None:
        return _one(call.corpus, quote, location)
    if quote is not None or location is not None:
        raise LitgitError("give both quote and location, or else a finding")
    if finding is None:
        report = verify_quotes(call.corpus)
        return _many(report.quotes, report.outcome.warnings)
    # The name is looked up among the findings, and never opened as a path.
    tree = WorkTree(call.corpus)
    path = finding_named(load_findings(tree)[0], finding).path
    verifier = Verifier(tree, load_catalog(tree, call.corpus.settings.limits.nesting))
    return _many(verifier.judge_all((path, quotation) for quotation in quotations_in(path, tree.read(path))), [])


def check_row(source: str | None, check: QuoteCheck, **more: object) -> str:
    return row(
        status=check.status,
        location=location_of(source, *check.lines) if source and check.lines else source,
        page=check.page,
        printed_page=check.page_label,
        reason=check.reason,
        difference=check.difference,
        warnings=check.all_warnings,
        **more,
    )


def _one(corpus: Corpus, quote: str, location: str) -> ToolReply:
    tree, (name, ranges, warnings) = WorkTree(corpus), _cited(corpus, location.strip())
    entry = resolve_source(load_catalog(tree, corpus.settings.limits.nesting), name)
    state = text_state(tree, entry)
    if state.path:
        words = enclosed[1] if (enclosed := _IN_QUOTATION_MARKS.fullmatch(quote.strip())) else quote
        check = QuotedText(decode_text(tree.read(state.path))).check(words, ranges)
    else:
        check = QuoteCheck("unchecked", "there is no text to check it against")
    check = replace(check, retracted=entry.retracted, warnings=[*warnings, *check.warnings])
    return ToolReply(
        [f"{check.status}: {_MEANINGS[check.status]}."], [check_row(entry.id, check, not_searched=state.reason)]
    )


def _cited(corpus: Corpus, location: str) -> tuple[str, list[tuple[int, int]], list[str]]:
    """The source's name, the lines that are meant (none for all of them), and what to warn of."""
    with_lines = LOCATION.fullmatch(location)
    name = with_lines[1] if with_lines else location
    part = part_unless_source(corpus, name)
    if part and with_lines:
        raise LitgitError(f"{name} is a section of {part.source}. Give it alone, or give lines of {part.source}.")
    if with_lines:
        first, last = number_range(with_lines[2])
        return name, [(first, last or first)], []
    if part is None:
        return name, [], []
    if part.start and part.end:
        return part.source, [(part.start, part.end)], []
    return part.source, [], [f"the lines of the section {name} are not known, so all of {part.source} counted"]


def _many(verdicts: list[Judgement], warnings: list[str]) -> ToolReply:
    counts = ", ".join(f"{count:,} {status}" for status, count in Counter(v.check.status for v in verdicts).items())
    said = f"{counted(len(verdicts), 'quote')}: {counts}." if verdicts else "There is no quote to check."
    rows = [row(warning=warning) for warning in warnings]
    for verdict in sorted(verdicts, key=lambda verdict: verdict.check.status == "verified"):
        words = shorten(verdict.quotation.words, 200)
        rows.append(check_row(verdict.source, verdict.check, written_at=verdict.place, quote=words))
    return ToolReply([said], rows)
