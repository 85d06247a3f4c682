"""From the keys and mentions of a manuscript to sources, and what is wrong with those that lead to none."""

from functools import cached_property

from litgit.checks.problem import Problem
from litgit.citing.authors import AuthorIndex, Match
from litgit.citing.sources import CitableSources, CitedSource
from litgit.corpus.catalog import Entry
from litgit.corpus.coverage import unseen_records
from litgit.corpus.sources import Suggestions, fate_of
from litgit.manuscripts.mentions import Mention
from litgit.manuscripts.model import Place
from litgit.manuscripts.sentences import Named
from litgit.text.wording import shorten, some_of

_MOST_SUGGESTED = 200


def name_of(named: Named) -> str:
    return named.written if isinstance(named, Mention) else named.key


class Resolver:
    """Each key, mention and source is reported once, where it first stands."""

    def __init__(self, sources: CitableSources) -> None:
        self._sources = sources
        self._matches: dict[str, Match] = {}
        self._reported: set[str] = set()
        self.problems: list[Problem] = []
        self.cited: dict[str, CitedSource] = {}

    def sources_of(self, named: Named) -> list[CitedSource]:
        if isinstance(named, Mention):
            return [self._sources[entry.id] for entry in self._match(named).meant]
        source_id = self._sources.keys.source_of(named.key)
        return [self._sources[source_id]] if source_id else []

    def is_citation(self, named: Named) -> bool:
        """Whether it is meant to name a work."""
        return not isinstance(named, Mention) or named.is_likely or bool(self._match(named).meant)

    def check_key(self, key: str, place: Place) -> None:
        if source_id := self._sources.keys.source_of(key):
            self._note_cited(self._sources[source_id], place)
        elif self._is_new(key):
            self.problems.append(Problem(*place, *self._failure(key)))

    def check_mention(self, mention: Mention, place: Place) -> None:
        match = self._match(mention)
        if len(match.meant) == 1:
            self._note_cited(self._sources[match.meant[0].id], place)
        if match.meant or not self._is_new(mention.written):
            return
        start = f"{mention.written} matches nothing in the corpus"
        if match.in_other_years:
            code, message = "cite-year", f"{start}, but only the year is off for {_listed(match.in_other_years)}."
        elif match.with_other_authors:
            others = _listed(match.with_other_authors)
            code, message = "cite-mention", f"{start}. Other authors follow the first in {others}."
        else:
            code, message = "cite-mention", f"{start}. If it is a work, import it."
        self.problems.append(Problem(*place, code, message))

    def _note_cited(self, source: CitedSource, place: Place) -> None:
        if source.id not in self.cited and not source.state.path:
            held = (
                "is held only as a stub" if source.state.kind == "stub" else f"has no text here ({source.state.reason})"
            )
            remedy = "" if source.state.is_elsewhere else " Import its text."
            message = f"{source.name} {held}, so nothing that is said of it can be checked.{remedy}"
            self.problems.append(Problem(*place, "cite-stub", message))
        if source.id not in self.cited and source.entry.retracted:
            message = f"{source.name} was {source.entry.retracted}. Say so where you cite it, or do without it."
            self.problems.append(Problem(*place, "cite-retracted", message))
        self.cited[source.id] = source

    def _failure(self, key: str) -> tuple[str, str]:
        """The problem's code and message."""
        if unseen := unseen_records(self._sources.catalog.values()):
            return "cite-stub", f"{shorten(key, 80)} may be a source, but {unseen}."
        found, shown = self._sources.keys.meanings(key), shorten(key, 120)
        if not found:
            question = self._suggestions.question(key) if len(self._reported) <= _MOST_SUGGESTED else None
            return "cite-unknown", f"no source has the key {shown}. {question or 'Import the work, or mend the key.'}"
        if found[0].is_tombstone:
            return "cite-removed", f"{shown} {fate_of(self._sources.catalog, found[0])}"
        return "cite-ambiguous", f"{shown} is the key of {some_of([one.id for one in found])}. Rename all but one."

    def _is_new(self, name: str) -> bool:
        is_new = name not in self._reported
        self._reported.add(name)
        return is_new

    def _match(self, mention: Mention) -> Match:
        if mention.written not in self._matches:
            self._matches[mention.written] = self._authors.match(mention)
        return self._matches[mention.written]

    @cached_property
    def _authors(self) -> AuthorIndex:
        return AuthorIndex(self._sources.bylines())

    @cached_property
    def _suggestions(self) -> Suggestions:
        return Suggestions(self._sources.catalog)


def _listed(entries: list[Entry]) -> str:
    return some_of([f"{entry.bib_key or entry.id} ({entry.year or 'no year'})" for entry in entries])
