"""Choosing sources by what their records say, and putting them in order."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from litgit.corpus.criteria import ORDERS
from litgit.corpus.criteria import Years as Years
from litgit.corpus.record import Record, people_of
from litgit.errors import LitgitError
from litgit.text.folding import fold
from litgit.text.names import family_name
from litgit.text.wording import counted

_Item = TypeVar("_Item")
_BETWEEN_WORDS = re.compile(r"[\s,.{}'’‐-]+")


@dataclass(frozen=True)
class Selection:
    """A source must have every author and tag named, and one of the years, types, traditions and qualities."""

    authors: Sequence[str] = ()
    years: Sequence[Years] = ()
    tags: Sequence[str] = ()
    types: Sequence[str] = ()
    traditions: Sequence[str] = ()
    qualities: Sequence[str] = ()
    has_text: bool | None = None  # False keeps the stubs
    ids: frozenset[str] | None = None  # only these sources

    def __post_init__(self) -> None:
        # A string is a sequence of strings to a type checker, and would be taken letter by letter.
        for name in ("authors", "tags", "types", "traditions", "qualities"):
            if isinstance(given := getattr(self, name), str):
                object.__setattr__(self, name, (given,))

    def __bool__(self) -> bool:
        """Whether it can leave anything out."""
        listed = (self.authors, self.years, self.tags, self.types, self.traditions, self.qualities)
        return any(listed) or self.has_text is not None or self.ids is not None

    def accepts(self, fields: Mapping[str, Any]) -> bool:
        """`fields` are a record's, or a bibliography entry's."""
        return all(verdict for _, verdict in self._verdicts(Record(fields)))

    def cannot_judge(self, fields: Mapping[str, Any]) -> str | None:
        """What the record does not say, if only that keeps it from being accepted."""
        verdicts = list(self._verdicts(Record(fields)))
        if any(verdict is False for _, verdict in verdicts):
            return None
        return next((subject for subject, verdict in verdicts if verdict is None), None)

    def _verdicts(self, record: Record) -> Iterator[tuple[str, bool | None]]:
        """What each filter looks at, and whether the record passes. None if it does not say."""
        fulltext = record.text("fulltext") or "no"
        if self.ids is not None:
            yield "id", record.text("id") in self.ids
        if self.has_text is not None:
            yield "text", fulltext in (("yes", "local") if self.has_text else ("no",))
        if self.years:
            year = record.number("year")
            yield "year", None if year is None else any(years.holds(year) for years in self.years)
        if self.types:
            yield "type", _is_among(self.types, record.text("doc_type"), record.text("entry_type"))
        if self.traditions:
            yield "tradition", _is_among(self.traditions, record.text("tradition"))
        if self.qualities:
            verdict = _is_among(self.qualities, record.text("quality", "status"))
            yield "quality", bool(verdict) if fulltext == "no" else verdict
        if self.tags:
            yield "tags", set(map(_label, self.tags)) <= _tags(record)
        if self.authors:
            yield "full list of authors", _is_by(record, self.authors)


def describe_unjudged(unjudged: Mapping[str, int]) -> list[str]:
    return [
        f"left out {counted(count, 'source')} with no {subject}, which the filter could not judge"
        for subject, count in unjudged.items()
    ]


_SORT_KEYS: dict[str, Callable[[Record], Any]] = {
    "id": lambda record: record.text("id"),
    "key": lambda record: (key := record.text("bib_key")) and (key.casefold(), key),
    "year": lambda record: None if (year := record.number("year")) is None else (year, record.text("date") or ""),
    "author": lambda record: [(fold(family_name(name)), fold(name)) for name in people_of(record)] or None,
    "title": lambda record: [fold(word) for word in (record.text("title") or "").split()] or None,
    "type": lambda record: record.text("doc_type"),
    "tradition": lambda record: (tradition := record.text("tradition")) and _label(tradition),
    "tokens": lambda record: record.number("token_count"),
}


def in_order(items: Sequence[_Item], record_of: Callable[[_Item], Record], order: str, reverse: bool) -> list[_Item]:
    """Those whose records do not say come last, in either direction. Equals keep their order."""
    if order not in _SORT_KEYS:
        raise LitgitError(f"sources cannot be sorted by {order!r}, only by {', '.join(ORDERS)}")
    keyed = [(_SORT_KEYS[order](record_of(item)), item) for item in items]
    known = sorted((pair for pair in keyed if pair[0] is not None), key=lambda pair: pair[0], reverse=reverse)
    return [item for _, item in known] + [item for key, item in keyed if key is None]


def _label(text: str) -> str:
    # Not folded: `C++` is not `C`.
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _is_among(wanted: Sequence[str], *values: str | None) -> bool | None:
    stated = {_label(value) for value in values if value}
    return not stated.isdisjoint(map(_label, wanted)) if stated else None


def _tags(record: Record) -> set[str]:
    """What is filed under `Thesis/Methods` is also under `Thesis`."""
    filed = [_label(tag) for tag in record.texts("project_tags")]
    above = (tag[:place].rstrip() for tag in filed for place, character in enumerate(tag) if character == "/")
    return {*map(_label, record.texts("keywords")), *filed, *above}


def _is_by(record: Record, wanted: Sequence[str]) -> bool | None:
    people = people_of(record)
    if all(any(_is_called(person, name) for person in people) for name in wanted):
        return True
    return False if people and not record.fields.get("more_authors") else None


def _is_called(person: str, name: str) -> bool:
    """Whether each word of the name starts a word of the person's: `Li` is in Lim, but not in Collins."""
    folded, wanted = fold(person), list(filter(None, map(fold, _BETWEEN_WORDS.split(name))))
    if not wanted or not all(word in folded for word in wanted):
        return False
    words = list(map(fold, _BETWEEN_WORDS.split(person)))
    return all(any("".join(words[at:]).startswith(word) for at in range(len(words))) for word in wanted)
