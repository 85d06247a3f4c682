"""The findings, and the texts that came after each was searched."""

from collections import Counter
from dataclasses import dataclass, replace

from litgit.claims.findings import CONFIDENCE, NOTHING, Finding, load_findings
from litgit.claims.sections import former_wordings, note_report
from litgit.claims.stock import Stock, digest_of, text_mark
from litgit.corpus.catalog import living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree, commit_snapshot
from litgit.corpus.sparse import is_partial_clone


@dataclass(frozen=True)
class FindingSummary:
    name: str
    path: str
    claim: str
    verdicts: dict[str, int]
    read: int
    skimmed: list[str]
    waiting: list[str]
    stale: bool | None  # whether there are texts that it never searched; None if that cannot be told
    newer: list[str]  # those texts' sources, as far as git's history tells
    reworded: bool  # since readers reported
    summary_is_current: bool  # its closing sections, which a merge or an edit by hand can outdate


@dataclass(frozen=True)
class FindingList:
    findings: list[FindingSummary]
    unreadable: dict[str, str]


def list_findings(corpus: Corpus) -> FindingList:
    stock = Stock(WorkTree(corpus))
    findings, unreadable = load_findings(stock.tree)
    findings = [finding for finding in findings if finding.path not in unreadable]
    texts_at: dict[str, set[str]] = {}
    return FindingList([_summary(finding, stock, texts_at) for finding in findings], unreadable)


def _summary(finding: Finding, stock: Stock, texts_at: dict[str, set[str]]) -> FindingSummary:
    stale, newer = _since(finding, stock, texts_at)
    rewritten = replace(finding)
    note_report(rewritten, stock)
    is_current = all(
        rewritten.block(part) == finding.block(part) for part in (NOTHING, CONFIDENCE) if finding.block(part)[1]
    )
    return FindingSummary(
        name=finding.name,
        path=finding.path,
        claim=finding.claim,
        verdicts=dict(Counter(row.verdict or "unreadable" for row in finding.hits)),
        read=len(stock.read_for(finding)),
        skimmed=stock.skimmed_for(finding),
        waiting=stock.waiting_for(finding),
        stale=stale,
        newer=newer,
        reworded=bool(former_wordings(finding)),
        summary_is_current=is_current,
    )


def _since(finding: Finding, stock: Stock, texts_at: dict[str, set[str]]) -> tuple[bool | None, list[str]]:
    """The digest in the finding says whether; history says which. One written by hand dates from its last commit."""
    corpus, digest = stock.tree.corpus, finding.block(NOTHING)[0].get("texts")
    if digest == stock.digest:
        return False, []
    if is_partial_clone(corpus.repository):  # git would fetch the history, a file at a time
        return None, []
    wanted = [f"-Stexts={digest}"] if digest else []
    commit = corpus.repository.ask("log", "-1", "--format=%H", *wanted, "--", corpus.prefix + finding.path)
    if not commit:
        return None, []
    if commit not in texts_at:
        entries = living(load_catalog(commit_snapshot(corpus, commit), corpus.settings.limits.nesting))
        texts_at[commit] = {text_mark(entry) for entry in entries if entry.fulltext in ("yes", "local")}
    newer = [source for source, entry in stock.searched.items() if text_mark(entry) not in texts_at[commit]]
    # After a rebase or a squash, the commit has texts that the search had not.
    is_accounted_for = digest is None or digest_of(texts_at[commit]) == digest
    return True if newer else False if is_accounted_for else None, newer
