"""From the keys and mentions of a manuscript to works, and what is wrong with those that lead to none."""

from functools import cached_property

from litgit.checks.problem import Problem
from litgit.citing.authors import AuthorIndex, Match
from litgit.citing.works import Work, Works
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


class Names:
    """Each key, mention and work is reported once, where it first stands."""

    def __init__(self, works: Works) -> None:
        self._works = works
        self._matches: dict[str, Match] = {}
        self._reported: set[str] = set()
        self.problems: list[Problem] = []
        self.cited: dict[str, Work] = {}

    def works_of(self, named: Named) -> list[Work]:
        if isinstance(named, Mention):
            return [self._works[entry.id] for entry in self._match(named).meant]
        source = self._works.keys.source_of(named.key)
        return [self._works[source]] if source else []

    def counts(self, named: Named) -> bool:
        """Whether it is meant to name a work."""
        return not isinstance(named, Mention) or named.is_likely or bool(self._match(named).meant)

    def check_key(self, key: str, place: Place) -> None:
        if source := self._works.keys.source_of(key):
            self._note_cited(self._works[source], place)
        elif self._is_new(key):
            unseen = unseen_records(self._works.catalog.values())
            failure = (
                ("cite-stub", f"{shorten(key, 80)} may be a source, but {unseen}.") if unseen else self._failure(key)
            )
            self.problems.append(Problem(*place, *failure))

    def check_mention(self, mention: Mention, place: Place) -> None:
        match = self._match(mention)
        if len(match.meant) == 1:
            self._note_cited(self._works[match.meant[0].id], place)
        if match.meant or not self._is_new(mention.written):
            return
        start = f"{mention.written} matches nothing in the corpus"
        if match.in_other_years:
            code, message = "cite-year", f"{start}, but only the year is off for {_listed(match.in_other_years)}."
        elif match.with_other_authors:
            code, message = (
                "cite-mention",
                f"{start}. Other authors follow the first in {_listed(match.with_other_authors)}.",
            )
        else:
            code, message = "cite-mention", f"{start}. If it is a work, import it."
        self.problems.append(Problem(*place, code, message))

    def _note_cited(self, work: Work, place: Place) -> None:
        if work.id not in self.cited and not work.state.path:
            held = "is held only as a stub" if work.state.kind == "stub" else f"has no text here ({work.state.reason})"
            remedy = "" if work.state.is_elsewhere else " Import its text."
            message = f"{work.name} {held}, so nothing that is said of it can be checked.{remedy}"
            self.problems.append(Problem(*place, "cite-stub", message))
        if work.id not in self.cited and work.entry.retracted:
            message = f"{work.name} was {work.entry.retracted}. Say so where you cite it, or do without it."
            self.problems.append(Problem(*place, "cite-retracted", message))
        self.cited[work.id] = work

    def _failure(self, key: str) -> tuple[str, str]:
        found, shown = self._works.keys.meanings(key), shorten(key, 120)
        if not found:
            question = self._suggestions.question(key) if len(self._reported) <= _MOST_SUGGESTED else None
            return "cite-unknown", f"no source has the key {shown}. {question or 'Import the work, or mend the key.'}"
        if found[0].is_tombstone:
            return "cite-removed", f"{shown} {fate_of(self._works.catalog, found[0])}"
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
        return AuthorIndex(self._works.bylines())

    @cached_property
    def _suggestions(self) -> Suggestions:
        return Suggestions(self._works.catalog)


def _listed(entries: list[Entry]) -> str:
    return some_of([f"{entry.bib_key or entry.id} ({entry.year or 'no year'})" for entry in entries])
