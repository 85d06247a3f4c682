"""Doing some of the hook's work for it, on a core that the import leaves idle."""

from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial

from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.plan import Plan
from litgit.importing.options import ImportOptions

_FILES_WORTH_A_CORE = 500


def will_meet_hook(corpus: Corpus, options: ImportOptions) -> bool:
    """Whether the import's texts are about to be committed, and so checked."""
    if options.dry_run or not options.commit or options.local or corpus.settings.local_texts:
        return False
    hook = corpus.repository.ask("rev-parse", "--git-path", "hooks/pre-commit")
    return hook is not None and (corpus.repository.root / hook).exists()


def scanning_records(corpus: Corpus, plan: Plan, options: ImportOptions) -> AbstractContextManager[object]:
    """While they are written and staged. Where no copy of the process can do it, or not in time, the hook does."""
    files = {path: held for change in plan.changes for path, held in change.files.items() if isinstance(held, bytes)}
    if len(files) < _FILES_WORTH_A_CORE or options.commit_each or not will_meet_hook(corpus, options):
        return nullcontext()
    from litgit.aside import Aside
    from litgit.checks.injection.flags import note_clean_ahead

    return closing(Aside(partial(note_clean_ahead, corpus, files)))
