"""Checks of routes, cards and traps: what people write about particular sources."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cache

from litgit.checks.problem import Problem
from litgit.corpus.catalog import Catalog, ids_by_name
from litgit.corpus.layout import source_of, text_path
from litgit.corpus.snapshot import Snapshot
from litgit.corpus.templates import MOST_ROUTE_TOKENS, TRAPS
from litgit.knowledge.files import readable, without_comments
from litgit.knowledge.guides import Parts, parse_guide, split_front_matter
from litgit.knowledge.naming import apparent_names, references_in
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted, shorten

_FIELD = re.compile(r"""["']?([\w-]+)["']? *:[ \t]*(?:"(.*)"|'(.*)'|([^#]*))""")
_PLAIN_FIELDS = re.compile(r"(?:[\w-]+: \w[\w.-]*\n)*+")

_Fields = dict[str, tuple[int, str]]


class GuideChecks:
    def __init__(self, snapshot: Snapshot, catalog: Catalog) -> None:
        self._snapshot, self._catalog, self._ids = snapshot, catalog, ids_by_name(catalog)

    def of_traps(self, text: str, only: set[str] | None) -> Iterator[Problem]:
        """With `only`, just the names that have to do with these sources."""
        return self._missing_sources(TRAPS, without_comments(text), only)

    def of_guides(self, texts: Mapping[str, str]) -> Iterator[Problem]:
        cards = {}
        for path, text in texts.items():
            source, parts = source_of(path) or "", split_front_matter(text)
            if not self._is_living(source):  # reported already, as a file with no record or beside a tombstone
                continue
            fields, body = _fields(parts), without_comments(parts.body)
            yield from _front_matter(path, parts)
            yield from self._id(path, source, fields)
            yield from self._missing_sources(path, body, None)
            if path.endswith("/card.md"):
                cards[path] = body
                yield from self._drift(path, source, fields)
            elif estimate_tokens(text) > MOST_ROUTE_TOKENS:
                yield from _length(path, text)
        yield from self._locations(cards) if cards else ()

    def _is_living(self, source: str | None) -> bool:
        return source in self._catalog and not self._catalog[source].is_tombstone

    def _id(self, path: str, source: str, fields: _Fields) -> Iterator[Problem]:
        line, name = fields.get("id", (1, source))
        owner = self._ids.get(name)
        if name and owner != source:
            is_taken = self._is_living(owner)
            whose = "another source's" if is_taken else "no source's"
            message = f"the id {shorten(name, 80)!r} is {whose}. Make it {source}, or move the file to its own folder."
            yield Problem(path, line, "dangling-id" if is_taken else "dangling-source", message)

    def _missing_sources(self, path: str, markdown: str, only: set[str] | None) -> Iterator[Problem]:
        for line, name in apparent_names(markdown):
            owner = self._ids.get(name)
            if not self._is_living(owner) and (only is None or (owner or name) in only):
                fate = "was removed" if owner else "is no source's id, key or alias"
                message = f"{name} {fate}, so this leads no reader to it. Correct the name, or take it out."
                yield Problem(path, line, "dangling-source", message)

    def _drift(self, path: str, source: str, fields: _Fields) -> Iterator[Problem]:
        line, written = fields.get("text_sha256", (1, ""))
        if written and (present := self._text_hash(source)) and written.lower() != present:
            message = (
                "the text has changed since this card was written, so its lines may have moved. "
                f"Run `litgit verify --fix` on it, look over locations with no quote, and set text_sha256 to {present}."
            )
            yield Problem(path, line, "drift-card", message)

    def _text_hash(self, source: str) -> str | None:
        if self._catalog[source].fulltext == "local":
            return self._catalog[source].text_sha256
        contents = self._snapshot.read_each([path for path in [text_path(source)] if self._snapshot.stamp(path)])
        return next((hashlib.sha256(got).hexdigest() for got in list(contents) if isinstance(got, bytes)), None)

    def _locations(self, cards: Mapping[str, str]) -> Iterator[Problem]:
        @cache
        def length(source: str) -> int | None:
            text = dict(readable(self._snapshot, [text_path(source)])).get(text_path(source))
            return None if text is None else text.removesuffix("\n").count("\n") + 1

        for reference in references_in(self._snapshot.corpus, self._catalog, cards):
            for first, last, *_ in reference.lines:
                count = length(reference.source)
                if count is not None and not 1 <= first <= last <= count:
                    place = f"L{first}" if first == last else f"L{first}-L{last}"
                    message = f"{place} is not in {reference.source}, which has {counted(count, 'line')}. Correct it."
                    yield Problem(reference.path, reference.line, "dangling-location", message)


def _length(path: str, text: str) -> Iterator[Problem]:
    if (tokens := estimate_tokens(parse_guide("route", path, text).text)) > MOST_ROUTE_TOKENS:
        message = f"this route has {tokens:,} tokens. Keep it to {MOST_ROUTE_TOKENS}, and put the rest on the card."
        yield Problem(path, 1, "budget-route", message)


def _fields(parts: Parts) -> _Fields:
    """Read a line at a time, so that a slip elsewhere in the front matter does not switch these checks off."""
    lines = enumerate((parts.front or "").split("\n"), parts.front_line)
    matches = ((number, _FIELD.match(line)) for number, line in lines)
    return {found[1]: (number, found[found.lastindex or 0].strip()) for number, found in matches if found}


def _front_matter(path: str, parts: Parts) -> Iterator[Problem]:
    if parts.is_unclosed:
        yield Problem(path, 1, "schema-front-matter", "the front matter never ends. Close it with a line of `---`.")
    elif parts.front and not _PLAIN_FIELDS.fullmatch(parts.front):
        import yaml

        try:
            yaml.load(parts.front, yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError) as error:
            mark, why = getattr(error, "problem_mark", None), getattr(error, "problem", None) or "it cannot be read"
            message = f"the front matter is not YAML: {why}. Write `key: value` lines, with quotes around any colon."
            yield Problem(path, parts.front_line + (mark.line if mark else 0), "schema-front-matter", message)
