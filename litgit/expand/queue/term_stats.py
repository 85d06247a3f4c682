"""What each topic term does to the queue, found by ranking without it."""

from collections import defaultdict
from dataclasses import dataclass

from litgit.corpus.corpus import Corpus
from litgit.expand.queue.ranking import open_sieve
from litgit.expand.queue.report import RankOptions
from litgit.expand.queue.scoring import Scored, best_first


@dataclass(frozen=True)
class TermStat:
    term: str
    weight: int
    matches: int  # among the candidates that may be proposed
    listed: int  # of those, how many are in the queue
    brings_in: int  # matches that would not be in the queue without it
    keeps_out: int  # matches that would be
    changes_tier: int
    example: str | None  # the best match's title


@dataclass(frozen=True)
class TermStats:
    candidates: int
    without_abstract: int
    terms: list[TermStat]  # those that match most come first


def term_stats(corpus: Corpus, options: RankOptions | None = None) -> TermStats:
    """Changes nothing. Marks play no part."""
    options = options or RankOptions()
    sieve = open_sieve(corpus, options)
    scored = (sieve.score(work) for work in sieve.queue.candidates if not sieve.why_left_out(work))
    ranked = best_first(filter(sieve.scorer.counts, scored))
    matches = defaultdict(list)
    for one in ranked:
        for term in one.terms:
            matches[term].append(one)
    stats = [_stat(term, weight, matches[term], ranked, options) for term, weight in sieve.scorer.terms.weights.items()]
    stats.sort(key=lambda stat: (-stat.matches, stat.term))
    return TermStats(len(ranked), sum(not one.work.abstract for one in ranked), stats)


def _stat(term: str, weight: int, matches: list[Scored], ranked: list[Scored], options: RankOptions) -> TermStat:
    without = [one._replace(term_sum=one.term_sum - weight) for one in matches]
    refs = {one.work.ref for one in matches}
    # No other work can rise by more places than the term has matches.
    rivals = [one for one in ranked[: options.limit + len(matches)] if one.work.ref not in refs]
    now, then = (_listed(order, options) & refs for order in (ranked, best_first([*without, *rivals])))
    changed = sum(one.tier != other.tier for one, other in zip(matches, without, strict=True))
    example = matches[0].work.title if matches else None
    return TermStat(term, weight, len(matches), len(now), len(now - then), len(then - now), changed, example)


def _listed(order: list[Scored], options: RankOptions) -> set[str]:
    return {one.work.ref for one in order[: options.limit or None] if one.score >= options.min_score}
