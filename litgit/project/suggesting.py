"""Proposing sources for a sub-index. Nothing is written until someone accepts them."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from litgit.corpus.catalog import Entry, living
from litgit.corpus.corpus import Corpus
from litgit.corpus.record import Record
from litgit.corpus.sources import read_record
from litgit.project.changing import Addition, ProjectChange, add_to_project
from litgit.project.mentions import project_names, read_mentions
from litgit.project.resolving import Resolver
from litgit.project.scope import scope_of
from litgit.project.subindex import project_root, read_sub_index
from litgit.search.ranked.terms import terms
from litgit.text.cleaning import clean_line
from litgit.text.folding import fold
from litgit.text.wording import some_of

DEFAULT_GUESSES = 10
_LEAST_WORDS, _LEAST_SHARE = 2, 0.5  # of a title and keywords, that the README must have
_SHORTEST_NAMED_TITLE = 4  # words
_NO_PROSE = re.compile(r"```.*?```|https?://\S+|<[^<>\n]*>", re.DOTALL)

Basis = Literal["tag", "citation", "readme"]


@dataclass(frozen=True)
class Suggestion:
    id: str
    title: str | None
    basis: Basis
    reason: str
    retracted: str | None = None


@dataclass(frozen=True)
class Proposal:
    root: Path
    suggestions: list[Suggestion]
    more: int  # guesses that the limit left out
    diff: str
    warnings: list[str]


def suggest_sources(corpus: Corpus, folder: Path | None = None, *, limit: int | None = DEFAULT_GUESSES) -> Proposal:
    """Unlisted sources that are tagged for the project or cited in it, then up to `limit` that fit its README."""
    root, index, resolver = project_root(folder), read_sub_index(folder), Resolver(corpus)
    catalog, listed = resolver.catalog, scope_of(resolver, index).sources if index else frozenset()
    records = {entry.id: read_record(resolver.tree, entry) for entry in living(catalog) if not entry.fault}
    mentions, names = read_mentions(corpus, catalog, root), set(filter(None, map(fold, project_names(root, index))))
    found: dict[str, list[tuple[Basis, str]]] = {}
    for source, record in records.items():
        if tag := next((tag for tag in record.texts("project_tags") if names & _readings(tag)), None):
            found[source] = [("tag", f"Tagged {tag} in the corpus.")]
    for source, files in sorted(mentions.cited.items(), key=lambda item: (-len(item[1]), item[0])):
        found.setdefault(source, []).append(("citation", f"Cited in {some_of(files)}."))
    known = found.keys() | listed
    guesses = [(source, why) for source, why in _like_the_readme(records, mentions.readme) if source not in known]
    found |= {source: [("readme", why)] for source, why in guesses[:limit]}
    suggestions = [_suggestion(catalog[source], grounds) for source, grounds in found.items() if source not in listed]
    diff = add_to_project(corpus, _additions(suggestions), root, dry_run=True).diff if suggestions else ""
    faults = [f"{entry.id} could not be weighed: {entry.fault}" for entry in living(catalog) if entry.fault]
    return Proposal(root, suggestions, len(guesses) - len(guesses[:limit]), diff, mentions.warnings + faults)


def accept_proposal(corpus: Corpus, proposal: Proposal) -> ProjectChange:
    """Append its sources to the sub-index as that is now, so an edit made meanwhile is kept."""
    return add_to_project(corpus, _additions(proposal.suggestions), proposal.root)


def _suggestion(source: Entry, grounds: list[tuple[Basis, str]]) -> Suggestion:
    """The first ground is the strongest, and is given as the basis."""
    reason = clean_line(" ".join(words for _, words in grounds))
    return Suggestion(source.id, source.title, grounds[0][0], reason, source.retracted)


def _additions(suggestions: list[Suggestion]) -> list[Addition]:
    return [Addition(suggestion.id, suggestion.reason) for suggestion in suggestions]


def _readings(tag: str) -> set[str]:
    """`Thesis/Methods` is filed under Thesis, and `owner/name` names a repository."""
    return {fold(tag), *map(fold, tag.split("/"))}


def _like_the_readme(records: Mapping[str, Record], readme: str) -> Iterator[tuple[str, str]]:
    """Those whose title and keywords the README mostly has, best first. Rare words weigh more."""
    if not readme.strip():
        return
    said, folded = set(terms(_NO_PROSE.sub(" ", readme))), fold(readme)
    words = {source: _words(record) for source, record in records.items()}
    counts = Counter(term for own in words.values() for term in own)
    weight = {term: math.log(1 + len(records) / count) for term, count in counts.items()}
    ranked = []
    for source, own in words.items():
        title = records[source].text("title") or ""
        shared = sorted(said & own.keys(), key=lambda term: (-weight[term], term))
        score = sum(weight[term] for term in shared)
        of_title = set(terms(title)) & own.keys()
        shares = [
            sum(weight[t] for t in part & said) / sum(weight[t] for t in part) for part in (set(own), of_title) if part
        ]
        shown = list(dict.fromkeys(own[term] for term in shared))
        if len(title.split()) >= _SHORTEST_NAMED_TITLE and fold(title) and fold(title) in folded:
            ranked.append((-math.inf, source, "The README has its title."))
        elif len(shown) >= _LEAST_WORDS and max(shares) >= _LEAST_SHARE:
            ranked.append((-score * max(shares), source, f"A guess: the README shares its words {some_of(shown, 5)}."))
    yield from ((source, why) for _, source, why in sorted(ranked))


def _words(record: Record) -> dict[str, str]:
    """Each term of its title and keywords, with a word that gives it."""
    written = " ".join([record.text("title") or "", *record.texts("keywords")]).lower().split()
    return {term: word.strip(".,:;!?()\"'") for word in written for term in terms(word) if not term.isdecimal()}
