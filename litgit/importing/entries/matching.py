"""Which source an entry of a bibliography describes, if any."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

from litgit.bibliography.entry import BibEntry
from litgit.corpus.catalog import follow_moves
from litgit.corpus.corpus import Corpus
from litgit.corpus.record import Account, Record
from litgit.importing.documents.pairing import Paper, Shelf, WorkFacts
from litgit.importing.entries.sameness import (
    TELLING,
    differences,
    has_agreeing_title,
    has_title,
    is_later_version,
    is_repeated_entry,
    is_retitled,
    is_same_by_identifier,
)
from litgit.importing.entries.statements import Statement, core_of, zotero_item
from litgit.importing.holdings import Holdings

Evidence = Literal["same entry", "Zotero item", "key", "DOI", "PMID", "fields", "document"]

_IDENTIFIERS: dict[str, Evidence] = {"doi": "DOI", "pmid": "PMID"}
_KEYLESS_BY = ("title", "authors")
_MOST_CANDIDATES = 50


class Match(NamedTuple):
    id: str
    by: Evidence
    earlier: Account | None = None  # what this same entry said before
    is_repeat: bool = False  # another entry of this import describes the source too


class Matcher:
    """Each account of a source goes to one entry at most, the surest first."""

    def __init__(self, holdings: Holdings) -> None:
        self._holdings = holdings
        self._index: defaultdict[Hashable, dict[str, None]] = defaultdict(dict)
        self._accounts: dict[str, list[Account]] = {}
        self._claimed: defaultdict[str, list[Account]] = defaultdict(list)
        self._titles_in_files: Counter[tuple[str, str | None]] = Counter()
        catalog = holdings.catalog
        for entry in catalog.values():
            last = catalog.get(follow_moves(catalog, entry.id)[-1])
            if not entry.fault and last and not last.fault and not last.moved_to:
                self.learn(last.id, holdings.record(entry.id))
        self._accounts = {source_id: holdings.record(source_id).accounts() for source_id in self._accounts}
        self._came_from: defaultdict[str, list[str]] = defaultdict(list)
        for source_id, accounts in self._accounts.items():
            for name in {account.name for account in accounts}:
                self._came_from[name].append(source_id)

    @property
    def file_names(self) -> set[str]:
        return set(self._came_from)

    def learn(self, source_id: str, record: Record) -> None:
        accounts = self._accounts[source_id] = record.accounts()
        marks: list[tuple[str, Hashable]] = [("key", key) for key in (record.text("bib_key"), *record.texts("aliases"))]
        marks += [("item", zotero_item(record)), ("doi", record.text("doi")), ("pmid", record.text("pmid"))]
        for account in accounts:
            marks += [("key", account.key), ("item", account.item), ("core", core_of(account))]
            marks += [] if account.key else [(kind, (account.name, account.said.get(kind))) for kind in _KEYLESS_BY]
        for mark in marks:
            if mark[1]:
                self._index[mark][source_id] = None

    def claim(self, source_id: str, *accounts: Account | None) -> None:
        self._claimed[source_id] += filter(None, accounts)

    def reserve(self, statements: Sequence[Statement], attached: Sequence[str | None]) -> list[Match | None]:
        """Matches among the sources that were there before, given the hash of each entry's attached file."""
        self._titles_in_files.update((s.account.name, s.account.said.get("title")) for s in statements)
        matches: list[Match | None] = [None] * len(statements)
        for rule in (self._same_entry, self._by_item, self._by_key) if self._accounts else ():
            for place, statement in enumerate(statements):
                if matches[place] is None and (match := rule(statement)):
                    matches[place] = match
                    self.claim(match.id, match.earlier, statement.account)
        waiting = {place: _work(s, attached[place]) for place, s in enumerate(statements) if matches[place] is None}
        for source_id, place in self._documents_described(waiting):
            matches[place] = Match(source_id, "document")
            self.claim(source_id, statements[place].account)
        return matches

    def find(self, statement: Statement) -> Match | None:
        """A match on lesser evidence, or among the sources that this import has made."""
        for rule in (self._by_item, self._by_key, self._by_identifier, self._by_core, self._as_changed):
            if match := rule(statement):
                return match
        return None

    def unclaimed(self, name: str) -> list[str]:
        """The sources that came from a file of this name, and that no entry has matched.

        None, if no entry has matched any: databases give every export the same name.
        """
        came = [source for source in self._came_from[name] if source not in self._claimed]
        return came if len(came) < len(self._came_from[name]) else []

    def _with(self, kind: str, value: Hashable) -> list[str]:
        """The latest, where a great many share it."""
        return list(islice(reversed(self._index.get((kind, value), {})), _MOST_CANDIDATES))[::-1]

    def _free_accounts(self, source_id: str) -> Iterator[Account]:
        claimed = self._claimed.get(source_id, ())
        return (account for account in self._accounts[source_id] if account not in claimed)

    def _match(self, source_id: str, by: Evidence, statement: Statement) -> Match:
        """The earlier account is the entry's own in a file of this name, or else in another export."""
        own, is_repeat = statement.account, source_id in self._claimed
        free = list(self._free_accounts(source_id))
        same = [a for a in free if (a.item == own.item if a.item and own.item else a.key == own.key)]
        rekeyed = [] if is_repeat else [account for account in free if not account.item]
        here = [account for account in same + rekeyed if account.name == own.name]
        elsewhere = (
            same
            if (own.key or own.item) and not any(a.key == own.key for a in self._claimed.get(source_id, ()))
            else []
        )
        return Match(source_id, by, next(iter(here + elsewhere), None), is_repeat)

    def _same_entry(self, statement: Statement) -> Match | None:
        own = statement.account
        for source_id in self._with("key", own.key) or self._with("core", core_of(own)):
            if earlier := next((account for account in self._free_accounts(source_id) if account == own), None):
                return Match(source_id, "same entry", earlier, source_id in self._claimed)
        return None

    def _by_item(self, statement: Statement) -> Match | None:
        found = self._with("item", statement.account.item)
        return self._match(found[0], "Zotero item", statement) if found else None

    def _by_key(self, statement: Statement) -> Match | None:
        found = [source for source in self._with("key", statement.key) if self._is_same_under_key(source, statement)]
        said = statement.account.said.items()
        found.sort(key=lambda source: -max((len(said & a.said.items()) for a in self._accounts[source]), default=0))
        return self._match(found[0], "key", statement) if found else None

    def _is_same_under_key(self, source_id: str, statement: Statement) -> bool:
        record, own = self._holdings.record(source_id), statement.account
        earlier = [account for account in self._free_accounts(source_id) if account.key == own.key]
        # After a merge the record may say otherwise, and the entry is still what it was.
        if any(
            _says_alike(a, own, "title") and (a.name == own.name or _says_alike(a, own, "authors")) for a in earlier
        ):
            return True
        if any(account.name == own.name for account in self._claimed.get(source_id, ())):
            return is_repeated_entry(record, statement)
        # If another entry has the old title, the keys have been dealt out afresh.
        has_moved = any(self._titles_in_files[own.name, account.said.get("title")] for account in earlier)
        if has_moved and not has_title(record, statement):
            return False
        is_own_file = any(account.name == own.name for account in earlier)
        return is_later_version(record, statement, is_own_file=is_own_file) or any(is_retitled(a, own) for a in earlier)

    def _by_identifier(self, statement: Statement) -> Match | None:
        for kind, by in _IDENTIFIERS.items():
            for source_id in self._with(kind, statement.fields.get(kind)):
                if is_same_by_identifier(self._holdings.record(source_id), statement):
                    return self._match(source_id, by, statement)
        return None

    def _by_core(self, statement: Statement) -> Match | None:
        """Entries under different keys are left for `duplicates`, unless it is the key that has changed."""
        own = statement.account
        core = core_of(own)
        for source_id in self._with("core", core) if statement.title else ():
            twins = [account for account in self._accounts[source_id] if core_of(account) == core]
            is_rekeyed = any(a.name == own.name and not a.item for a in self._free_accounts(source_id) if a in twins)
            # A key that another work has is of no more use than none, as when a spreadsheet's rows are renumbered.
            holders = self._with("key", own.key)
            has_key = own.key is not None and (not holders or source_id in holders)
            is_unnamed = any(not (a.key and has_key) and not (a.item and own.item) for a in twins)
            is_telling = "authors" in own.said or any(account.said == own.said for account in twins)
            if is_rekeyed or (is_telling and (is_unnamed or self._holdings.record(source_id).text("removed"))):
                return self._match(source_id, "fields", statement)
        return None

    def _as_changed(self, statement: Statement) -> Match | None:
        """An entry with no key, which this file had before in a slightly different form."""
        own = statement.account
        for kind in () if own.key or own.item else _KEYLESS_BY:
            for source_id in self._with(kind, (own.name, own.said[kind])) if kind in own.said else ():
                record = self._holdings.record(source_id)
                is_free = any(a.name == own.name and not a.key for a in self._free_accounts(source_id))
                changes = differences(record, statement, ("authors", *TELLING))
                if is_free and has_agreeing_title(record, statement) and changes < 2:
                    return self._match(source_id, "fields", statement)
        return None

    def _documents_described(self, waiting: dict[int, WorkFacts]) -> Iterator[tuple[str, int]]:
        """Sources that no bibliography has described yet, each with the entry that does."""
        sources = [source for source, held in self._accounts.items() if not held and source not in self._claimed]
        shelf = Shelf(waiting.items() if sources else ())
        for source_id in sources:
            pair = shelf.pair(Paper(self._holdings.record(source_id), partial(self._text, source_id)))
            if pair and (len(pair.works) == 1 or pair.by == "DOI"):
                shelf.take(pair.works[0])
                yield source_id, pair.works[0]

    def _text(self, source_id: str) -> str:
        return self._holdings.text_on_disk(self._holdings.catalog[source_id]) or ""


def known_sources(corpus: Corpus, name: str, entries: Sequence[BibEntry]) -> list[str | None]:
    """The living source that each entry describes, where there is one. `name` is the bibliography's."""
    holdings = Holdings(corpus)
    matcher, statements = Matcher(holdings), [Statement(name, entry) for entry in entries]
    reserved = matcher.reserve(statements, [None] * len(entries))
    matches = [match or matcher.find(statement) for match, statement in zip(reserved, statements, strict=True)]
    return [match.id if match and not holdings.catalog[match.id].is_tombstone else None for match in matches]


def _says_alike(one: Account, other: Account, key: str) -> bool:
    return one.said.get(key) == other.said.get(key)


def _work(statement: Statement, attached_sha256: str | None) -> WorkFacts:
    get = statement.fields.get
    people = get("authors") or get("editors") or []
    facts = (get("year"), get("doi"), get("arxiv"), get("attachments", []))
    return WorkFacts(statement.key, statement.title, people, *facts, partial(Record, statement.fields), attached_sha256)
