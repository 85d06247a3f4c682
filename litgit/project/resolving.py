"""What each entry of a sub-index means in the corpus."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from litgit.corpus.catalog import Entry, follow_moves, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import unseen_records
from litgit.corpus.keys import KeyIndex
from litgit.corpus.layout import record_path
from litgit.corpus.old_sections import find_part
from litgit.corpus.snapshot import Snapshot, WorkTree
from litgit.corpus.sources import fate_of
from litgit.errors import LitgitError
from litgit.text.wording import some_of

NO_SUCH_SOURCE = "is no source's id, key or alias"


@dataclass(frozen=True)
class NamedSection:
    """The lines are None where the text is absent, or is no longer the one in which they were counted."""

    name: str
    start: int | None
    end: int | None
    title: str | None

    @property
    def lines(self) -> str:
        """As they follow an id in a location."""
        return f":L{self.start}-L{self.end}" if self.start else ""


@dataclass(frozen=True)
class Target:
    """A source, or some lines of one; or else why the name dangles, worded to follow it."""

    source: Entry | None = None
    section: NamedSection | None = None
    dangling: str | None = None

    @property
    def place(self) -> str | None:
        """The same for two names that mean the same."""
        if self.source is None:
            return None
        if self.section is None:
            return self.source.id
        return self.source.id + (self.section.lines or f":{self.section.name}")


class Resolver:
    """Whole names only: `thomas_1997` must never come to mean `thomas_1997_languages`."""

    def __init__(self, corpus: Corpus, snapshot: Snapshot | None = None) -> None:
        self.corpus, self.tree = corpus, WorkTree(corpus)
        self.snapshot = snapshot or self.tree
        self.catalog = load_catalog(self.snapshot, corpus.settings.limits.nesting)

    def target(self, name: str | None) -> Target:
        if name is None:
            return Target(dangling="has no doc_id")
        if (own := self.catalog.get(name)) and not own.is_tombstone:
            return Target(own)
        # An id counts for more than another source's key.
        end = self.catalog.get(follow_moves(self.catalog, name)[-1])
        if end and not end.is_tombstone:
            return Target(end)
        found = [own] if own else self._keys.meanings(name)
        alive = [entry for entry in found if not entry.is_tombstone]
        if len(alive) == 1:
            return Target(alive[0])
        if alive:
            return Target(dangling=f"could be any of {some_of([entry.id for entry in alive])}")
        if part := self._part(name):
            return part
        if found:
            return Target(dangling=fate_of(self.catalog, found[0]))
        unseen = unseen_records(self.catalog.values())
        return Target(dangling=f"could not be looked up: {unseen}" if unseen else NO_SUCH_SOURCE)

    def family(self, target: Target) -> list[Entry]:
        """The source, and the chapters that are sources of their own: who names a book means those too."""
        found = {target.source.id: target.source} if target.source else {}
        waiting = [] if target.section else list(found)
        while waiting:
            children = [child for child in self._children.get(waiting.pop(), ()) if child.id not in found]
            found |= {child.id: child for child in children}
            waiting += [child.id for child in children]
        return list(found.values())

    def _part(self, name: str) -> Target | None:
        # `find_part` reads every record that it is given, and a sub-index may have hundreds of dangling names.
        spelt = name.encode() if name.isascii() else b""
        likely = {source: self.catalog[source] for source, content in self._with_sections.items() if spelt in content}
        try:
            part = find_part(self.tree, likely, name)
        except LitgitError:
            return Target(dangling=f"could be a section of any of {some_of(list(likely))}")
        if part is None:
            return None
        return Target(self.catalog[part.source], NamedSection(name, part.start, part.end, part.title))

    @cached_property
    def _with_sections(self) -> dict[str, bytes]:
        sources = [entry.id for entry in living(self.catalog) if not entry.fault]
        records = zip(sources, self.tree.read_each([record_path(source) for source in sources]), strict=True)
        return {source: read for source, read in records if isinstance(read, bytes) and b'"sections"' in read}

    @cached_property
    def _keys(self) -> KeyIndex:
        return KeyIndex(self.catalog)

    @cached_property
    def _children(self) -> dict[str, list[Entry]]:
        children = defaultdict(list)
        for entry in living(self.catalog):
            if entry.parent_doc:
                children[follow_moves(self.catalog, entry.parent_doc)[-1]].append(entry)
        return children
