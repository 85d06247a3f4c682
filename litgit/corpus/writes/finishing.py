"""Seeing to what earlier commands have left: a write that is half done, and commits that are owed."""

import time

from litgit.corpus.corpus import HALF_WRITTEN, Corpus
from litgit.corpus.writes.journal import load_journal
from litgit.corpus.writes.locking import BusyError, write_lock
from litgit.corpus.writes.outcome import CommitFailure, Notify, Outcome, ignore
from litgit.corpus.writes.recovering import INTERRUPTED, MOMENT_SECONDS, why_not_here
from litgit.corpus.writes.writer import Writer, writing
from litgit.errors import LitgitError, describe_os_error


def recover(corpus: Corpus) -> list[str]:
    """For a reader: see that no write is half done, by waiting, finishing or rolling back. Returns what to tell."""
    deadline = time.monotonic() + MOMENT_SECONDS
    while load_journal(corpus).is_under_way:
        try:
            with write_lock(corpus, wait_seconds=0.05):
                writer = Writer(corpus, ignore)
                writer.recover(commit=False)
                return writer.recovery + writer.outcome.warnings
        except BusyError:
            if time.monotonic() > deadline:
                return [f"Another command is writing. {HALF_WRITTEN}"]
        except (OSError, LitgitError) as error:
            cause = describe_os_error(error) if isinstance(error, OSError) else error
            return [f"{INTERRUPTED}, and cannot be finished ({cause}). {HALF_WRITTEN}"]
    return []


def finish_commits(
    corpus: Corpus, *, everything: bool = False, message: str | None = None, notify: Notify = ignore
) -> Outcome:
    """Make the commits that earlier commands left owing; with `everything`, commit edits made by hand as well."""
    with writing(corpus, notify) as writer:
        elsewhere = writer.begun_elsewhere()
        writer.commit([owed for owed in writer.pending if owed not in elsewhere], None if everything else message)
        if everything and not writer.outcome.failure:
            writer.commit_everything(message)
        elif elsewhere and not writer.outcome.failure:
            writer.outcome.failure = CommitFailure("branch", why_not_here(elsewhere[0]))
        writer.outcome.warnings = list(dict.fromkeys(writer.outcome.warnings))
        return writer.outcome
