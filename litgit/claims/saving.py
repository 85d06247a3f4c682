"""Writing a finding back, under the lock, so that readers can report at the same time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from litgit.claims.findings import Finding
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.writes.outcome import Notify, Outcome
from litgit.corpus.writes.owing import owed_commits
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.text.markers import CONFLICT_MARKER
from litgit.text.wording import printable, shorten


@dataclass(kw_only=True)
class FindingReport:
    finding: Finding
    outcome: Outcome = field(default_factory=Outcome)


SomeReport = TypeVar("SomeReport", bound=FindingReport)


def save_finding(
    corpus: Corpus, build: Callable[[], tuple[SomeReport, str]], *, dry_run: bool, commit: bool, notify: Notify
) -> SomeReport:
    """`build` gives the finding as it should be, and what to call the commit."""
    if dry_run:
        return build()[0]
    with writing(corpus, notify) as writer:
        report, subject = build()
        path, content, tree = report.finding.path, report.finding.text.encode(), WorkTree(corpus)
        if tree.stamp(path) and CONFLICT_MARKER.search(tree.read(path).decode(errors="replace")):
            raise LitgitError(f"{path} holds git's conflict markers. Keep both sides' reports, and delete the markers.")
        writer.outcome.warnings += report.outcome.warnings
        owed = [pending for pending in owed_commits(corpus) if path in pending.paths]
        if not tree.stamp(path) or tree.read(path) != content:
            is_edited = not owed and tree.stamp(path) and corpus.repository.uncommitted(corpus.prefix + path)
            if is_edited:
                writer.outcome.warnings.append(f"{path} holds edits of yours, so it is left for `litgit commit --all`.")
            message = f"claim: {printable(shorten(subject, 200))}"
            change = Change(message, {path: content}, frozenset([path] if is_edited else ()))
            owed += writer.apply(Plan([change]), commit=commit)
        if commit:
            writer.commit(owed)
        # The hook repeats its cautions on all the file's quotes, and the new one's have just been given.
        writer.outcome.warnings = [warning for warning in writer.outcome.warnings if " quote-caution " not in warning]
        report.outcome = writer.outcome
        return report
