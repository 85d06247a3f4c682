"""What `--project` narrows a search or an export to."""

from dataclasses import dataclass
from pathlib import Path

from litgit.corpus.catalog import living
from litgit.corpus.corpus import Corpus
from litgit.project.resolving import Resolver
from litgit.project.subindex import SubIndex, read_sub_index
from litgit.search.gaps import Unsearched


@dataclass(frozen=True)
class ProjectScope:
    path: Path
    sources: frozenset[str]  # those that entries name, with their chapters
    dangling: list[Unsearched]  # by the name in the entry
    widened: list[str]  # entries that name a section, and stand for its whole source
    outside: int  # how many other sources the corpus has


def project_scope(corpus: Corpus, folder: Path | None = None) -> ProjectScope | None:
    """None if the project has no sub-index."""
    index = read_sub_index(folder)
    return scope_of(Resolver(corpus), index) if index else None


def scope_of(resolver: Resolver, index: SubIndex) -> ProjectScope:
    targets = {entry.name: resolver.target(entry.doc_id) for entry in index.entries}
    sources = frozenset(source.id for target in targets.values() for source in resolver.family(target))
    return ProjectScope(
        index.path,
        sources,
        [Unsearched(name, f"dangling entry, which {t.dangling}") for name, t in targets.items() if t.dangling],
        [name for name, target in targets.items() if target.section],
        len(living(resolver.catalog)) - len(sources),
    )
