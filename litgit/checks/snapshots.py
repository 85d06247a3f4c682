"""Running every check over a snapshot, or over the part of it that some paths can affect."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from litgit.checks.files import check_settings, check_topic_terms, read_json, read_text, unreadable
from litgit.checks.knowledge import check_knowledge
from litgit.checks.problem import Problem
from litgit.checks.quotes import check_quotes
from litgit.checks.relations import check_relations
from litgit.checks.rules import Rules, rules_of
from litgit.checks.sources import check_source
from litgit.corpus.catalog import Catalog, follow_moves, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import DEFAULT_NESTING, line_of
from litgit.corpus.layout import OWN_FILES, SETTINGS_FILE, SOURCES, TOPIC_TERMS, record_path, source_of, text_path
from litgit.corpus.settings import parse_settings
from litgit.corpus.snapshot import Snapshot

_TEXT_SUFFIXES = (".md", ".txt", ".tsv", ".jsonl")
_WRITING = ("route.md", "card.md", "notes.md")
_NEED_A_RECORD = ("text.md", *_WRITING)


@dataclass(frozen=True)
class CheckReport:
    corpus: Corpus
    problems: list[Problem]
    sources_checked: int


def check_snapshot(
    snapshot: Snapshot,
    touched: Collection[str] | None = None,
    *,
    parents: Sequence[str] = (),
    rules: Rules | None = None,
) -> CheckReport:
    """All problems; or, given paths, those in them, in their sources, and in sources that depend on those.

    `parents` are the commits that the snapshot comes after. `rules` are its own, unless others are given.
    """
    rules = rules or rules_of(snapshot)
    paths = snapshot.paths()
    if snapshot.stamp(SETTINGS_FILE) is None:
        return CheckReport(snapshot.corpus, list(_lost_settings(snapshot, paths)), 0)
    settings = snapshot.read(SETTINGS_FILE)
    problems = check_settings(settings, str(snapshot.corpus.root / SETTINGS_FILE), DEFAULT_NESTING)
    is_sound = all(problem.severity != "error" for problem in problems)
    nesting = parse_settings(settings, SETTINGS_FILE).limits.nesting if is_sound else DEFAULT_NESTING

    sources = None if touched is None else {source for path in touched if (source := source_of(path))}
    if touched is not None and sources is not None:
        paths = [path for path in paths if path in touched or source_of(path) in sources]
    recorded = [s for s in dict.fromkeys(map(source_of, paths)) if s and snapshot.stamp(record_path(s))]
    problems += _check_sources(snapshot, recorded, nesting)
    done = {SETTINGS_FILE, *map(record_path, recorded), *map(text_path, recorded)}
    problems += _check_other_files(snapshot, [path for path in paths if path not in done], nesting)
    problems += (_link(path) for path in paths if snapshot.is_link(path) and path not in OWN_FILES)
    problems += check_knowledge(snapshot, paths, sources)
    problems += check_quotes(snapshot, touched, nesting)
    if sources is None or sources:
        catalog = load_catalog(snapshot, nesting)
        problems += [*_check_relations(snapshot, catalog, sources), *_stranded_writing(snapshot, catalog, paths)]
    return CheckReport(snapshot.corpus, sorted(set(rules.graded(problems))), len(recorded))


def _lost_settings(snapshot: Snapshot, paths: list[str]) -> Iterator[Problem]:
    if snapshot.is_link(SETTINGS_FILE):
        yield _link(SETTINGS_FILE)
    elif any((source := source_of(path)) and path == record_path(source) for path in paths):
        message = "there are sources, but no litgit.json, so nothing would guard them. Restore it, and stage it."
        yield Problem(SETTINGS_FILE, 1, "dangling-settings", message)


def _link(path: str) -> Problem:
    return Problem(path, 1, "files-link", "this is a link, which litgit does not follow. Put the real thing here.")


def _check_sources(snapshot: Snapshot, sources: list[str], nesting: int) -> Iterator[Problem]:
    with_text = {source for source in sources if snapshot.stamp(text_path(source))}
    files = [[record_path(source), *([text_path(source)] if source in with_text else [])] for source in sources]
    contents = snapshot.read_each([path for paths in files for path in paths])
    for source, paths in zip(sources, files, strict=True):
        read = [next(contents) for _ in paths]
        yield from (unreadable(path, got) for path, got in zip(paths, read, strict=True) if isinstance(got, OSError))
        if len(whole := [got for got in read if isinstance(got, bytes)]) == len(read):
            yield from check_source(source, whole[0], whole[1] if source in with_text else None, nesting)


def _check_other_files(snapshot: Snapshot, paths: list[str], nesting: int) -> list[Problem]:
    problems: list[Problem] = []
    readable = [p for p in paths if (p in OWN_FILES or p.endswith((".json", *_TEXT_SUFFIXES))) and snapshot.stamp(p)]
    for path, content in zip(readable, snapshot.read_each(readable), strict=True):
        source = source_of(path)
        if source and path.split("/", 2)[-1] in _NEED_A_RECORD and not snapshot.stamp(record_path(source)):
            message = "this file has no record. Restore and stage source.json beside it, or take the file out."
            problems.append(Problem(path, 1, "dangling-record", message))
        if isinstance(content, OSError):
            problems.append(unreadable(path, content))
        elif path.endswith(".json"):
            read_json(path, content, nesting, problems)
        elif (text := read_text(path, content, problems)) and path == TOPIC_TERMS:
            problems += check_topic_terms(path, text)
    return problems


def _stranded_writing(snapshot: Snapshot, catalog: Catalog, paths: list[str]) -> Iterator[Problem]:
    """git merges cleanly where one branch wrote about a source that the other renamed, merged or removed."""
    for path in (path for path in paths if path.endswith(_WRITING)):
        entry, name = catalog.get(source_of(path) or ""), path.split("/", 2)[-1]
        if not (entry and entry.is_tombstone and name in _WRITING):
            continue
        heir = catalog.get(follow_moves(catalog, entry.id)[-1])
        if heir is None or heir.is_tombstone:
            fate, remedy = "was removed", "Move what you still need to findings/ or another source, and delete it."
        else:
            fate, home = f"is now {heir.id}", f"{SOURCES}/{heir.id}/{name}"
            remedy = f"Add its text to {home}, and delete it." if snapshot.stamp(home) else f"Move it to {home}."
        yield Problem(path, 1, "dangling-notes", f"this source {fate}, so nothing reads this file. {remedy}")


def _check_relations(snapshot: Snapshot, catalog: Catalog, touched: set[str] | None) -> Iterator[Problem]:
    clashes = [
        clash
        for clash in check_relations(catalog)
        if touched is None or clash.source in touched or not touched.isdisjoint(clash.depends_on)
    ]
    paths = [record_path(clash.source) for clash in clashes]
    for clash, path, content in zip(clashes, paths, snapshot.read_each(paths), strict=True):
        line = 1 if isinstance(content, OSError) else line_of(content, clash.pointer)
        yield Problem(path, line, clash.code, clash.message)
