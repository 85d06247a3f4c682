"""Changes to what people and their agents write: findings, cards, routes, notes and the index."""

from collections.abc import Iterator, Mapping

from litgit.claims.quoted_files import holds_quotes
from litgit.git.history import FileChange
from litgit.review.differences import difference_of, readable
from litgit.review.report import Kind, WritingChange
from litgit.review.sides import Side, moved


def kind_of(change: FileChange) -> Kind:
    return "added" if change.before is None else "removed" if change.after is None else "changed"


def writing_changes(
    before: Side, after: Side, changes: Mapping[str, FileChange], new_ids: Mapping[str, str]
) -> list[WritingChange]:
    """What holds quotes comes first, and there what was altered or taken out."""
    former = _former_paths(changes, new_ids)
    gone = set(former.values())
    old, new = before.contents(list(changes)), after.contents(list(changes))
    found = []
    for path in (path for path in changes if path not in gone):
        sides = old.get(former.get(path, path)), new.get(path)
        difference = None if after.snapshot.is_link(path) else difference_of(*sides)
        hits = list(_hits(*sides)) if holds_quotes(path) else []
        kind = "changed" if path in former else kind_of(changes[path])
        found.append(WritingChange(path, kind, difference, former.get(path), hits))
    return sorted(found, key=lambda writing: (not holds_quotes(writing.path), writing.kind == "added", writing.path))


def _former_paths(changes: Mapping[str, FileChange], new_ids: Mapping[str, str]) -> dict[str, str]:
    """Of files that went with their source, and of those that were renamed unchanged."""
    added = {path: change.after for path, change in changes.items() if change.before is None}
    by_content = {blob: path for path, blob in added.items()}
    former: dict[str, str] = {}
    for path, change in ((path, change) for path, change in changes.items() if change.after is None):
        if heir := (moved(path, new_ids) if moved(path, new_ids) in added else by_content.get(change.before)):
            former.setdefault(heir, path)
    return former


def _hits(old: bytes | None, new: bytes | None) -> Iterator[tuple[str, str | None, str | None]]:
    from litgit.claims.hits import read_hits

    before, after = ({hit.quote: hit.verdict for hit in read_hits(readable(side or b"") or "")} for side in (old, new))
    for quote in {**before, **after}:
        if before.get(quote) != after.get(quote):
            yield quote, before.get(quote), after.get(quote)
