"""Checks of what a corpus knows of its field. The hook runs these, so each loads only if its files are in play."""

from collections.abc import Collection, Iterator

from litgit.checks.problem import Problem
from litgit.corpus.catalog import load_catalog
from litgit.corpus.jsonfile import JsonError, line_of
from litgit.corpus.layout import RECORD_NAME, SETTINGS_FILE, record_path, source_of
from litgit.corpus.record import Record
from litgit.corpus.settings import Settings, parse_settings
from litgit.corpus.snapshot import Snapshot
from litgit.corpus.templates import GLOSSARY, TRAPS
from litgit.errors import LitgitError
from litgit.knowledge.files import label, readable
from litgit.text.markers import CONFLICT_MARKER
from litgit.text.wording import shorten, some_of


def check_knowledge(snapshot: Snapshot, paths: list[str], sources: Collection[str] | None) -> Iterator[Problem]:
    """`paths` are the files to check, and `sources` those that a change touches; None if it is not a change."""
    try:
        settings = parse_settings(snapshot.read(SETTINGS_FILE), SETTINGS_FILE)
    except LitgitError:  # reported by the settings' own check
        settings = Settings()
    for _, text in readable(snapshot, [GLOSSARY] if GLOSSARY in paths else []):
        # An unresolved conflict is reported as that, and not as the broken table that it makes.
        yield from () if CONFLICT_MARKER.search(text) else _glossary(text, settings)
    if settings.traditions:
        yield from _traditions(snapshot, _in_sources(snapshot, paths, RECORD_NAME), settings)
    guides = _in_sources(snapshot, paths, "route.md", "card.md")
    gone = set() if sources is None or TRAPS in paths else _gone(snapshot, sources)
    if guides or gone or TRAPS in paths:
        from litgit.checks.guides import GuideChecks

        checks = GuideChecks(snapshot, load_catalog(snapshot, settings.limits.nesting))
        yield from checks.of_guides(dict(readable(snapshot, guides)))
        for _, text in readable(snapshot, [TRAPS] if gone or TRAPS in paths else []):
            yield from checks.of_traps(text, gone or None)


def _in_sources(snapshot: Snapshot, paths: list[str], *names: str) -> list[str]:
    named = (path for path in paths if path.endswith(names) and source_of(path) and path.split("/", 2)[-1] in names)
    return [path for path in named if snapshot.stamp(path)]


def _gone(snapshot: Snapshot, sources: Collection[str]) -> set[str]:
    """Those whose records were deleted. `remove` itself refuses a source that a trap names."""
    return {source for source in sources if not snapshot.stamp(record_path(source))}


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
        try:
            record = Record.parse(content, settings.limits.nesting)
        except JsonError:
            continue
        if (name := record.text("tradition")) and label(name) not in known:
            stale = f"litgit's guess {shorten(name, 60)!r} is out of date. `litgit claim prepare` revises it."
            message = _undeclared(name, settings) if record.is_edited("tradition") else stale
            yield Problem(path, line_of(content, ("tradition",)), "dangling-tradition", message)


def _undeclared(name: str, settings: Settings) -> str:
    declared = some_of(list(settings.traditions), 8)
    return f"{shorten(name, 60)!r} is none of the traditions in litgit.json ({declared}). Correct it, or declare it."
