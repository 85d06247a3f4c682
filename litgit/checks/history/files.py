"""Hand-written files that a change deletes or empties: findings, the index's, and those beside a record."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from litgit.checks.history.changes import SourceChange, is_there
from litgit.checks.problem import Problem
from litgit.claims.verifying.quoted_files import is_markdown
from litgit.corpus.layout import SOURCES, WRITING_NAMES, name_in_source, source_of
from litgit.corpus.snapshot import Snapshot, WorkTree, part_before
from litgit.corpus.templates import INDEX_FILES
from litgit.git.history import changed_in_work_tree
from litgit.git.repository import GitError

_PLACES = ("findings", *INDEX_FILES)
_LEAST_LEFT = 0.1
_RESTORE = "If that was not meant, git's history has it."


def check_shared_files(snapshot: Snapshot, parent: str, touched: Collection[str] | None) -> Iterator[Problem]:
    if touched is not None and not any(map(_is_shared, touched)):
        return
    corpus = snapshot.corpus
    try:
        past = part_before(snapshot, parent, _PLACES)
        if isinstance(snapshot, WorkTree):
            changed = changed_in_work_tree(corpus.repository, parent, [corpus.prefix + place for place in _PLACES])
            suspects = {path.removeprefix(corpus.prefix) for path in changed}
            touched = suspects if touched is None else suspects.intersection(touched)
    except GitError:
        if corpus.repository.resolve(parent):
            raise
        return  # a shallow clone ends here
    paths = [path for path in past.paths() if _is_shared(path) and (touched is None or path in touched)]
    differing = [path for path in paths if past.stamp(path) not in (None, snapshot.stamp(path))]
    if lost := list(_lost(snapshot, past, differing)):
        homes = [path for path in snapshot.paths() if _is_shared(path) or _is_in_the_index(path)]
        homes = [path for path in homes if snapshot.stamp(path) != past.stamp(path)]
        yield from _unmoved(snapshot, past, lost, homes)


def check_emptied_writing(snapshot: Snapshot, changes: Mapping[str, SourceChange]) -> Iterator[Problem]:
    """A source's file that is gone is looked for where its source went, with the record's fields."""
    paths = [f"{SOURCES}/{c.id}/{name}" for c in changes.values() for name in c.altered_files if name in WRITING_NAMES]
    if paths:
        past = next(iter(changes.values())).past
        for path, lines in _lost(snapshot, past, paths):
            beside = [f"{SOURCES}/{source_of(path)}/{name}" for name in WRITING_NAMES]
            yield from _unmoved(snapshot, past, [(path, lines)], beside)


def written_lines(snapshot: Snapshot, paths: Sequence[str]) -> dict[str, list[str]]:
    """Of each readable file, the lines that came neither from a template nor from litgit's draft."""
    from litgit.knowledge.files import readable

    return {path: _own_lines(path, text) for path, text in readable(snapshot, paths)}


def _own_lines(path: str, text: str) -> list[str]:
    if (name := name_in_source(path)) in ("route.md", "card.md"):
        from litgit.knowledge.drafting import is_untouched
        from litgit.knowledge.guides import parse_guide

        if name == "route.md" and is_untouched(source_of(path) or "", text):
            return []
        text = parse_guide("route" if name == "route.md" else "card", path, text).text
    given = set(INDEX_FILES.get(path, "").split("\n"))
    return [line for line in map(str.strip, text.split("\n")) if line not in given and re.search(r"\w", line)]


def _is_shared(path: str) -> bool:
    return path in INDEX_FILES or (path.startswith("findings/") and is_markdown(path))


def _is_in_the_index(path: str) -> bool:
    return path.startswith("index/") and path.endswith((".md", ".txt"))


def _lost(snapshot: Snapshot, past: Snapshot, paths: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each file of which next to nothing is left, with its earlier lines."""
    now = written_lines(snapshot, paths) if paths else {}
    # One that is there and cannot be read is reported as that.
    judged = [path for path in paths if path in now or not is_there(snapshot, path)]
    for path, lines in (written_lines(past, judged) if judged else {}).items():
        if len("".join(now.get(path, ()))) < _LEAST_LEFT * len("".join(lines)):
            yield path, lines


def _unmoved(
    snapshot: Snapshot, past: Snapshot, lost: list[tuple[str, list[str]]], homes: list[str]
) -> Iterator[Problem]:
    """Not those whose words now stand in one of the homes, nor those that were moved whole beside the corpus."""
    before = written_lines(past, homes)
    arrived = {
        line for path, now in written_lines(snapshot, homes).items() for line in {*now} - {*before.get(path, ())}
    }
    around = snapshot.surroundings
    beside = set(map(around.stamp, around.paths())) if around else set()
    for path, lines in lost:
        kept = sum(len(line) for line in lines if line in arrived)
        if 2 * kept < len("".join(lines)) and past.stamp(path) not in beside:
            what = "all or nearly all that was written in this file" if snapshot.stamp(path) else "this file"
            yield Problem(path, 1, "history-field", f"{what} is gone, and no import brings it back. {_RESTORE}")
