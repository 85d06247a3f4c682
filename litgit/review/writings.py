"""Changes to what people and their agents write: findings, cards, routes, notes and the index."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from litgit.claims.verifying.quoted_files import holds_quotes
from litgit.git.history import FileChange
from litgit.review.differences import difference_of, text_or_none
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
        lost = max(0, sum((now is None) - (was is None) for _, was, now in hits))
        kind = "changed" if path in former else kind_of(changes[path])
        found.append(WritingChange(path, kind, difference, former.get(path), hits, lost))
    return sorted(found, key=lambda w: (not w.hits_lost, not holds_quotes(w.path), w.kind == "added", w.path))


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
    before, after = _verdicts(old), _verdicts(new)
    for quote in {**before, **after}:
        was, now = before.get(quote, Counter()), after.get(quote, Counter())
        yield from ((quote, *pair) for pair in zip_longest((was - now).elements(), (now - was).elements()))


def _verdicts(content: bytes | None) -> dict[str, Counter[str]]:
    """By the quote. Several rows may have the same."""
    from litgit.claims.hits import read_hits

    verdicts: dict[str, Counter[str]] = {}
    for hit in read_hits(text_or_none(content or b"") or ""):
        verdicts.setdefault(hit.quote, Counter())[hit.verdict] += 1
    return verdicts
