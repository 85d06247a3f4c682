"""`litgit local`: the texts that no commit holds, and which of them this machine has."""

from dataclasses import dataclass
from typing import Literal

from litgit.corpus.catalog import living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import LOCAL_DIFFERS, text_state
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Unreadable, unreadable_sources


@dataclass(frozen=True)
class LocalText:
    id: str
    state: Literal["here", "absent", "differs"]
    path: str | None
    reason: str | None


@dataclass(frozen=True)
class LocalListing:
    texts: list[LocalText]
    unreadable: list[Unreadable]  # nobody can tell whether these are local


def list_local_texts(corpus: Corpus) -> LocalListing:
    tree = WorkTree(corpus)
    entries = living(load_catalog(tree, corpus.settings.limits.nesting))
    states = {entry.id: text_state(tree, entry) for entry in entries if entry.fulltext == "local"}
    texts = [
        LocalText(source_id, "here", state.path, None)
        if state.path
        else LocalText(source_id, "differs" if state.reason == LOCAL_DIFFERS else "absent", None, state.reason)
        for source_id, state in states.items()
    ]
    return LocalListing(texts, unreadable_sources(entries))
