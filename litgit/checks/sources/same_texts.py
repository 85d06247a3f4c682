"""One text under two ids, as when a file was copied over another source's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.corpus.catalog import Entry
from litgit.corpus.layout import SOURCES, TEXT_NAME, text_path
from litgit.corpus.snapshot import Snapshot, StoredTree, WorkTree
from litgit.corpus.snapshot.still import StillWorkTree
from litgit.text.wording import some_of

# Less may be no more than a library's stamp on an unread scan.
_FEWEST_BYTES = 400
_TEXT_END = f"/{TEXT_NAME}"


def same_texts(snapshot: Snapshot, sources: Collection[str] | None) -> Iterator[tuple[str, list[str]]]:
    """The hash and the ids of each text that stands twice, if one of the sources has it. No other text is read."""
    stamps = None if sources is None else {stamp for s in sources if (stamp := snapshot.stamp(text_path(s)))}
    if stamps == set():
        return
    paths = snapshot.paths_with_stamps(stamps) if stamps and isinstance(snapshot, StoredTree) else snapshot.paths()
    paths = [path for path in paths if path.endswith(_TEXT_END) and path.startswith(f"{SOURCES}/")]
    marks: list[object] = list(map(snapshot.stamp, paths))
    if isinstance(snapshot, WorkTree):  # where equal files have unequal stamps
        paths = [path for path, stamp in zip(paths, marks, strict=True) if stamp]
        marks = list(snapshot.sizes(paths))
    if len(set(marks)) == len(marks):
        return
    alike = defaultdict(list)
    for path, mark in zip(paths, marks, strict=True):
        if mark and path.count("/") == 2:
            alike[mark].append(path.split("/")[1])
    suspects = [source for ids in alike.values() if _is_group(ids, sources) for source in ids]
    if isinstance(snapshot, StillWorkTree):
        # Among thousands of texts most share their size with another, and hardly any their opening.
        openings = {source: snapshot.opening(text_path(source)) for source in suspects}
        counts = Counter(openings.values())
        suspects = [source for source in suspects if counts[openings[source]] > 1]
    import hashlib

    holders = defaultdict(list)
    for source, content in zip(suspects, snapshot.read_each(list(map(text_path, suspects))), strict=True):
        if isinstance(content, bytes) and len(content) >= _FEWEST_BYTES:
            holders[hashlib.sha256(content).hexdigest()].append(source)
    yield from ((sha256, sorted(ids)) for sha256, ids in holders.items() if _is_group(ids, sources))


def check(scope: Scope) -> Iterator[Problem]:
    """A text that is what the source's own original gave is no copy. `litgit duplicates` has those."""
    for sha256, ids in same_texts(scope.snapshot, scope.sources):
        entries = [scope.catalog[source] for source in ids]
        for entry in (entry for entry in entries if entry.text_sha256 != sha256):
            if others := [other.id for other in entries if other is not entry and not are_apart(entry, other)]:
                message = (
                    f"this is, byte for byte, the text of {some_of(others)}, so a quote may be credited to the wrong "
                    "work. Restore this source's own text with git, or `litgit merge` the two if they are one work."
                )
                yield Problem(text_path(entry.id), 1, "duplicate-text", message)


def are_apart(one: Entry, other: Entry) -> bool:
    """Whether either record says that the two are different works."""
    pairs = ((one, other), (other, one))
    return any(name in (b.id, b.bib_key, *(b.aliases or ())) for a, b in pairs for name in a.distinct_from or ())


def _is_group(ids: list[str], sources: Collection[str] | None) -> bool:
    return len(ids) > 1 and (sources is None or any(source in sources for source in ids))
