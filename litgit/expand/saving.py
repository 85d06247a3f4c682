"""How every stage of the expansion writes its files and commits them."""

from collections.abc import Callable, Mapping

from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing

# The commit's message, which starts with `expand: `, and the files by their paths.
Draft = tuple[str, Mapping[str, bytes]]


def save(
    corpus: Corpus, draft: Callable[[], Draft], *, commit: bool = True, dry_run: bool = False, notify: Notify = ignore
) -> Outcome:
    """Write the files that differ, and commit them. With nothing to change, no commit is made.

    `draft` is called once, under the lock. It should read afresh whatever it keeps of the old files, because a person
    may have edited them while the stage waited for a service, and must ask no service itself. Pins and marks are a
    stage's input, so they are committed with its output.
    """
    if dry_run:
        draft()
        return Outcome()
    with writing(corpus, notify) as writer:
        message, files = draft()
        owed = [pending for pending in writer.pending if not files.keys().isdisjoint(pending.paths)]
        already_owed = {path for pending in owed for path in pending.paths}
        tree = WorkTree(corpus)
        due = {
            path: content
            for path, content in files.items()
            if not (tree.stamp(path) and tree.read(path) == content)
            or (commit and path not in already_owed and corpus.repository.uncommitted(corpus.prefix + path))
        }
        if due:
            owed += writer.apply(Plan([Change(message, due)]), commit=commit)
        if commit and owed:
            # An earlier draft of the same files is gone, so its commit cannot be made apart.
            writer.commit(owed, message if len(owed) > 1 or not due else None)
        return writer.outcome
