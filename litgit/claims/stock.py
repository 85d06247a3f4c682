"""The texts that a claim is searched in, and which of them a finding has had read."""

import hashlib
import re
from functools import cached_property

from litgit.claims.findings import NOTHING, Finding
from litgit.claims.locations import parse_location
from litgit.corpus.catalog import Entry, ids_by_name, living, load_catalog
from litgit.corpus.coverage import text_state
from litgit.corpus.snapshot import WorkTree

SOURCE_BULLET = re.compile(r"- `([^`]+)`")


class Stock:
    """What the corpus has to search just now."""

    def __init__(self, tree: WorkTree) -> None:
        self.tree, self.catalog = tree, load_catalog(tree, tree.corpus.settings.limits.nesting)
        self.states = {entry.id: text_state(tree, entry) for entry in living(self.catalog)}
        self.searched = {source: self.catalog[source] for source, state in self.states.items() if state.path}

    @cached_property
    def digest(self) -> str:
        """Changes when a text comes or goes, but not when a source is renamed."""
        return digest_of(set(map(text_mark, self.searched.values())))

    @cached_property
    def _ids(self) -> dict[str, str]:
        return ids_by_name(self.catalog)

    def id_of(self, name: str) -> str:
        return self._ids.get(name, name)

    def with_hits(self, finding: Finding) -> set[str]:
        names = (cited.name or row.source for row in finding.hits for cited in parse_location(row.location) or ())
        return {self.id_of(name) for name in names if name}

    def read_for(self, finding: Finding) -> set[str]:
        return self.with_hits(finding) | set(map(self.id_of, finding.read_through_in_vain))

    def reported_on(self, finding: Finding) -> set[str]:
        """The sources that were read, and those that were only skimmed."""
        return self.with_hits(finding) | set(map(self.id_of, finding.read_in_vain))

    def skimmed_for(self, finding: Finding) -> list[str]:
        return sorted(self.reported_on(finding) - self.read_for(finding))

    def waiting_for(self, finding: Finding) -> list[str]:
        """The sources that were briefed, and on which nobody has reported."""
        reported = self.reported_on(finding)
        briefed = (found[1] for line in finding.block(NOTHING)[1] if (found := SOURCE_BULLET.match(line)))
        return [source for source in map(self.id_of, briefed) if source in self.searched and source not in reported]


def text_mark(entry: Entry) -> str:
    return entry.text_sha256 or entry.id


def digest_of(marks: set[str]) -> str:
    return hashlib.sha256(" ".join(sorted(marks)).encode()).hexdigest()[:12]
