"""`litgit claim`: the mechanical half of a search for a claim."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from litgit.claims.citations import NOT_AS_PUBLISHED
from litgit.claims.findings import Finding, finding_named, is_same_claim, load_findings, new_path
from litgit.claims.saving import FindingReport, save_finding
from litgit.claims.searching.decomposing import ALSO, Decomposition, Yardstick, decompose
from litgit.claims.searching.routing import MOST_SOURCES, Choice, Router, Way
from litgit.claims.searching.scanning import Excerpt, Scan, scan_texts
from litgit.claims.sections import former_wordings, phrasings_from, write_search
from litgit.claims.stock import Stock
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record
from litgit.corpus.retractions import in_words, kind_of, updates_of
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.errors import LitgitError
from litgit.knowledge.glossary import load_glossary
from litgit.knowledge.guides import Guide, load_guides
from litgit.knowledge.topic_terms import load_topic_terms
from litgit.knowledge.traps import traps_by_source
from litgit.search.gaps import Progress
from litgit.search.phrases.finder import Finder
from litgit.search.ranked.ranker import Ranker
from litgit.search.ranked.terms import terms
from litgit.text.cleaning import clean_line
from litgit.text.wording import some_of

_LIKE_A_NAME = re.compile(r"(?:\S*/)?[a-z0-9]+(?:[-_][a-z0-9]*)+(?:\.md)?")


@dataclass(frozen=True)
class Brief:
    """What one reader needs to know of one source, beside the claim and its phrasings."""

    id: str
    way: Way
    why: str
    record: Record
    text_path: str
    guides: list[Guide]
    passages: list[Excerpt]
    traps: list[str]


@dataclass(kw_only=True)
class ClaimReport(FindingReport):
    claim: str
    decomposition: Decomposition
    briefs: list[Brief]
    passed_over: list[str]  # a query reached them too
    searched: int
    unsearched: dict[str, str]  # each source with no text, or only a part, and why


def search_claim(
    corpus: Corpus,
    sentence: str,
    also: Sequence[str] = (),
    *,
    name: str | None = None,
    most: int = MOST_SOURCES,
    indexing: Progress | None = None,
    dry_run: bool = False,
    commit: bool = True,
    notify: Notify = ignore,
) -> ClaimReport:
    """Start the claim's finding, or bring it up to date. `sentence` may be the name of one that is there."""
    sentence, also = clean_line(sentence), list(map(clean_line, also))
    for text in (sentence, *also):
        if not terms(text):
            raise LitgitError(f"{text!r} has no word to search for")

    def build() -> tuple[ClaimReport, str]:
        stock = Stock(WorkTree(corpus))
        finding = _finding_for(stock.tree, sentence, name)
        report = _search(stock, finding, also, most, Ranker(corpus, indexing=indexing))
        return report, report.claim

    return save_finding(corpus, build, dry_run=dry_run, commit=commit, notify=notify)


def _finding_for(tree: WorkTree, sentence: str, name: str | None) -> Finding:
    findings = load_findings(tree)[0]
    meant = [f for f in findings if sentence in (f.name, f.path) or is_same_claim(f.claim, sentence)]
    # Nobody writes a claim like this, so it is a name that was shortened or mistyped.
    if not meant and name is None and _LIKE_A_NAME.fullmatch(sentence) and findings:
        meant = [finding_named(findings, sentence)]
    for finding in (finding for finding in meant if name in (None, finding.name)):
        if not terms(finding.claim):
            raise LitgitError(f"{finding.path} has no claim. Write it as the title: `# The claim`.")
        return finding
    return Finding.start(new_path(tree, sentence, name), sentence)


def _search(stock: Stock, finding: Finding, also: Sequence[str], most: int, ranker: Ranker) -> ClaimReport:
    tree, glossary = stock.tree, load_glossary(stock.tree)
    earlier = decompose(finding.claim, phrasings_from(finding, ALSO), glossary)
    decomposition = decompose(finding.claim, [*phrasings_from(finding, ALSO), *also], glossary)
    yardstick = Yardstick(decomposition, glossary, ranker.rarity)
    scan = scan_texts(ranker, Finder(tree.corpus), decomposition, yardstick)
    records, guides = _records(stock), load_guides(tree, list(stock.states))
    router = Router(records, guides, yardstick, load_topic_terms(tree), ranker.rarity)
    routing = router.route(scan, stock.searched, stock.reported_on(finding), most)
    write_search(finding, stock, decomposition, routing)
    traps = traps_by_source(tree, stock.catalog)
    return ClaimReport(
        finding=finding,
        outcome=Outcome(warnings=[*scan.warnings, *_second_thoughts(stock, finding, scan, earlier)]),
        claim=finding.claim,
        decomposition=decomposition,
        briefs=[
            _brief(c, stock, records[c.id], scan, guides.get(c.id, []), traps.get(c.id, [])) for c in routing.chosen
        ],
        passed_over=routing.passed_over,
        searched=len(stock.searched),
        unsearched={source: state.reason for source, state in stock.states.items() if state.reason},
    )


def _second_thoughts(stock: Stock, finding: Finding, scan: Scan, earlier: Decomposition) -> Iterator[str]:
    for wording in former_wordings(finding):
        yield f"The verdicts so far were given for another wording: {wording}"
    in_vain = set(map(stock.id_of, finding.read_in_vain))
    for phrase, holders in scan.holders.items():
        if phrase not in earlier.phrases and (again := sorted(holders & in_vain)):
            yield f"{some_of(again)} was reported to hold nothing, but has the new phrase {phrase!r}. Look again."


def _records(stock: Stock) -> dict[str, Record]:
    """One that cannot be read is empty: its text is searched all the same."""
    nesting = stock.tree.corpus.settings.limits.nesting
    return {
        source: Record({})
        if stock.catalog[source].fault
        else Record.parse(stock.tree.read(record_path(source)), nesting)
        for source in stock.states
    }


def _brief(choice: Choice, stock: Stock, record: Record, scan: Scan, guides: list[Guide], traps: list[str]) -> Brief:
    state = stock.states[choice.id]
    known = [f"The work was {in_words(one)}." for one in updates_of(record) if kind_of(one) != "published"]
    known += [f"Not all of the work is in the text: {state.reason}."] if state.reason else []
    if (record.text("quality", "status") or "").startswith("ocr-"):
        known.append("The text is from OCR. Quote it as it stands, misreadings too, and do not trust a search of it.")
    if record.text("text_version") in ("preprint", "accepted"):
        known.append(NOT_AS_PUBLISHED)
    if record.number("quality", "hidden_passages"):
        known.append("Some of the text was hidden from readers of the original. It is marked, and is not to be quoted.")
    passages = [] if choice.way == "cold" else scan.excerpts.get(choice.id, [])
    return Brief(*choice, record, state.path, guides, passages, traps + known + record.texts("doubts"))
