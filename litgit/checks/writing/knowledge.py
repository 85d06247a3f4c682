"""Checks of what a corpus knows of its field. The hook runs these, so each loads only if its files are in play."""

from collections.abc import Iterator

from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.checks.writing.dependents import dependents, names_sources
from litgit.corpus.catalog import follow_moves
from litgit.corpus.jsonfile import line_of
from litgit.corpus.layout import GLOSSARY, RECORD_NAME, SOURCES, WRITING_NAMES, name_in_source, source_of
from litgit.corpus.record import record_or_none
from litgit.corpus.settings import Settings
from litgit.corpus.snapshot import Snapshot
from litgit.knowledge.files import label, readable
from litgit.text.markers import CONFLICT_MARKER
from litgit.text.wording import shorten, some_of


def check(scope: Scope) -> Iterator[Problem]:
    snapshot, settings = scope.snapshot, scope.settings
    yield from _stranded_writing(scope)
    if settings.traditions:
        records = [path for path in scope.paths if name_in_source(path) == RECORD_NAME and snapshot.stamp(path)]
        yield from _traditions(snapshot, records, settings)
    texts = dict(readable(snapshot, [*filter(names_sources, scope.paths), *scope.once(dependents)]))
    if not texts:
        return
    from litgit.checks.writing.guides import check_guides
    from litgit.checks.writing.references import check_references

    # An unresolved conflict is reported as that, and not as the broken table that it makes.
    if GLOSSARY in texts and scope.covers(GLOSSARY) and not CONFLICT_MARKER.search(texts[GLOSSARY]):
        yield from _glossary(texts[GLOSSARY], settings)
    yield from check_guides(scope, {p: t for p, t in texts.items() if name_in_source(p) in ("route.md", "card.md")})
    yield from check_references(scope, texts)


def _stranded_writing(scope: Scope) -> Iterator[Problem]:
    """git merges cleanly where one branch wrote about a source that the other renamed, merged or removed."""
    for path in (path for path in scope.paths if path.endswith(WRITING_NAMES)):
        entry, name = scope.related.get(source_of(path) or ""), name_in_source(path)
        if not (entry and entry.is_tombstone and name in WRITING_NAMES):
            continue
        heir = scope.related.get(follow_moves(scope.related, entry.id)[-1])
        if heir is None or heir.is_tombstone:
            fate, remedy = "was removed", "Move what you still need to findings/ or another source, and delete it."
        else:
            fate, home = f"is now {heir.id}", f"{SOURCES}/{heir.id}/{name}"
            remedy = f"Add its text to {home}, and delete it." if scope.snapshot.stamp(home) else f"Move it to {home}."
        yield Problem(path, 1, "dangling-notes", f"this source {fate}, so nothing reads this file. {remedy}")


def _glossary(text: str, settings: Settings) -> Iterator[Problem]:
    from litgit.knowledge.glossary import parse_glossary

    glossary = parse_glossary(text, list(settings.traditions))
    yield from (Problem(GLOSSARY, *fault) for fault in glossary.faults)
    for name, line in glossary.traditions.items():
        if settings.traditions and name not in settings.traditions:
            yield Problem(GLOSSARY, line, "dangling-tradition", f"the column {_undeclared(name, settings)}")


def _traditions(snapshot: Snapshot, records: list[str], settings: Settings) -> Iterator[Problem]:
    known = {*map(label, settings.traditions), label(settings.default_tradition or ""), "unclassified"}
    for path, content in zip(records, snapshot.read_each(records), strict=True):
        if isinstance(content, OSError) or b"tradition" not in content:
            continue
        record = record_or_none(content, settings.limits.nesting)
        if record and (name := record.text("tradition")) and label(name) not in known:
            stale = f"litgit's guess {shorten(name, 60)!r} is out of date. `litgit claim prepare` revises it."
            message = _undeclared(name, settings) if record.is_edited("tradition") else stale
            yield Problem(path, line_of(content, ("tradition",)), "dangling-tradition", message)


def _undeclared(name: str, settings: Settings) -> str:
    declared = some_of(list(settings.traditions), 8)
    return f"{shorten(name, 60)!r} is none of the traditions in litgit.json ({declared}). Correct it, or declare it."
