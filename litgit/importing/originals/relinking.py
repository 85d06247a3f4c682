"""Finding originals again by their hashes, as a fresh clone must."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from litgit.corpus.corpus import Corpus
from litgit.corpus.originals import Original, find_original, has_place
from litgit.corpus.sources import Source, list_sources
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.corpus.writes.plan import Plan
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.importing.inputs import InputFile, LeftOut, examine_file, files_under, sha256_of_file


@dataclass(frozen=True)
class RelinkItem:
    id: str
    status: Literal["linked", "present", "missing"]
    name: str | None  # what the file was called when it was imported
    path: str | None = None
    reason: str | None = None


@dataclass(frozen=True)
class RelinkReport:
    items: list[RelinkItem]
    warnings: list[str]


def relink_originals(
    corpus: Corpus, folders: Sequence[str | os.PathLike[str]], *, copy: bool = False, notify: Notify = ignore
) -> RelinkReport:
    """An item for each source that was made from a file. Only the ignored `pdfs/` changes."""
    places = [os.path.expanduser(folder) for folder in folders]
    for place in places:
        if not os.path.exists(place):
            raise LitgitError(f"{place} does not exist")
    with writing(corpus, notify) as writer:
        listing = list_sources(corpus)
        sources = [source for source in listing.sources if source.record.text("original", "sha256")]
        lost = [source for source in sources if not isinstance(original_file(corpus, source), InputFile)]
        found = _search(corpus, places, lost)
        plan = Plan()
        for source in lost:
            file, link = found.get(source.record.text("original", "sha256") or ""), find_original(corpus, source.id)
            source_format = source.record.text("source_format") or ""
            # A copy that differs may be the user's own annotated one, and is not litgit's to replace.
            if file and has_place(source_format) and (link is None or link.is_symlink()):
                plan.stale_links.extend([link] if link else [])
                plan.originals.append(Original(source.id, source_format, file, copy))
        writer.apply(plan)
        linked, lost_ids = {original.source_id: original for original in plan.originals}, {source.id for source in lost}
        items = [_item(corpus, source, source.id in lost_ids, linked.get(source.id)) for source in sources]
        return RelinkReport(items, [*(f"{s.id}: {s.reason}" for s in listing.unreadable), *writer.outcome.warnings])


def original_file(corpus: Corpus, source: Source) -> InputFile | str:
    """The very file that the source was made from, or why it cannot be had."""
    wanted, place = source.record.text("original", "sha256"), find_original(corpus, source.id)
    if wanted is None:
        return "was not made from a file"
    if place is None or not place.exists():
        return "its original is not on this machine; `litgit relink DIR` finds it"
    file = examine_file(place, corpus.settings.limits)
    if isinstance(file, LeftOut):
        return f"its original {file.reason}"
    return file if file.sha256 == wanted else f"pdfs/{place.name} is no longer the file that was imported"


def _search(corpus: Corpus, places: list[str], lost: list[Source]) -> dict[str, Path]:
    """Only a file of the right size is read."""
    sizes = {source.record.number("original", "bytes") for source in lost}
    found: dict[str, Path] = {}
    for path in (path for place in places if lost for path in files_under(corpus, place)):
        try:
            if path.is_file() and (None in sizes or path.stat().st_size in sizes):
                found.setdefault(sha256_of_file(path), path)
        except OSError:
            continue
    return found


def _item(corpus: Corpus, source: Source, was_lost: bool, linked: Original | None) -> RelinkItem:
    name, place = source.record.text("original", "name"), find_original(corpus, source.id)
    if not was_lost:
        return RelinkItem(source.id, "present", name)
    if linked and place:
        return RelinkItem(source.id, "linked", name, str(linked.file))
    differs = place is not None and place.exists()
    return RelinkItem(source.id, "missing", name, reason="what lies under pdfs/ is another file" if differs else None)
