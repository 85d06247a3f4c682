"""What is wrong with a sub-index. It writes nothing, not even a cache, and never judges the curation."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from litgit.checks.files.strays import is_quarantined
from litgit.checks.problem import Problem
from litgit.checks.rules import rules_of
from litgit.corpus.cache import saving_no_cache
from litgit.corpus.catalog import Entry
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text, text_state
from litgit.corpus.jsonfile import line_of
from litgit.corpus.layout import SETTINGS_FILE, SOURCES, text_path
from litgit.corpus.schema import violations
from litgit.corpus.snapshot import staged_snapshot, staged_tree
from litgit.corpus.sources import Suggestions
from litgit.errors import LitgitError, describe_os_error
from litgit.git.repository import find_repository
from litgit.project.resolving import NO_SUCH_SOURCE, Resolver, Target
from litgit.project.splicing import entry_lines, reason_key
from litgit.project.subindex import SUB_INDEX, SubIndex, SubIndexError, parse_sub_index, project_root, read_sub_index
from litgit.text.decoding import DecodingError
from litgit.text.markers import without_markers

_MOST_SUGGESTED = 100


@dataclass(frozen=True)
class Gap:
    """A source of the project, or part of one, that no search sees."""

    doc_id: str
    id: str
    expected: bool
    reason: str
    partly: bool = False


@dataclass(frozen=True)
class ProjectCheck:
    """The problems' paths are relative to `root`."""

    root: Path
    has_index: bool = False
    entries: int = 0
    problems: list[Problem] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    corpus_as: str | None = None  # `staged`, or `work tree`


def check_project(corpus: Corpus, folder: Path | None = None, *, staged: bool = False) -> ProjectCheck:
    """With `staged`, the sub-index as it is about to be committed; and so the corpus, if it is in that repository."""
    found = index_to_check(folder, staged=staged)
    return found if isinstance(found, ProjectCheck) else check_index(corpus, found, staged=staged)


def index_to_check(folder: Path | None, *, staged: bool) -> SubIndex | ProjectCheck:
    """The sub-index; or the whole answer, if none is there or it does not parse. That takes no corpus."""
    try:
        index = _staged_index(folder) if staged else read_sub_index(folder)
    except SubIndexError as error:
        message = f"the file is no sub-index: {error.fault}. No entry was checked."
        problem = Problem(SUB_INDEX, error.line, "schema-syntax", message)
        return ProjectCheck(error.path.parent.parent, True, problems=[problem])
    return index or ProjectCheck(project_root(folder))


def check_index(corpus: Corpus, index: SubIndex, *, staged: bool = False) -> ProjectCheck:
    is_together = staged and find_repository(corpus.root) == find_repository(index.root)
    with saving_no_cache():
        snapshot = staged_snapshot(corpus) if is_together else None
        # An ignored corpus inside the project has nothing staged.
        snapshot = snapshot if snapshot and snapshot.stamp(SETTINGS_FILE) else None
        resolver = Resolver(corpus, snapshot)
        targets = [resolver.target(entry.doc_id) for entry in index.entries]
        lines, gaps = entry_lines(index), _gaps(resolver, index, targets)
        problems = [*_schema_problems(index, lines), *_entry_problems(resolver, index, targets, lines)]
        problems += [_gap_problem(gap, lines[number]) for number, gap in gaps]
        graded = sorted(rules_of(resolver.snapshot).graded(problems), key=lambda problem: problem.line)
    view = "staged" if snapshot else "work tree"
    return ProjectCheck(index.root, True, len(index.entries), graded, [gap for _, gap in gaps], view)


def _staged_index(folder: Path | None) -> SubIndex | None:
    """The nearest that git's index holds, whatever has become of it in the work tree."""
    start = Path(os.path.realpath(folder or Path.cwd()))
    repository = find_repository(start)
    if repository is None:
        raise LitgitError(f"{start} is not in a git repository, so nothing is staged. Leave out --staged.")
    roots = [above for above in (start, *start.parents) if above.is_relative_to(repository.root)]
    paths = {(root / SUB_INDEX).relative_to(repository.root).as_posix(): root for root in roots}
    tree = staged_tree(repository, list(paths))
    for path, root in paths.items():
        if tree.is_link(path):
            raise LitgitError(f"{path} is staged as a link, which is not followed. Leave out --staged.")
        if tree.stamp(path):
            return parse_sub_index(root, tree.read(path))
    return None


def _schema_problems(index: SubIndex, lines: list[int]) -> Iterator[Problem]:
    for pointer, message in violations("project", index.value if index.pointer else {"entries": index.value}):
        number = pointer[1] if len(pointer) > 1 else None
        line = lines[number] if isinstance(number, int) else line_of(index.content, pointer)
        yield Problem(SUB_INDEX, line, "schema-invalid", message)


def _entry_problems(resolver: Resolver, index: SubIndex, targets: list[Target], lines: list[int]) -> Iterator[Problem]:
    suggestions, asked, key = Suggestions(resolver.catalog), 0, reason_key(index)
    first: dict[str, int] = {}
    for entry, target, line in zip(index.entries, targets, lines, strict=True):
        if entry.doc_id is None:  # the schema has said so
            continue
        if target.dangling:
            asked += 1
            is_unknown = target.dangling == NO_SUCH_SOURCE and asked <= _MOST_SUGGESTED
            advice = (is_unknown and suggestions.question(entry.doc_id)) or "Import it, correct the id, or remove it."
            yield Problem(SUB_INDEX, line, "dangling-entry", f"{entry.name} {target.dangling.rstrip('.')}. {advice}")
        if not entry.reason:
            message = f'{entry.name} has neither relevance nor reason. Say under "{key}" why the project needs it.'
            yield Problem(SUB_INDEX, line, "schema-no-reason", message)
        if (earlier := first.setdefault(target.place or entry.doc_id, entry.number)) != entry.number:
            message = f"{entry.name} means the same as the entry on line {lines[earlier]}. Make one of the two."
            yield Problem(SUB_INDEX, line, "duplicate-entry", message)
        if target.source and target.source.retracted:
            message = f"{entry.name} was {target.source.retracted}. See whether the project still rests on it."
            yield Problem(SUB_INDEX, line, "cite-retracted", message)


def _gaps(resolver: Resolver, index: SubIndex, targets: list[Target]) -> list[tuple[int, Gap]]:
    gaps: dict[str, tuple[int, Gap]] = {}
    seen = set()
    for entry, target in zip(index.entries, targets, strict=True):
        family = resolver.family(target)
        for source in family:
            # A book that is kept as its chapters needs no text of its own.
            if source.id in seen or (source is family[0] and family[1:] and source.fulltext == "no"):
                continue
            seen.add(source.id)
            if gap := _gap(resolver, entry.name, source):
                gaps[source.id] = entry.number, gap
    return list(gaps.values())


def _gap(resolver: Resolver, name: str, source: Entry) -> Gap | None:
    if source.fault:
        return Gap(name, source.id, False, source.fault)
    state, snapshot = text_state(resolver.tree, source), resolver.snapshot
    kind, path = state.kind, state.path
    if source.fulltext == "local":
        snapshot = resolver.tree
    elif snapshot is not resolver.tree and kind != "rejected":
        path = text_path(source.id) if snapshot.stamp(text_path(source.id)) else ""
        if not path and source.fulltext == "yes":
            return Gap(name, source.id, False, "its text.md is not staged")
    if not path:
        if kind in ("missing", "stub") and (aside := _set_aside(resolver.corpus, source.id)):
            return Gap(name, source.id, True, f"its text is quarantined as {aside}")
        return Gap(name, source.id, kind != "missing", state.reason or "stub, no text")
    try:
        if not without_markers(decode_text(snapshot.read(path))).strip():
            return Gap(name, source.id, False, "its text is empty")
    except DecodingError as error:
        return Gap(name, source.id, False, f"its text {error}")
    except OSError as error:
        return Gap(name, source.id, False, f"its text cannot be read: {describe_os_error(error)}")
    return Gap(name, source.id, True, source.gap, partly=True) if source.gap and source.fulltext != "no" else None


def _set_aside(corpus: Corpus, source: str) -> str | None:
    names = sorted(path.name for path in (corpus.root / SOURCES / source).glob("text*"))
    return next((name for name in names if is_quarantined(f"{SOURCES}/{source}/{name}")), None)


def _gap_problem(gap: Gap, line: int) -> Problem:
    subject = "part of " * gap.partly + (gap.id if gap.id == gap.doc_id else f"{gap.id} (listed as {gap.doc_id})")
    if gap.expected:
        return Problem(SUB_INDEX, line, "files-expected-gap", f"search does not cover {subject}: {gap.reason}.")
    message = f"search should cover {subject}, and does not: {gap.reason}. Run `litgit check` in the corpus."
    return Problem(SUB_INDEX, line, "files-unexpected-gap", message)
