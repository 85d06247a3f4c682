"""What may go into the site, beyond what is always there."""

from dataclasses import dataclass

from litgit.corpus.catalog import Entry


@dataclass(frozen=True)
class SiteOptions:
    texts: bool = False  # a page for each full text
    local_texts: bool = False  # treat texts that may not be shared like the others
    notes: bool = False  # routes, cards, notes.md and a record's `note`

    def withholds(self, entry: Entry) -> bool:
        """Whether no word of the source's text may be taken from it."""
        return entry.fulltext == "local" and not self.local_texts
