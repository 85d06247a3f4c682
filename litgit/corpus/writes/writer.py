"""The one path by which a corpus is written: lock, validate, journal, move into place, commit those paths."""

import os
import re
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from litgit.corpus.cache import private_folder
from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import DEFAULT_NESTING, parse_json
from litgit.corpus.layout import CACHE, JOURNAL, ORIGINALS, RECORD_NAME, SETTINGS_FILE, is_own, source_of
from litgit.corpus.originals import Original, place_original
from litgit.corpus.schema import violations
from litgit.corpus.snapshot import part_of_commit
from litgit.corpus.sparse import SparseCheckout, is_partial_clone
from litgit.corpus.writes.ignoring import guard_local_texts, guard_originals
from litgit.corpus.writes.journal import Journal, PendingCommit, load_journal, save_journal
from litgit.corpus.writes.locking import write_lock
from litgit.corpus.writes.moving import STAGING, Targets, departures, finish_moves, stage
from litgit.corpus.writes.outcome import Commit, CommitFailure, Notify, Outcome, ignore
from litgit.corpus.writes.owing import owed_commits, uncommitted_paths
from litgit.corpus.writes.plan import Plan
from litgit.corpus.writes.recovering import (
    INTERRUPTED,
    MOMENT_SECONDS,
    obstacle_to_finishing,
    position_of_head,
    roll_back,
    why_not_here,
)
from litgit.errors import LitgitError, describe_os_error
from litgit.git.committing import CommitError, commit_paths, signs_commits, switch_branch
from litgit.git.history import with_trailers
from litgit.git.hooks import hook_status
from litgit.git.pre_commit_framework import where_edits_wait
from litgit.git.repository import as_fields
from litgit.git.turns import clear_dead_turns, commits_begun, taking_turn
from litgit.text.wording import counted, some_of

_MOST_HOOK_LINES = 10
_SCRATCH = "scratch"
_BY_HAND = "commit"


class Writer:
    """Obtained from `writing`, and valid while that holds the lock."""

    def __init__(self, corpus: Corpus, notify: Notify) -> None:
        self.corpus = corpus
        self.outcome = Outcome()
        self.codes_told: list[str] = []  # of warnings that the command gives itself, and the hook would repeat
        self._notify = notify
        self._journal = load_journal(corpus)
        self.recovery: list[str] = []  # what was done about an interrupted command
        self._looked: tuple[int, str | None] = 0, None

    def start_planning(self) -> None:
        """What a plan is made from is read after this moment, and must still be so when the plan is applied."""
        self._looked = time.time_ns(), self.corpus.repository.branch()

    def recover(self, *, commit: bool, hold_texts: bool = False) -> None:
        """Finish or take back what an interrupted command left, and say which. Only files, unless `commit`."""
        said, journal = self.recovery, self._journal
        self._clear_dead_turns()
        with suppress(OSError):  # it is tried again, and must succeed, before a text is written
            guard_local_texts(self.corpus)
        guard_originals(self.corpus)
        if journal.is_under_way:
            said.append(self._finish_or_roll_back())
        elif journal.originals or journal.stale_links:
            self._place_originals()
            said.append(f"{INTERRUPTED}. Finished: its originals are now under {ORIGINALS}/.")
        begun = [owed for owed in journal.pending if owed.begun_on]
        if self.tidy() and not (said or begun):
            said.append(f"{INTERRUPTED}, and left nothing half done. Its drafts were deleted.")
        self.forget_settled()
        if hold_texts and (held := [owed for owed in journal.pending if owed.begun_on and owed.brings_text]):
            said.append(
                f"{INTERRUPTED} ({held[0].subject}). Its commit holds texts, so it is not made now. "
                "`litgit commit` commits those that you do not make local."
            )
        elif commit and begun:
            said += self._finish_commits(begun)
        elif any(owed.begun_on for owed in journal.pending):
            said.append("Its commit is left to `litgit commit`, or to the next command that writes.")

    @property
    def scratch(self) -> Path:
        """For drafts. It is on the corpus's file system, so that they can be moved in rather than copied."""
        return private_folder(self.corpus, _SCRATCH)

    @property
    def pending(self) -> list[PendingCommit]:
        return list(self._journal.pending)

    def apply(self, plan: Plan, *, commit: bool = True) -> list[PendingCommit]:
        """Put the plan's files in place, all or none, and return the commits that this makes due.

        `commit` says whether the caller means to make them, and so whether the next command should if this one dies.
        """
        files = {path: content for change in plan.changes for path, content in change.files.items()}
        removed = {path for change in plan.changes for path in change.removed} - files.keys()
        SparseCheckout(self.corpus).require_checked_out((*files, *removed))
        targets = Targets(self.corpus)
        for path in (*files, *removed):
            targets.require_file(path)
        for path, content in files.items():
            _validate(path, content, self.corpus)
        leaving = departures(targets, removed, plan.carried)
        head = self._require_as_planned(targets, [*files, *removed]) if files or removed or leaving else ""
        due = [
            PendingCommit(c.message, paths, plan.branch, sorted(c.removed), c.undoes, head if commit else None)
            for c in plan.changes
            if (paths := c.paths_to_commit)
        ]
        originals = [(o.source_id, o.source_format, os.path.abspath(o.file), o.copy) for o in plan.originals]
        stale_links = [link.name for link in plan.stale_links]
        if head or originals or stale_links:
            guard_local_texts(self.corpus, [*files, *plan.carried.values()])
            moves, pending = stage(self.corpus, targets, files), self._journal.pending + due
            self._move(Journal(moves, leaving, head, len(due), pending, stale_links, originals))
            self._looked = time.time_ns(), self._looked[1]
        self._note_pending()
        return due

    def unstage_withdrawn(self, plan: Plan) -> None:
        """For a plan that makes texts local: a commit that was cut short may have left them in git's index."""
        repository, removed = self.corpus.repository, sorted(path for c in plan.changes for path in c.removed)
        head = repository.resolve("HEAD") if removed else None
        committed = part_of_commit(self.corpus, head, removed) if head else None
        self._update_index([path for path in removed if not (committed and committed.stamp(path))], "--force-remove")

    def apply_and_stage(self, plan: Plan) -> None:
        """In the middle of a merge or a rebase, whose own commit is to take the files."""
        paths = frozenset(path for change in plan.changes for path in (*change.files, *change.removed) if is_own(path))
        self.apply(replace(plan, changes=[replace(change, kept_out=paths) for change in plan.changes]))
        self._update_index(sorted(paths), "--add", "--remove")

    def commit(self, due: Collection[PendingCommit], message: str | None = None, branch: str | None = None) -> None:
        """Make these commits in order, stopping at the first that git refuses. With a message, make them as one."""
        # Nothing can be checked, and so nothing committed, before the corpus itself is.
        founding = [p for p in self._journal.pending if due and SETTINGS_FILE in p.paths and p not in due]
        if founding and self.corpus.repository.is_committed(self.corpus.prefix + SETTINGS_FILE):
            founding = []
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
        self._looked = time.time_ns(), self.outcome.commits[-1].branch if self.outcome.commits else self._looked[1]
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
        self.forget_settled()

    def begun_elsewhere(self) -> list[PendingCommit]:
        """The commits of an interrupted command that belong on another branch than the current one."""
        begun = [owed for owed in self._journal.pending if owed.begun_on]
        here = position_of_head(self.corpus) if begun else None
        return [owed for owed in begun if here not in (owed.begun_on, owed.branch)]

    def tidy(self) -> bool:
        """Delete drafts that will never be used. Returns whether there were any."""
        cache = self.corpus.root / CACHE
        folders = [cache / _SCRATCH, *(() if self._journal.is_under_way else (cache / STAGING,))]
        found = [path for path in (*folders, *cache.glob(f"{JOURNAL}.*.new")) if os.path.lexists(path)]
        for path in found:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        return bool(found)

    def close(self) -> None:
        """The command has ended in good order, so whatever it leaves uncommitted is left on purpose."""
        elsewhere = self.begun_elsewhere()
        pending = [owed if owed in elsewhere else replace(owed, begun_on=None) for owed in self._journal.pending]
        if pending != self._journal.pending:
            self._journal.pending = pending
            with suppress(OSError):  # on a full disk, the next command merely tries the commit again
                save_journal(self.corpus, self._journal)

    def _update_index(self, paths: list[str], *options: str) -> None:
        if paths:
            listed = as_fields(self.corpus.prefix + path for path in paths)
            with taking_turn(self.corpus.repository) as turn, turn.editing_index() as index:
                turn.repository.read("update-index", *options, "-z", "--stdin", stdin=listed, index=index)

    def _clear_dead_turns(self) -> None:
        repository = self.corpus.repository
        begun = commits_begun(repository)
        if locks := clear_dead_turns(repository, MOMENT_SECONDS):
            self.recovery.append(f"{INTERRUPTED} inside git. Its locks were removed: {', '.join(locks)}.")
        killed = [since for index, since in begun.items() if not index.exists()]
        if killed and (advice := where_edits_wait(repository, min(killed))):
            self.recovery.append(f"{INTERRUPTED} while it was committing. {advice}")

    def _require_as_planned(self, targets: Targets, paths: list[str]) -> str:
        """The lock holds back neither git nor an editor, and converting can take an hour. Returns where HEAD is."""
        (since, branch), now = self._looked, time.time_ns()
        if self.corpus.repository.branch() != branch:
            raise LitgitError("the branch was switched while litgit was working, so nothing was written. Run it again.")
        if changed := [path for path in paths if since < targets.modified(path) <= now]:
            names = some_of(sorted(changed))
            raise LitgitError(f"{names} changed while litgit was working, so nothing was written. Run it again.")
        return branch or position_of_head(self.corpus)

    def _move(self, journal: Journal) -> None:
        try:
            self._journal = journal
            save_journal(self.corpus, journal)
            finish_moves(self.corpus, journal)
        except BaseException:
            with suppress(OSError):  # then the journal stays, for the next command
                roll_back(self.corpus, journal)
                save_journal(self.corpus, journal)
            raise
        self._place_originals()

    def _finish_or_roll_back(self) -> str:
        journal = self._journal
        what = f" ({journal.pending[-1].subject})" if journal.due else ""
        if obstacle := obstacle_to_finishing(self.corpus, journal):
            uncommitted = set(uncommitted_paths(self.corpus))
            roll_back(self.corpus, journal, lambda path: is_own(path) and path not in uncommitted)
            save_journal(self.corpus, journal)
            return f"{INTERRUPTED}{what}. Rolled back, because {obstacle}. Your own edits stay. Run it again."
        finish_moves(self.corpus, journal)
        self._place_originals()
        return f"{INTERRUPTED}{what}. Finished: its files are now in place."

    def _finish_commits(self, begun: list[PendingCommit]) -> list[str]:
        elsewhere = self.begun_elsewhere()
        due = [owed for owed in self._journal.pending if owed.begun_on and owed not in elsewhere]
        said = [f"{INTERRUPTED}. {why_not_here(owed)}" for owed in elsewhere[:1]]
        if due:
            self.commit(due)
            failure, self.outcome.failure = self.outcome.failure, None
            how = f"Its commit failed, and waits for `litgit commit`: {failure.message}" if failure else None
            said.append(f"{INTERRUPTED} ({due[0].subject}). {how or 'Finished: it is now committed.'}")
        return said or [f"{INTERRUPTED} ({begun[0].subject}). Finished: nothing was left to commit."]

    def _place_originals(self) -> None:
        """The last steps, once the corpus's own files are in place."""
        journal, folder = self._journal, self.corpus.root / ORIGINALS
        journal.moves, journal.departures, journal.due = [], [], 0
        # Copying takes long, and readers need not wait for it.
        if any(copy for *_, copy in journal.originals):
            save_journal(self.corpus, journal)
        for link in (folder / name for name in journal.stale_links):
            if link.is_symlink() and not folder.is_symlink():
                link.unlink()
        for source_id, source_format, file, copy in journal.originals:
            try:
                place_original(self.corpus, Original(source_id, source_format, Path(file), copy))
            except OSError as error:
                problem = f"its original could not be put under pdfs/: {describe_os_error(error)}"
                self.outcome.warnings.append(f"{source_id}: {problem}")
        if journal.originals:
            guard_originals(self.corpus)
        journal.stale_links, journal.originals = [], []
        save_journal(self.corpus, journal)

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
        if is_partial_clone(repository):
            self._notify("This is a partial clone: to check the commit, git may fetch records and texts that it lacks.")
        if signs_commits(repository):
            self._notify("Signing the commit. If this seems to hang, your key is waiting for a passphrase or a touch.")
            # The allowance per path is for the hook.
            timeout = self.corpus.settings.limits.stall_seconds + len(paths) / 20
        in_repository = [self.corpus.prefix + path for path in paths]
        commit, printed = commit_paths(repository, in_repository, message, timeout=timeout)
        lines = (line for line in printed.split("\n") if not any(f": {code} " in line for code in self.codes_told))
        said = [f"a hook said: {line}" for line in lines if line]
        self.outcome.warnings += said[:_MOST_HOOK_LINES]
        if more := len(said[_MOST_HOOK_LINES:]):
            self.outcome.warnings.append(
                f"a hook said {counted(more, 'more line')}. `litgit check` lists all problems."
            )
        if commit:
            self.outcome.commits.append(Commit(commit, message.partition("\n")[0], repository.branch(), paths))

    def forget_settled(self) -> None:
        """Drop from the owed commits whatever has since been committed or deleted."""
        still_owed = owed_commits(self.corpus)
        if still_owed != self._journal.pending:
            self._journal.pending = still_owed
            save_journal(self.corpus, self._journal)
        self._note_pending()

    def _note_pending(self) -> None:
        self.outcome.pending = [owed.subject for owed in self._journal.pending]

    def _warn_of_unguarded_commits(self) -> None:
        hooks = hook_status(self.corpus.repository)
        if not hooks.hooks[0].active:
            self.outcome.warnings.append(hooks.warning)
        if self.outcome.commits and self.outcome.commits[-1].branch is None:
            made = counted(len(self.outcome.commits), "commit")
            self.outcome.warnings.append(f"HEAD is detached: no branch holds {made}. Keep with `git switch -c NAME`.")


@contextmanager
def writing(corpus: Corpus, notify: Notify = ignore, *, hold_texts: bool = False) -> Iterator[Writer]:
    """Hold the corpus's write lock, having finished or rolled back whatever an interrupted command left.

    With `hold_texts`, its commit is not made if that has a text, which the caller may be about to make local.
    """
    _ = corpus.repository  # fail before anything is written if there is none
    with write_lock(corpus, notify):
        writer = Writer(corpus, notify)
        try:
            writer.recover(commit=True, hold_texts=hold_texts)
            writer.outcome.warnings[:0] = writer.recovery
            writer.start_planning()
            yield writer
            writer.close()
        except BaseException:
            for line in writer.recovery:  # no outcome will tell it
                notify(line)
            raise
        finally:
            # The journal on disk may still name what is staged.
            with suppress(OSError):
                if not load_journal(corpus).is_under_way:
                    writer.tidy()


def _action(batch: list[PendingCommit]) -> str:
    """The command that planned these commits, whatever message they end up with."""
    names = {found[1] if (found := re.match(r"([a-z-]+):", owed.message)) else _BY_HAND for owed in batch}
    return names.pop() if len(names) == 1 else _BY_HAND


def _validate(path: str, content: bytes | Path, corpus: Corpus) -> None:
    if path == SETTINGS_FILE or path.endswith(f"/{RECORD_NAME}"):
        # The settings on disk may be the very ones that are being mended, or not be there yet.
        nesting = DEFAULT_NESTING if path == SETTINGS_FILE else corpus.settings.limits.nesting
        value = parse_json(content.read_bytes() if isinstance(content, Path) else content, nesting)
        for violation in violations("settings" if path == SETTINGS_FILE else "source", value):
            raise LitgitError(f"{path} would not be valid, so nothing was written: {violation.message}")
