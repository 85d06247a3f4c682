"""The one path by which a corpus is written: lock, validate, journal, move into place, commit those paths."""

import os
import re
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from litgit.corpus.cache import private_folder
from litgit.corpus.corpus import Corpus
from litgit.corpus.journal import (
    STAGING,
    PendingCommit,
    Targets,
    departures,
    finish_moves,
    load_journal,
    save_journal,
    stage,
)
from litgit.corpus.jsonfile import parse_json
from litgit.corpus.layout import OWN_PATHS, RECORD_NAME, SETTINGS_FILE, source_of
from litgit.corpus.originals import place_original
from litgit.corpus.plan import Plan
from litgit.corpus.schema import violations
from litgit.errors import LitgitError, describe_os_error
from litgit.git.committing import Cause, CommitError, commit_paths, signs_commits, switch_branch
from litgit.git.history import with_trailers
from litgit.git.hooks import hook_status
from litgit.text.wording import counted, some_of

# Told what a waiting user should know at once, as opposed to what the result will say.
Notify = Callable[[str], None]

_LOCK_WAIT_SECONDS = 600
_MOST_HOOK_LINES = 10
_SCRATCH = "scratch"
_BY_HAND = "commit"


def ignore(message: str) -> None:
    """The `Notify` of a caller who does not want to know."""


@dataclass(frozen=True)
class Commit:
    commit: str
    subject: str
    branch: str | None
    paths: list[str]


@dataclass(frozen=True)
class CommitFailure:
    cause: Cause
    message: str


@dataclass
class Outcome:
    """What became of a plan. After a failure the files are in place, and `pending` has what is still owed."""

    commits: list[Commit] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    failure: CommitFailure | None = None
    warnings: list[str] = field(default_factory=list)


class Writer:
    """Obtained from `writing`, and valid while that holds the lock."""

    def __init__(self, corpus: Corpus, notify: Notify) -> None:
        self.corpus = corpus
        self.outcome = Outcome()
        self._notify = notify
        self._journal = load_journal(corpus)
        if self._journal.is_under_way:
            finish_moves(corpus, self._journal)
            self.outcome.warnings.append(
                "An earlier command was interrupted while writing. Its files are now in place."
            )
        self.tidy()
        self._forget_settled()

    @property
    def scratch(self) -> Path:
        """For drafts. It is on the corpus's file system, so that they can be moved in rather than copied."""
        return private_folder(self.corpus, _SCRATCH)

    @property
    def pending(self) -> list[PendingCommit]:
        return list(self._journal.pending)

    def apply(self, plan: Plan) -> list[PendingCommit]:
        """Put the plan's files in place, all or none, and return the commits that this makes due."""
        files = {path: content for change in plan.changes for path, content in change.files.items()}
        removed = {path for change in plan.changes for path in change.removed} - files.keys()
        targets = Targets(self.corpus)
        for path in (*files, *removed):
            targets.require_file(path)
        for path, content in files.items():
            _validate(path, content)
        leaving = departures(targets, removed, plan.carried)
        due = [
            PendingCommit(change.message, paths, plan.branch, sorted(change.removed), change.undoes)
            for change in plan.changes
            if (paths := change.paths_to_commit)
        ]
        if files or removed or leaving:
            self._journal.moves, self._journal.departures = stage(self.corpus, files), leaving
            self._journal.pending += due
            save_journal(self.corpus, self._journal)
            finish_moves(self.corpus, self._journal)
        self._place_originals(plan)
        self._note_pending()
        return due

    def commit(self, due: Collection[PendingCommit], message: str | None = None, branch: str | None = None) -> None:
        """Make these commits in order, stopping at the first that git refuses. With a message, make them as one."""
        # Nothing can be checked, and so nothing committed, before the corpus itself is.
        founding = [p for p in self._journal.pending if due and SETTINGS_FILE in p.paths and p not in due]
        batches = [[p] for p in founding] + ([list(due)] if message and due else [[p] for p in due])
        try:
            for batch in batches:
                if batch[0] in founding:
                    self._commit(batch, batch[0].message, None)
                else:
                    self._commit(batch, message or batch[0].message, branch or batch[-1].branch)
        except CommitError as error:
            self.outcome.failure = CommitFailure(error.cause, str(error))
        self._note_pending()
        if self.outcome.commits:
            self._warn_of_unguarded_commits()

    def commit_everything(self, message: str | None) -> None:
        """Commit every change to the corpus's own files, whoever made it."""
        paths = uncommitted_paths(self.corpus)
        if not paths:
            return
        names = sorted({source_of(path) or path for path in paths})
        listed = "".join(f"\n- {name}" for name in names)
        default = f"edit: {some_of(names, 2)}" + (f"\n{listed}" if len(names) > 2 else "")
        try:
            self._make_commit(paths, with_trailers(message or default, _BY_HAND))
            self._warn_of_unguarded_commits()
        except CommitError as error:
            self.outcome.failure = CommitFailure(error.cause, str(error))
        self._forget_settled()

    def tidy(self) -> None:
        """Delete drafts that will never be used."""
        for name in (_SCRATCH,) if self._journal.is_under_way else (_SCRATCH, STAGING):
            shutil.rmtree(private_folder(self.corpus, name))

    def _place_originals(self, plan: Plan) -> None:
        for link in plan.stale_links:
            link.unlink(missing_ok=True)
        for original in plan.originals:
            try:
                place_original(self.corpus, original)
            except OSError as error:
                problem = f"its original could not be put under pdfs/: {describe_os_error(error)}"
                self.outcome.warnings.append(f"{original.source_id}: {problem}")

    def _commit(self, batch: list[PendingCommit], message: str, branch: str | None) -> None:
        if branch:
            switch_branch(self.corpus.repository, branch)
        # A file that has gone since was deleted by someone else, and that is theirs to commit.
        root = os.path.join(self.corpus.root, "")
        present = {path for owed in batch for path in owed.paths if os.path.lexists(root + path)}
        if paths := sorted(present.union(*(owed.removed for owed in batch))):
            # Several commits made as one reverse nothing exactly.
            undoes = batch[0].undoes if len(batch) == 1 else None
            self._make_commit(paths, with_trailers(message, _action(batch), undoes))
        self._journal.pending = [owed for owed in self._journal.pending if owed not in batch]
        save_journal(self.corpus, self._journal)

    def _make_commit(self, paths: list[str], message: str) -> None:
        repository, timeout = self.corpus.repository, None
        if signs_commits(repository):
            self._notify("Signing the commit. If this seems to hang, your key is waiting for a passphrase or a touch.")
            # The allowance per path is for the hook.
            timeout = self.corpus.settings.limits.stall_seconds + len(paths) / 20
        in_repository = [self.corpus.prefix + path for path in paths]
        commit, printed = commit_paths(repository, in_repository, message, timeout=timeout)
        said = [f"a hook said: {line}" for line in printed.split("\n") if line]
        self.outcome.warnings += said[:_MOST_HOOK_LINES]
        if more := len(said[_MOST_HOOK_LINES:]):
            self.outcome.warnings.append(
                f"a hook said {counted(more, 'more line')}. `litgit check` lists all problems."
            )
        if commit:
            self.outcome.commits.append(Commit(commit, message.partition("\n")[0], repository.branch(), paths))

    def _forget_settled(self) -> None:
        still_owed = owed_commits(self.corpus)
        if still_owed != self._journal.pending:
            self._journal.pending = still_owed
            save_journal(self.corpus, self._journal)
        self._note_pending()

    def _note_pending(self) -> None:
        self.outcome.pending = [owed.message.partition("\n")[0] for owed in self._journal.pending]

    def _warn_of_unguarded_commits(self) -> None:
        hooks = hook_status(self.corpus.repository)
        if not hooks.hooks[0].active:
            self.outcome.warnings.append(f"No hook is active, so commits are not checked. {hooks.remedy}")
        if self.outcome.commits and self.outcome.commits[-1].branch is None:
            made = counted(len(self.outcome.commits), "commit")
            self.outcome.warnings.append(f"HEAD is detached: no branch holds {made}. Keep with `git switch -c NAME`.")


@contextmanager
def writing(corpus: Corpus, notify: Notify = ignore) -> Iterator[Writer]:
    """Hold the corpus's write lock, having finished whatever an interrupted command left."""
    from filelock import FileLock, Timeout

    _ = corpus.repository  # fail before anything is written if there is none
    path = private_folder(corpus) / "lock"
    if path.is_symlink():
        path.unlink()
    lock = FileLock(path)
    try:
        lock.acquire(timeout=0.5)
    except Timeout:
        notify("Another litgit command is writing to this corpus. Waiting for it to finish.")
        try:
            lock.acquire(timeout=_LOCK_WAIT_SECONDS)
        except Timeout:
            raise LitgitError("another litgit command is still writing to this corpus. Try again later.") from None
    try:
        writer = Writer(corpus, notify)
        try:
            yield writer
        finally:
            writer.tidy()
    finally:
        lock.release()


def finish_commits(
    corpus: Corpus, *, everything: bool = False, message: str | None = None, notify: Notify = ignore
) -> Outcome:
    """Make the commits that earlier commands left owing; with `everything`, commit edits made by hand as well."""
    with writing(corpus, notify) as writer:
        writer.commit(writer.pending, None if everything else message)
        if everything and not writer.outcome.failure:
            writer.commit_everything(message)
        writer.outcome.warnings = list(dict.fromkeys(writer.outcome.warnings))
        return writer.outcome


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
    tracked = set(os.fsdecode(corpus.repository.read("ls-files", "-z", "--", corpus.prefix or ".")).split("\0"))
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


def _action(batch: list[PendingCommit]) -> str:
    """The command that planned these commits, whatever message they end up with."""
    names = {found[1] if (found := re.match(r"([a-z-]+):", owed.message)) else _BY_HAND for owed in batch}
    return names.pop() if len(names) == 1 else _BY_HAND


def _validate(path: str, content: bytes | Path) -> None:
    if path == SETTINGS_FILE or path.endswith(f"/{RECORD_NAME}"):
        value = parse_json(content.read_bytes() if isinstance(content, Path) else content)
        for violation in violations("settings" if path == SETTINGS_FILE else "source", value):
            raise LitgitError(f"{path} would not be valid, so nothing was written: {violation.message}")
