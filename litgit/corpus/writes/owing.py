"""What the work tree holds that no commit has yet."""

import os
from dataclasses import replace

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import OWN_PATHS
from litgit.corpus.writes.journal import PendingCommit, load_journal


def uncommitted_paths(corpus: Corpus) -> list[str]:
    """The corpus's own files that are new, edited, staged or deleted."""
    changed = corpus.repository.uncommitted(*(corpus.prefix + path for path in OWN_PATHS))
    return [path.removeprefix(corpus.prefix) for path in changed]


def owed_commits(corpus: Corpus) -> list[PendingCommit]:
    """The journal's commits, less what has since been committed or deleted by hand."""
    journal = load_journal(corpus)
    if not journal.pending or journal.is_under_way:
        return journal.pending
    changed = set(uncommitted_paths(corpus))
    tracked = set(corpus.repository.tracked(corpus.prefix or "."))
    removed = {path for pending in journal.pending for path in pending.removed}

    def is_owed(path: str) -> bool:
        if path in removed and path in changed:
            return True
        # git's status is silent about a new file that someone's ignore rules cover.
        return os.path.lexists(corpus.root / path) and (path in changed or corpus.prefix + path not in tracked)

    remaining = [
        replace(p, paths=list(filter(is_owed, p.paths)), removed=list(filter(is_owed, p.removed)))
        for p in journal.pending
    ]
    return [pending for pending in remaining if pending.paths]
