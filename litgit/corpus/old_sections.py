"""Names for stretches of a source's text: the ids that an older tool gave to sections and chunks."""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from typing import NamedTuple

from litgit.corpus.catalog import Catalog, Entry, ids_by_name, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import text_state
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.text.wording import some_of

SECTIONS = "sections"


class Part(NamedTuple):
    """The lines are None where the text is absent, or is no longer the one in which they were counted."""

    source: str
    start: int | None
    end: int | None
    title: str | None

    @property
    def location(self) -> str:
        return f"{self.source}:L{self.start}-L{self.end}" if self.start and self.end else self.source


def part_unless_source(corpus: Corpus, name: str) -> Part | None:
    """For a name that may be either. A section's whole id counts for more than the start of a source's."""
    tree = WorkTree(corpus)
    # A name that the file system refuses is no folder's, but may be an alias.
    with contextlib.suppress(OSError, ValueError):
        if os.path.basename(name) == name and tree.stamp(record_path(name)):
            return None
    catalog = load_catalog(tree, corpus.settings.limits.nesting)
    return None if name in ids_by_name(catalog) else find_part(tree, catalog, name)


def find_part(tree: WorkTree, catalog: Catalog, name: str) -> Part | None:
    """What an old section or chunk id names. Try a source's own names first: most old sections are sources."""
    found = [part for entry in living(catalog) if not entry.fault for part in _parts(tree, entry, name.strip())]
    if len(sources := sorted({part.source for part in found})) > 1:
        raise LitgitError(f"{name!r} is a section of each of {some_of(sources, 8)}. Give one of these ids.")
    return found[0] if found else None


def _parts(tree: WorkTree, entry: Entry, name: str) -> Iterator[Part]:
    content = tree.read(record_path(entry.id))
    if b'"sections"' not in content:
        return
    record = Record.parse(content, tree.corpus.settings.limits.nesting)
    stored = record.fields.get(SECTIONS)
    listed = stored.get("parts") if isinstance(stored, dict) else None
    for part in map(Record, listed if isinstance(listed, list) else []):
        if name in part.texts("names"):
            path = text_state(tree, entry).path
            holds = path and hashlib.sha256(tree.read(path)).hexdigest() == record.text(SECTIONS, "text_sha256")
            start, end = (part.number("start"), part.number("end")) if holds else (None, None)
            yield Part(entry.id, start, end, part.text("title"))
