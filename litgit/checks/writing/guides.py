"""Whether a route or a card is about the source, and the text, that it lies beside."""

import hashlib
from collections.abc import Iterator, Mapping

from litgit.checks.files.front_matter import Fields, fields_of
from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.corpus.layout import source_of, text_path
from litgit.knowledge.guides import split_front_matter
from litgit.text.wording import shorten


def check_guides(scope: Scope, texts: Mapping[str, str]) -> Iterator[Problem]:
    """Of a guide outside the scope, only an id that the change bears on."""
    for path, text in texts.items():
        source, fields = source_of(path) or "", fields_of(split_front_matter(text))
        if not scope.is_living(source):  # reported already, as a file with no record or beside a tombstone
            continue
        line, name = fields.get("id", (1, source))
        if name not in ("", source) and (scope.covers(path) or name.casefold() in scope.affected_names):
            yield from _id(scope, path, line, name, scope.ids.get(name))
        if path.endswith("/card.md") and scope.covers(path):
            yield from _drift(scope, path, source, fields)


def _id(scope: Scope, path: str, line: int, name: str, owner: str | None) -> Iterator[Problem]:
    source, is_taken = source_of(path), scope.is_living(owner)
    if owner != source and (owner or scope.knows_every_name):
        whose = "another source's" if is_taken else "no source's"
        message = f"the id {shorten(name, 80)!r} is {whose}. Make it {source}, or move the file to its own folder."
        yield Problem(path, line, "dangling-id" if is_taken else "dangling-source", message)


def _drift(scope: Scope, path: str, source: str, fields: Fields) -> Iterator[Problem]:
    line, written = fields.get("text_sha256", (1, ""))
    if written and (present := _text_hash(scope, source)) and written.lower() != present:
        message = (
            "the text has changed since this card was written, so its lines may have moved. "
            f"Run `litgit verify --fix` on it, look over locations with no quote, and set text_sha256 to {present}."
        )
        yield Problem(path, line, "drift-card", message)


def _text_hash(scope: Scope, source: str) -> str | None:
    if scope.catalog[source].fulltext == "local":
        return scope.catalog[source].text_sha256
    contents = scope.snapshot.read_each([path for path in [text_path(source)] if scope.snapshot.stamp(path)])
    return next((hashlib.sha256(got).hexdigest() for got in list(contents) if isinstance(got, bytes)), None)
