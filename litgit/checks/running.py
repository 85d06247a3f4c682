"""Running every check over a snapshot, or over the part of it that some paths can affect."""

from collections.abc import Collection, Iterator, Sequence

from litgit.checks.files.contents import check_contents
from litgit.checks.files.names import check_names
from litgit.checks.files.originals import check_surroundings
from litgit.checks.files.settings import check_settings
from litgit.checks.files.strays import check_strays, check_this_machine
from litgit.checks.injection import check_injection
from litgit.checks.problem import CheckReport, Problem
from litgit.checks.rules import Rules, rules_of
from litgit.checks.scope import Scope
from litgit.checks.skills.in_corpus import check_libraries
from litgit.checks.sources.local_texts import check_local_texts
from litgit.checks.sources.relations import check_relations
from litgit.checks.writing.dependents import dependents
from litgit.checks.writing.knowledge import check_knowledge
from litgit.checks.writing.quotes import check_quotes
from litgit.corpus.catalog import follow_moves
from litgit.corpus.jsonfile import line_of
from litgit.corpus.layout import (
    OWN_FILES,
    SETTINGS_FILE,
    SOURCES,
    WRITING_NAMES,
    is_own,
    name_in_source,
    record_path,
    source_of,
)
from litgit.corpus.settings import Settings, parse_settings
from litgit.corpus.snapshot import Snapshot

# These are faults only in a file that git would take.
_OF_COMMITTED_FILES = ("files-original", "files-quarantined", "files-name", "files-absolute-path", "budget-bytes")


def check_snapshot(
    snapshot: Snapshot,
    touched: Collection[str] | None = None,
    *,
    parents: Sequence[str] = (),
    rules: Rules | None = None,
    only: Sequence[str] = (),
) -> CheckReport:
    """All problems; or, given paths, those in them and their sources, and those that they bring about elsewhere.

    `parents` are the commits that the snapshot comes after, and `touched` is what differs from the first of them
    anywhere in the corpus's folder. `rules` are its own, unless others are given. `only` has starts of codes.
    """
    rules = rules or rules_of(snapshot)
    if snapshot.stamp(SETTINGS_FILE) is None:
        return CheckReport(snapshot.corpus, list(_lost_settings(snapshot)), 0)
    written = snapshot.read(SETTINGS_FILE)
    problems = check_settings(written, str(snapshot.corpus.root / SETTINGS_FILE))
    is_sound = all(problem.severity != "error" for problem in problems)
    settings = parse_settings(written, SETTINGS_FILE) if is_sound else Settings()
    scope = Scope(snapshot, touched, parents, rules, settings, only)
    # A warning about the settings is not repeated at every commit.
    problems = [problem for problem in problems if problem.severity == "error" or scope.covers(SETTINGS_FILE)]
    sound = scope.sound.known if scope.sound else set()
    due = (source for source in dict.fromkeys(map(source_of, scope.paths)) if source and source not in sound)
    recorded = [source for source in due if snapshot.stamp(record_path(source))]
    problems += _problems(scope, recorded)
    if scope.sound:
        scope.sound.remember(problems, scope.catalog)
    if parents and scope.wants("history"):
        from litgit.checks.history.losses import check_history

        problems += check_history(snapshot, parents, touched, scope.nesting, scope.catalog_since)
    spared = snapshot.never_committed([p.path for p in problems if p.code in _OF_COMMITTED_FILES and is_own(p.path)])
    kept = (p for p in problems if not (p.path in spared and p.code in _OF_COMMITTED_FILES))
    asked = (problem for problem in kept if problem.code.startswith(tuple(only) or ""))
    return CheckReport(snapshot.corpus, sorted(set(rules.graded(asked))), len(recorded) + len(sound))


def _problems(scope: Scope, recorded: list[str]) -> Iterator[Problem]:
    if scope.wants("schema", "authors", "dangling", "duplicate", "drift", "budget", "files"):
        yield from check_contents(scope, recorded)
    if scope.wants("files", "budget-bytes"):
        yield from (_link(path) for path in scope.paths if scope.snapshot.is_link(path) and path not in OWN_FILES)
        for check in (check_names, check_strays, check_surroundings, check_this_machine):
            yield from check(scope)
        yield from check_local_texts(scope, recorded)
    if scope.wants("dangling", "duplicate") and (scope.sources is None or scope.sources):
        yield from _relations(scope)
    naming = dependents(scope) if scope.wants("dangling", "quote", "injection") else []
    if scope.wants("schema", "dangling", "duplicate", "drift"):
        yield from check_knowledge(scope, naming)
        yield from _stranded_writing(scope)
    quotes = check_quotes(scope, naming) if scope.wants("quote", "injection") else []
    yield from quotes
    if scope.wants("injection"):
        # A flagged passage passes as a source's words only while its quote verifies.
        yield from check_injection(scope, [problem.path for problem in quotes])
    if scope.wants("skill"):
        yield from check_libraries(scope)


def _lost_settings(snapshot: Snapshot) -> Iterator[Problem]:
    if snapshot.is_link(SETTINGS_FILE):
        yield _link(SETTINGS_FILE)
    elif any((source := source_of(path)) and path == record_path(source) for path in snapshot.paths()):
        message = "there are sources, but no litgit.json, so nothing would guard them. Restore it, and stage it."
        yield Problem(SETTINGS_FILE, 1, "dangling-settings", message)


def _link(path: str) -> Problem:
    return Problem(path, 1, "files-link", "this is a link, which litgit does not follow. Put the real thing here.")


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


def _relations(scope: Scope) -> Iterator[Problem]:
    touched = scope.sources
    clashes = [c for c in check_relations(scope.related) if scope.knows_every_name or c.code != "dangling-distinct"]
    if touched is not None:
        remote = [clash for clash in clashes if clash.source not in touched and touched.isdisjoint(clash.depends_on)]
        # A record can also be broken from further off, through a parent's parent or another source's key.
        may_be_new = remote and scope.is_change and scope.earlier
        old = {clash[:3] for clash in (check_relations(scope.as_it_was(scope.related)) if may_be_new else remote)}
        old &= {clash[:3] for clash in remote}
        clashes = [clash for clash in clashes if clash[:3] not in old]
    paths = [record_path(clash.source) for clash in clashes]
    for clash, path, content in zip(clashes, paths, scope.snapshot.read_each(paths), strict=True):
        line = 1 if isinstance(content, OSError) else line_of(content, clash.pointer)
        yield Problem(path, line, clash.code, clash.message)
