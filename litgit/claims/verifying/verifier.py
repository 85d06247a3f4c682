"""Judging the quotations of a file against the texts of one snapshot."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, cast

from litgit.claims.hits import unescape
from litgit.claims.locations import Cited
from litgit.claims.matching.fragments import count_words
from litgit.claims.matching.quoted_text import LineRange, QuoteCheck, QuotedText, format_lines
from litgit.claims.verifying.loose import LooseQuotes, loose_hash, passes_old_rule
from litgit.claims.verifying.quotations import WORDS_OF_A_QUOTATION, Quotation, read_quotations
from litgit.claims.verifying.quoted_files import has_quotes, holds_quotes, may_quote
from litgit.corpus.accepted import load_loose_quotes
from litgit.corpus.catalog import Catalog, follow_moves, ids_by_name, living
from litgit.corpus.coverage import decode_text, text_state, unseen_records
from litgit.corpus.layout import source_of
from litgit.corpus.references import exact_text
from litgit.corpus.snapshot import Snapshot, WorkTree
from litgit.corpus.sources import fate_of, names_of
from litgit.text.decoding import DecodingError
from litgit.text.identifiers import bare_doi
from litgit.text.wording import shorten, some_of

# Why a quote is `unchecked`: for the way it is written, for its source, for a text on another machine, for itself, or
# because nothing says whose words it is.
Obstacle = Literal["unreadable", "source", "local", "unchecked", "unlocated"]

_BETWEEN_QUOTES = re.compile(r"""["”»][.,;]?\s*(?:(?:[/;,&+…]|\.\.\.|and|but|then)\s*)?["“„«]""")
_DECORATION = re.compile(r"\]\([^()]*\)|\\cite\w*|[`*\[\]{}@]")
_NAMES = (re.compile(r"\w+(?:-\w+)*"), re.compile(r"\w[\w./:+-]*\w"))
_AUTHOR_AND_YEAR = re.compile(r"\b([^\W\d_]{2,40})(?:['’]s| et al\.?| (?:and|&) \w+)?,? \(?(\d{4})")
_BEST_FIRST = ("verified", "moved", "near", "unchecked", "missing")
_TEXTS_KEPT = 8


@dataclass(frozen=True)
class Judgement:
    path: str
    quotation: Quotation
    check: QuoteCheck
    source: str | None = None
    obstacle: Obstacle | None = None
    places: tuple[LineRange, ...] = ()  # of each quote in the cell
    is_loose: bool = False  # it is not verified, but moved in under lit-tools' rule, and is only warned of

    @property
    def place(self) -> str:
        return f"{self.path}:{self.quotation.line}"

    @property
    def explanation(self) -> str:
        return f"it passed only lit-tools' looser rule: {self._fault}" if self.is_loose else self._fault

    @property
    def _fault(self) -> str:
        check, words = self.check, f"“{shorten(' '.join(self.quotation.words.split()), 50)}”"
        if check.status == "near" and check.lines:
            return f"{check.reason}. {self.source}:{format_lines(check.lines)} against the quote: {check.difference}"
        whose = f" in {self.source}" if self.source and not self.obstacle else ""
        return f"{words}{whose}: {check.reason}" if self.quotation.words else str(check.reason)


class _UncheckedError(Exception):
    def __init__(self, obstacle: Obstacle, reason: str) -> None:
        super().__init__(reason)
        self.obstacle: Obstacle = obstacle


def quotations_in(path: str, content: bytes) -> list[Quotation]:
    """Their offsets are those of `exact_text`."""
    own = (source_of(path) or "") if path.endswith(("/card.md", "/route.md")) else ""
    if may_quote(path) and not holds_quotes(path):
        found = read_quotations(exact_text(content)[0], own) if has_quotes(path, content) else []
        return [one for one in found if one.cited and count_words(one.words) >= WORDS_OF_A_QUOTATION]
    return read_quotations(exact_text(content)[0], own)


class Verifier:
    """`texts` stand in for those of the snapshot, and so does `loose` for its list of such quotes."""

    def __init__(
        self,
        snapshot: Snapshot,
        catalog: Catalog,
        texts: Mapping[str, bytes] | None = None,
        loose: LooseQuotes | None = None,
    ) -> None:
        self._given_loose = loose
        self._snapshot, self._catalog, self._texts = snapshot, catalog, texts or {}
        self._text = lru_cache(maxsize=_TEXTS_KEPT)(self._load)
        self.candidates = lru_cache(maxsize=None)(self._candidates)

    def judge_all(self, quotations: Iterable[tuple[str, Quotation]]) -> list[Judgement]:
        """In the order given, but worked through source by source, so that each text is read once."""
        numbered = sorted(enumerate(quotations), key=lambda item: sorted(self.sources_of(item[1][1])))
        judgements = {at: self.judge(path, quotation) for at, (path, quotation) in numbered}
        return [judgements[at] for at in sorted(judgements)]

    def sources_of(self, quotation: Quotation) -> set[str]:
        """Every source that it may be citing."""
        names = {self._name(cited, quotation) for cited in quotation.cited} or {quotation.source}
        return {source for name in names if name for source in self.candidates(name)}

    def judge(self, path: str, quotation: Quotation) -> Judgement:
        judgement = self._judge_strictly(path, quotation)
        if judgement.check.status == "verified" or not self._loose.hashes:
            return judgement
        is_listed = loose_hash(path, quotation.words, judgement.obstacle) in self._loose.hashes
        return replace(judgement, is_loose=is_listed and self.passes_old_rule(quotation))

    def passes_old_rule(self, quotation: Quotation) -> bool:
        """lit-tools looked at nothing in a row but its location and its quote."""
        try:
            sources = [(self._resolve(self._name(cited, quotation)), cited.lines) for cited in quotation.cited]
            places = [(self._read(source), [lines]) for source, lines in sources]
        except _UncheckedError:
            return False
        return passes_old_rule(quotation.words, places, self._loose.substitutions)

    @cached_property
    def _loose(self) -> LooseQuotes:
        if self._given_loose is not None:
            return self._given_loose
        hashes = load_loose_quotes(self._snapshot)
        return LooseQuotes(hashes, self._snapshot.corpus.settings.substitutions if hashes else {})

    def _judge_strictly(self, path: str, quotation: Quotation) -> Judgement:
        try:
            ranges = self._ranges(quotation)
            found = [self._best(quotation.words, ranges)]
            parts = _BETWEEN_QUOTES.split(quotation.words)
            if found[0][1].status != "verified" and len(parts) > 1 and quotation.is_hit:
                found = min(found, [self._best(part, ranges) for part in parts], key=_worst_rank)
        except _UncheckedError as error:
            return Judgement(path, quotation, QuoteCheck("unchecked", str(error)), obstacle=error.obstacle)
        source, check = max(found, key=lambda pair: _worst_rank([pair]))
        warnings = [warning for _, part in found for warning in part.warnings] + [
            f"the rationale quotes “{shorten(aside, 50)}”, which is not in {source}"
            for aside in quotation.asides
            if self._text(source).check(aside).status != "verified"
        ]
        places = tuple(part.lines for _, part in found if part.lines) if len(ranges) == 1 else ()
        obstacle: Obstacle | None = "unchecked" if check.status == "unchecked" else None
        flagged = next((part for _, part in found if part.injection), check)
        check = replace(check, warnings=warnings, injection=flagged.injection, injection_hash=flagged.injection_hash)
        if (entry := self._catalog.get(source)) and entry.retracted:
            check = replace(check, retracted=entry.retracted)
        return Judgement(path, quotation, check, source, obstacle, places)

    def _best(self, words: str, ranges: dict[str, list[LineRange]]) -> tuple[str, QuoteCheck]:
        checks = [(source, self._text(source).check(words, lines)) for source, lines in ranges.items()]
        return min(checks, key=lambda pair: _worst_rank([pair]))

    def _ranges(self, quotation: Quotation) -> dict[str, list[LineRange]]:
        if quotation.fault:
            raise _UncheckedError("unreadable", quotation.fault)
        ranges: dict[str, list[LineRange]] = {}
        for cited in quotation.cited:
            if (name := self._name(cited, quotation)) or not cited.doubt:
                ranges.setdefault(self._resolve(name), []).append(cited.lines)
        if not ranges:
            raise self._without_location(quotation)
        if quotation.is_hit and quotation.source:
            whole = quotation.source
            names = [whole] if self.candidates(whole) else filter(str.strip, re.split("[,;]", whole))
            ascribed = [self.candidates(name) or [self._resolve(name)] for name in names]
            strangers = [source for source in ranges if not any(source in meant for meant in ascribed)]
            if strangers or not all(ranges.keys() & set(meant) for meant in ascribed):
                raise _UncheckedError(
                    "unreadable", f"the row names {whole}, but its location is in {some_of([*ranges])}"
                )
        return ranges

    def _name(self, cited: Cited, quotation: Quotation) -> str:
        if cited.doubt and cited.name.casefold() not in self._mentions:
            return quotation.source if cited.doubt == "name" else ""
        return cited.name or quotation.source

    def _without_location(self, quotation: Quotation) -> _UncheckedError:
        prose = unescape(quotation.beside).casefold()
        names = [name for pattern in _NAMES for name in pattern.findall(prose) if name in self._full_names]
        names += [name for pair in _AUTHOR_AND_YEAR.findall(prose) if (name := "_".join(pair)) in self._mentions]
        if names:
            return _UncheckedError("unreadable", f"it stands beside {names[0]}, with no location such as id:L12-L14")
        return _UncheckedError("unlocated", "it has no location such as id:L12-L14")

    @cached_property
    def _full_names(self) -> set[str]:
        dois = (entry.doi for entry in living(self._catalog) if entry.doi)
        return {name.casefold() for name in (*self._ids, *dois)}

    @cached_property
    def _mentions(self) -> set[str]:
        """Also the starts of ids: an author, with or without the year."""
        return self._full_names | {"_".join(id_.split("_")[:parts]) for id_ in self._catalog for parts in (1, 2)}

    @cached_property
    def _ids(self) -> dict[str, str]:
        return ids_by_name(self._catalog)

    def _candidates(self, written: str) -> list[str]:
        """By id, key, alias or DOI; else by the start of a name, or any part of an id, or of an alias."""
        name = written if written in self._ids else _DECORATION.sub("", written).strip()
        if name in self._ids:
            return [self._ids[name]]
        lowered, doi = name.casefold(), bare_doi(name)
        found = (
            [id_ for known, id_ in self._ids.items() if known.casefold() == lowered]
            or [entry.id for entry in living(self._catalog) if entry.doi and entry.doi == doi]
            or [e.id for e in living(self._catalog) if any(n.casefold().startswith(lowered) for n in names_of(e))]
            or [entry.id for entry in living(self._catalog) if lowered in entry.id]
            or [e.id for e in living(self._catalog) if any(lowered in alias.casefold() for alias in e.aliases or ())]
        )
        return sorted({follow_moves(self._catalog, id_)[-1] for id_ in found}) if name else []

    def _resolve(self, name: str) -> str:
        found = self.candidates(name)
        if not name:
            raise _UncheckedError("unreadable", "its location names no source")
        if not found and (unseen := unseen_records(self._catalog.values())):
            raise _UncheckedError("local", f"{shorten(name, 80)!r} may be a source, but {unseen}")
        if len(found) != 1:
            known = f"could be any of {some_of(found)}" if found else "is no source's id, key or DOI"
            if not found and (broken := [entry.id for entry in self._catalog.values() if entry.fault]):
                known += f", unless of {some_of(broken)}, whose record cannot be read"
            raise _UncheckedError("source", f"{shorten(name, 80)!r} {known}")
        return found[0]

    def _load(self, source: str) -> QuotedText:
        return QuotedText(self._read(source))

    def _read(self, source: str) -> str:
        if source in self._texts:
            return decode_text(self._texts[source])
        entry = self._catalog.get(source)
        if entry is None or entry.is_tombstone:
            raise _UncheckedError("source", f"{source} {fate_of(self._catalog, entry) if entry else 'is no source'}")
        if entry.fault:
            raise _UncheckedError("source", f"{source} cannot be used: {entry.fault}")
        # No commit holds a local text.
        holder = WorkTree(self._snapshot.corpus) if entry.fulltext == "local" else self._snapshot
        try:
            state = text_state(cast("WorkTree", holder), entry)
            if not state.path:
                obstacle: Obstacle = "local" if state.is_elsewhere else "source"
                raise _UncheckedError(obstacle, f"{source} has no text to check it against ({state.reason})")
            return decode_text(holder.read(state.path))
        except (OSError, DecodingError) as error:
            raise _UncheckedError("source", f"the text of {source} cannot be read: {error}") from None


def _worst_rank(found: list[tuple[str, QuoteCheck]]) -> int:
    return max(_BEST_FIRST.index(check.status) for _, check in found)
