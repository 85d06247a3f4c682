"""Texts that an earlier import wrote and no commit holds yet. An import that asks for local texts takes them back."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from litgit.corpus.layout import text_path
from litgit.corpus.local import require_ignored
from litgit.corpus.record import KEEP_LOCAL
from litgit.corpus.snapshot import part_of_commit
from litgit.importing.decision import Decision, ImportItem
from litgit.importing.holdings import Holdings
from litgit.importing.local.records import committed_hint
from litgit.importing.local.withdrawing import withdraw
from litgit.text.wording import clauses

_TAKEN_BACK = "its text was in no commit yet, and is now local"


def take_back(holdings: Holdings, ids: Iterable[str], owed: Collection[str], *, is_asked: bool) -> dict[str, Decision]:
    """Unless `is_asked`, only the corpus's setting speaks for it, and a source that is shared stays so."""
    corpus, tree, decisions = holdings.corpus, holdings.tree, {}
    present = [s for s in sorted(set(ids)) if tree.stamp(text_path(s)) and _is_sound(holdings, s)]
    head = corpus.repository.resolve("HEAD") if present else None
    committed = part_of_commit(corpus, head, list(map(text_path, present))) if head else None
    for source_id in present:
        record, had_one = holdings.record(source_id), committed and committed.stamp(text_path(source_id))
        is_waiting = not had_one or text_path(source_id) in owed
        is_shared = had_one or record.fields.get(KEEP_LOCAL) is False
        if record.text("fulltext") == "yes" and is_waiting and (is_asked or not is_shared):
            made = withdraw(tree, source_id, record)
            require_ignored(corpus, made.files)
            holdings.put(source_id, made.record)
            reason = _TAKEN_BACK + "; an earlier one stays in git's history" * bool(had_one)
            decisions[source_id] = Decision(
                "updated", source_id, reason, made.record, made.files, removed=frozenset(made.removed)
            )
    return decisions


def _is_sound(holdings: Holdings, source_id: str) -> bool:
    entry = holdings.catalog.get(source_id)
    return bool(entry and not entry.fault)


def with_taking_back(item: ImportItem, decision: Decision | None) -> ImportItem:
    if decision is None:
        return item
    earlier = (item.reason or "").replace(committed_hint(decision.id or ""), "").strip("; ")
    reason = clauses(earlier, decision.reason)
    return replace(item, status="updated" if item.status == "unchanged" else item.status, reason=reason)
