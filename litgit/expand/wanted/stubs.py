"""The sources that have no text."""

from litgit.corpus.catalog import Catalog, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import text_state
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source, Unreadable, read_source, unreadable_sources


def read_stubs(corpus: Corpus, catalog: Catalog | None = None) -> tuple[list[Source], list[Unreadable]]:
    """In order of id; and the records of which nobody can tell."""
    tree = WorkTree(corpus)
    entries = living(load_catalog(tree, corpus.settings.limits.nesting) if catalog is None else catalog)
    stubs = [e for e in entries if not e.fault and e.fulltext == "no" and text_state(tree, e).kind == "stub"]
    return [read_source(tree, entry) for entry in stubs], unreadable_sources(entries)
