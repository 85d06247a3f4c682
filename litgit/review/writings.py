"""Changes to what people and their agents write: findings, cards, routes, notes and the index."""

from collections.abc import Iterator, Mapping

from litgit.claims.quoted_files import holds_quotes
from litgit.git.history import FileChange
from litgit.review.differences import difference_of, readable
from litgit.review.report import Kind, WritingChange
from litgit.review.sides import Side


def kind_of(change: FileChange) -> Kind:
    return "added" if change.before is None else "removed" if change.after is None else "changed"


def writing_changes(before: Side, after: Side, changes: Mapping[str, FileChange]) -> list[WritingChange]:
    """What holds quotes comes first, and there what was altered or taken out."""
    removed = {change.before: path for path, change in changes.items() if change.after is None}
    former = {p: removed.pop(c.after) for p, c in changes.items() if c.before is None and c.after in removed}
    moved = {*former, *former.values()}
    paths = [path for path in changes if path not in moved]
    old, new = before.contents(paths), after.contents(paths)
    found = [WritingChange(path, "changed", None, earlier) for path, earlier in former.items()]
    for path in paths:
        is_link = after.snapshot.is_link(path)
        difference = None if is_link else difference_of(old.get(path), new.get(path))
        hits = list(_hits(old.get(path), new.get(path))) if holds_quotes(path) else []
        found.append(WritingChange(path, kind_of(changes[path]), difference, hits=hits))
    return sorted(found, key=lambda w: (bool(w.former_path), not holds_quotes(w.path), w.kind == "added", w.path))


def _hits(old: bytes | None, new: bytes | None) -> Iterator[tuple[str, str | None, str | None]]:
    from litgit.claims.hits import read_hits

    before, after = ({hit.quote: hit.verdict for hit in read_hits(readable(side or b"") or "")} for side in (old, new))
    for quote in {**before, **after}:
        if before.get(quote) != after.get(quote):
            yield quote, before.get(quote), after.get(quote)
