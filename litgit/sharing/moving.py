"""`litgit local keep` and `local share`: taking a text out of the commits to come, and putting it back."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import notes_path, record_path, source_of, text_path
from litgit.corpus.local import EARLIER, clean_text, hashes_of, sha256_of
from litgit.corpus.record import KEEP_LOCAL, Record
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source
from litgit.corpus.sparse import sparse_of
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.owing import owed_commits, uncommitted_paths
from litgit.corpus.writes.plan import Change, Plan
from litgit.importing.local.records import as_local
from litgit.importing.local.withdrawing import withdraw
from litgit.knowledge.drafting import is_untouched
from litgit.knowledge.excerpts import has_generated_summary, is_drafted_from_text
from litgit.knowledge.files import readable
from litgit.knowledge.guides import guide_path
from litgit.sharing.history import TextHistory
from litgit.sharing.report import LocalItem, LocalReport
from litgit.sharing.running import (
    carried_out,
    chosen_sources,
    invalid_record,
    is_local,
    message_for,
)
from litgit.text.decoding import DecodingError
from litgit.text.wording import counted, some_of


def keep_local(
    corpus: Corpus, names: Sequence[str] | None, *, dry_run: bool = False, notify: Notify = ignore
) -> LocalReport:
    """Move these sources' texts, or with None all, to `local/`. Earlier commits still hold them."""
    return carried_out(corpus, lambda: _plan_keeping(corpus, names), dry_run, notify, is_keeping=True)


def share_texts(
    corpus: Corpus, names: Sequence[str] | None, *, dry_run: bool = False, notify: Notify = ignore
) -> LocalReport:
    """Commit these sources' local texts, or with None all. The local files stay, for older commits."""
    return carried_out(corpus, lambda: _plan_sharing(corpus, names), dry_run, notify)


class _Mover:
    """Gathers the files of one commit. Each method says what became of one source."""

    def __init__(self, corpus: Corpus) -> None:
        self.tree = WorkTree(corpus)
        self.files: dict[str, bytes | Path] = {}
        self.removed: set[str] = set()

    def keep(self, source: Source) -> LocalItem:
        is_stub = source.text.kind == "stub"
        if (is_stub and source.record.fields.get(KEEP_LOCAL)) or (is_local(source) and not self.has_leftovers(source)):
            return LocalItem(source.id, "unchanged", "is local already")
        if obstacle := self._obstacle(source, text_path(source.id), guide_path(source.id, "route")):
            return LocalItem(source.id, "failed", obstacle)
        if is_stub:
            self._write(source, as_local(source.record, None))
            return LocalItem(source.id, "local", "is a stub; its text will be local when it comes")
        if not (source.text.path or is_local(source)):
            return LocalItem(source.id, "failed", source.text.reason)
        made = withdraw(self.tree, source.id, source.record)
        self.files |= made.files
        self.removed |= made.removed
        told = ["was local, but pieces of its text had come back, and are taken out"] if is_local(source) else []
        told += [f"another text was in its place, and is now {p}" for p in made.files if p.startswith(f"{EARLIER}/")]
        return LocalItem(source.id, "local", "; ".join(told) or None)

    def has_leftovers(self, source: Source) -> bool:
        """Of a local source. A merge can bring back its text, its summary or a route that was drafted from it."""
        routes = readable(self.tree, [guide_path(source.id, "route")])
        is_drafted = any(is_drafted_from_text(source.id, source.record, route) for _, route in routes)
        return is_drafted or has_generated_summary(source.record) or bool(self.tree.stamp(text_path(source.id)))

    def share(self, source: Source) -> LocalItem:
        fields, text = source.record.fields, text_path(source.id)
        is_unmarked = self.tree.stamp(text) and fields.get(KEEP_LOCAL) is not False
        if not (is_local(source) or fields.get(KEEP_LOCAL) or is_unmarked):
            return LocalItem(source.id, "unchanged", "is not local")
        if obstacle := self._obstacle(source):
            return LocalItem(source.id, "failed", obstacle)
        shared = {key: value for key, value in fields.items() if key not in (KEEP_LOCAL, "text_sha256")}
        if not is_local(source) and self.tree.stamp(text):
            self._write(source, Record({**shared, KEEP_LOCAL: False}))
            return LocalItem(source.id, "shared", "its record now says that its text is shared on purpose")
        if not is_local(source):
            self._write(source, Record(shared))
            return LocalItem(source.id, "shared", "its text is no longer bound to be local")
        if not source.text.path:
            return LocalItem(source.id, "failed", source.text.reason)
        try:
            content = clean_text(self.tree.read(source.text.path))
        except DecodingError as error:
            return LocalItem(source.id, "failed", f"{source.text.path} {error}")
        if self.tree.stamp(text) and sha256_of(content) not in hashes_of(self.tree.read(text)):
            return LocalItem(source.id, "failed", f"{text} is in the way, and is another text; move it away")
        self.files[text] = content
        self._write(source, Record({**shared, "fulltext": "yes", KEEP_LOCAL: False}))
        return LocalItem(source.id, "shared")

    def report(self, action: str, items: list[LocalItem], warnings: list[str]) -> LocalReport:
        """Someone's edits to a record are theirs to commit, and the text has to go with the record."""
        if not (self.files or self.removed):
            return LocalReport(items, outcome=Outcome(warnings=warnings))
        corpus = self.tree.corpus
        owed = {path for commit in owed_commits(corpus) for path in commit.paths}
        loose = set(uncommitted_paths(corpus)) - owed
        ids = sorted({source for path in (*self.files, *self.removed) if (source := source_of(path))})
        edited = [source for source in ids if record_path(source) in loose]
        if edited and not corpus.repository.operation_under_way():
            warnings.append(
                f"Left for `litgit commit --all`, since their records had uncommitted changes: {some_of(edited)}"
            )
        waiting = set(edited)
        kept_out = frozenset(path for path in (*self.files, *self.removed) if source_of(path) in waiting)
        message = message_for(action, [source for source in ids if source not in waiting] or ids)
        change = Change(message, self.files, kept_out, frozenset(self.removed))
        return LocalReport(items, Plan([change]), Outcome(warnings=warnings))

    def _obstacle(self, source: Source, *paths: str) -> str | None:
        return sparse_of(self.tree).obstacle([record_path(source.id), *paths]) or invalid_record(source)

    def _write(self, source: Source, record: Record) -> None:
        self.files[record_path(source.id)] = record.to_bytes()


def _plan_keeping(corpus: Corpus, names: Sequence[str] | None) -> LocalReport:
    mover = _Mover(corpus)
    sources, failed = chosen_sources(
        corpus, names, lambda source: mover.has_leftovers(source) if is_local(source) else source.text.kind != "stub"
    )
    history = TextHistory(corpus, load_catalog(mover.tree, corpus.settings.limits.nesting))
    items = [
        replace(item, in_history=True, pushed_to=history.pushed_to(item.id))
        if item.status != "failed" and history.holds(item.id)
        else item
        for item in map(mover.keep, sources)
    ]
    warnings = _of_history(items) + _of_writing(mover, [item.id for item in items if item.status == "local"])
    if names is None and not corpus.settings.local_texts:
        warnings.append(
            'New texts are still committed. To keep those local too, set "local_texts": true in litgit.json.'
        )
    return mover.report("keep", items + failed, warnings)


def _plan_sharing(corpus: Corpus, names: Sequence[str] | None) -> LocalReport:
    sources, failed = chosen_sources(corpus, names, lambda s: is_local(s) or bool(s.record.fields.get(KEEP_LOCAL)))
    mover = _Mover(corpus)
    items = list(map(mover.share, sources))
    warnings = []
    if count := sum(path == text_path(source_of(path) or "") for path in mover.files):
        warnings.append(
            f"This puts {counted(count, 'text')} into git's history, for everyone who can read what you push. "
            "Before you push, make sure that you may share that."
        )
    if names is None and corpus.settings.local_texts:
        warnings.append('New texts are still local. To share those too, take "local_texts" out of litgit.json.')
    return mover.report("share", items + failed, warnings)


def _of_history(items: list[LocalItem]) -> list[str]:
    pushed = [item.id for item in items if item.pushed_to]
    unpushed = [item.id for item in items if item.in_history and not item.pushed_to]
    remotes = some_of(sorted({remote for item in items for remote in item.pushed_to}))
    warnings = [
        f"The text of {some_of(ids)} stays in git's history, {fate}"
        for ids, fate in (
            (pushed, f"and has been pushed to {remotes}: whoever can read that can read the text."),
            (
                unpushed,
                "and as far as this clone knows has not been pushed. Your next push would send it all the same.",
            ),
        )
        if ids
    ]
    purge = "Only rewriting history takes it out; litgit's docs/reference/guarding/local-texts.md says how."
    return warnings + [purge] * bool(warnings)


def _of_writing(mover: _Mover, ids: list[str]) -> list[str]:
    routes = dict(readable(mover.tree, [guide_path(source, "route") for source in ids]))
    written = [path for path, route in routes.items() if not is_untouched(source_of(path) or "", route)]
    written += filter(mover.tree.stamp, (path for s in ids for path in (guide_path(s, "card"), notes_path(s))))
    return [f"Still committed, with whatever they quote: {some_of(sorted(written))}"] if written else []
