"""`litgit expand rank`: from the candidates to the queue, keeping all that a person has put into it."""

import os
from collections import Counter
from collections.abc import Iterator

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CANDIDATES, DECISIONS, QUEUE
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.errors import LitgitError
from litgit.expand.candidates import Candidate
from litgit.expand.harvest.lists import read_lists
from litgit.expand.queue.items import QueueItem
from litgit.expand.queue.own_paper import read_own_paper
from litgit.expand.queue.reading import Queue, described_in, read_queue
from litgit.expand.queue.report import RankOptions, RankReport, Unlifted
from litgit.expand.queue.scoring import Scored, best_first
from litgit.expand.queue.sifting import LeftOut, Sieve
from litgit.expand.queue.writing import queue_text
from litgit.expand.saving import Draft, save
from litgit.knowledge.queue_sheet import LITGITS_COLUMNS, Row
from litgit.text.wording import counted, shorten

_FATES = {"held": "is in the corpus", "removed": "was removed from the corpus", "rejected": "was rejected"}


def rank_candidates(
    corpus: Corpus,
    options: RankOptions | None = None,
    *,
    commit: bool = True,
    dry_run: bool = False,
    notify: Notify = ignore,
) -> RankReport:
    """Write the queue. Rows marked `[r]` become rejections, and those with any other mark or a note stay."""
    report = RankReport(options or RankOptions())

    def draft() -> Draft:
        sieve = open_sieve(corpus, report.options)
        rejected = _rank(sieve, report)
        report.shortfalls = [record for record in read_lists(corpus) if record.state != "complete"]
        files = {QUEUE: queue_text(report, sieve.queue.sheet).encode()}
        files |= {DECISIONS: sieve.decisions.revised(rejected)} if rejected else {}
        also = f", and reject {len(rejected):,}" if rejected else ""
        return f"expand: rank {counted(report.candidates, 'candidate')} by {report.options.method}{also}", files

    report.outcome = save(corpus, draft, commit=commit, dry_run=dry_run, notify=notify)
    return report


def open_sieve(corpus: Corpus, options: RankOptions) -> Sieve:
    if not os.path.lexists(corpus.root / CANDIDATES):
        raise LitgitError(f"there is no {CANDIDATES} to rank. `litgit expand harvest` makes it.")
    paper = read_own_paper(corpus, options.paper_bib, options.cited_from)
    return Sieve(corpus, read_queue(corpus), options.method, paper)


def _rank(sieve: Sieve, report: RankReport) -> list[tuple[Candidate, str]]:
    """Fills the report in, and returns what was rejected in the file."""
    queue, options = sieve.queue, report.options
    touched = _touched(queue)
    rejected = [(work, _reason(row)) for row, work in touched.values() if row.mark == "reject"]
    report.rejected = [work.ref for work, _ in rejected]
    works = [*queue.candidates, *(work for ref, (_, work) in touched.items() if ref not in queue.by_ref)]
    fates: dict[str, LeftOut] = {work.ref: why for work in works if (why := sieve.why_left_out(work))}
    fates |= dict.fromkeys(report.rejected, "rejected")
    for ref, (row, work) in touched.items():
        if fates.get(ref) == "cited":
            del fates[ref]  # a person's mark outweighs the paper
        elif ref in fates and row.mark in ("fulltext", "stub"):
            name = shorten(work.title or ref, 60)
            report.warnings.append(f"“{name}” was marked, but {_FATES[fates[ref]]}. Its row is gone.")
    scored = [sieve.score(work) for work in works if work.ref not in fates]
    report.candidates, report.left_out = len(queue.candidates), Counter(fates.values())
    for one in _cut(sieve, scored, set(touched), report):
        report.entries.append(_item(sieve, one, touched[one.work.ref][0] if one.work.ref in touched else None))
    report.unlifted = list(_unlifted(sieve, fates))
    report.has_terms = bool(sieve.scorer.terms)
    report.gaps = [
        *sieve.paper.gaps,
        *(f"{path} was not read: {why}." for path, why in sieve.unreadable_findings.items()),
    ]
    if options.method == "cocitation" and queue.candidates and not any(work.cocited for work in queue.candidates):
        report.gaps.append(
            "The harvest has no co-citations, which come only from OpenAlex. The order is by links alone."
        )
    return rejected


def _cut(sieve: Sieve, scored: list[Scored], kept: set[str], report: RankReport) -> Iterator[Scored]:
    options, listed, last = report.options, 0, None
    for one in best_first(scored):
        is_ranked = sieve.scorer.counts(one) and one.score >= options.min_score
        if is_ranked and (not options.limit or listed < options.limit):
            listed, last = listed + 1, (one.score, one.degree)
            yield one
        elif one.work.ref in kept or one.wanted_by:
            yield one
        elif is_ranked:
            report.cut[one.tier] += 1
            report.cut_in_a_tie += (one.score, one.degree) == last
        elif sieve.scorer.counts(one):
            report.below_score += 1
        else:
            report.only_cocited += 1


def _touched(queue: Queue) -> dict[str, tuple[Row, Candidate]]:
    """The rows that have a mark, or words in a column of a person's own."""
    noted = ((row, queue.work_of(row) or described_in(queue.sheet, row)) for row in queue.sheet.rows if _own_cells(row))
    return {**{work.ref: (row, work) for row, work in noted}, **queue.choices()}


def _own_cells(row: Row) -> dict[str, str]:
    return {name: cell for name, cell in row.cells.items() if name.lower() not in LITGITS_COLUMNS and cell.strip("-")}


def _reason(row: Row) -> str:
    return row.reason or "; ".join(row.text(name.lower()) for name in _own_cells(row))


def _item(sieve: Sieve, scored: Scored, row: Row | None) -> QueueItem:
    item = sieve.item(scored)
    if row:
        item.mark, item.own_cells = row.mark, _own_cells(row)
    return item


def _unlifted(sieve: Sieve, fates: dict[str, LeftOut]) -> Iterator[Unlifted]:
    for missing, works in sieve.matches.items():
        if not works:
            described = Candidate(id="", title=missing.words if missing.is_title else None, doi=missing.doi)
            yield Unlifted(missing.finding, missing.words, sieve.why_left_out(described) or "no-candidate")
        elif all(work.ref in fates for work in works):
            yield Unlifted(missing.finding, missing.words, fates[works[0].ref])
