"""Adding what was found to the records' `updates`. Nothing that they hold is ever taken back."""

from collections.abc import Mapping, Sequence
from typing import Any

from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record
from litgit.corpus.retractions import Recorded, is_retracting, kind_of, standing_retractions, updates_of
from litgit.corpus.schema import violations
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import read_record
from litgit.corpus.writes.outcome import Notify, Outcome
from litgit.corpus.writes.owing import uncommitted_paths
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.fetching.retraction_warnings import drop_hooks_word
from litgit.text.wording import counted, some_of

_SUBJECT = "updates:"
_MOST_IN_A_MESSAGE = 50


def united(recorded: Sequence[Any], found: Sequence[Recorded]) -> list[Any]:
    """Each event once, in an order that does not depend on when it was found.

    A service's bare "retracted" gives way to the notice itself. What a person wrote stays as it is.
    """
    updates = list(recorded)
    for one in sorted(found, key=lambda one: "doi" not in one):
        if not any(_covers(held, one) for held in updates):
            updates = [held for held in updates if not (_is_bare(held) and _covers(one, held))] + [dict(one)]
    return sorted(updates, key=_place) if updates != list(recorded) else updates


def record_updates(corpus: Corpus, found: Mapping[str, Sequence[Recorded]], commit: bool, notify: Notify) -> Outcome:
    """In one commit. The records are read afresh, since asking may have taken long."""
    with writing(corpus, notify) as writer:
        warnings = writer.outcome.warnings
        files, lines = _updated_records(corpus, found, warnings)
        owed = [pending for pending in writer.pending if pending.message.startswith(_SUBJECT)]
        owed_paths = {path for pending in owed for path in pending.paths}
        loose = set(uncommitted_paths(corpus)) - owed_paths if files else set()
        if kept_out := frozenset(files.keys() & loose):
            warnings.append(f"Recorded, but left for you to commit with your other edits: {some_of(sorted(kept_out))}")
        if files:
            listed = [line for path, line in lines.items() if path not in kept_out]
            message = f"{_SUBJECT} {counted(len(listed), 'source')}\n\n" + "\n".join(listed[:_MOST_IN_A_MESSAGE])
            owed += writer.apply(Plan([Change(message, files, kept_out)]), commit=commit)
        if commit:
            writer.commit(owed)
        # The report says the same.
        drop_hooks_word(writer.outcome)
        return writer.outcome


def unconfirmed(record: Record, found: Sequence[Recorded]) -> list[Recorded]:
    """The retractions that a service once told of, and that none tells of now."""
    if any(map(is_retracting, found)):
        return []
    return [one for one in standing_retractions([*updates_of(record), *found]) if "told_by" in one]


def _updated_records(
    corpus: Corpus, found: Mapping[str, Sequence[Recorded]], warnings: list[str]
) -> tuple[dict[str, bytes], dict[str, str]]:
    """By its path, each record that changes, and its line in the commit's message."""
    tree, files, lines = WorkTree(corpus), {}, {}
    catalog = load_catalog(tree, corpus.settings.limits.nesting)
    for source, updates in sorted(found.items()):
        if (entry := catalog.get(source)) is None or entry.is_tombstone or entry.fault:
            warnings.append(f"{source} changed meanwhile, so its updates are not recorded. Run this again.")
            continue
        record, path = read_record(tree, entry), record_path(source)
        held = record.fields.get("updates", [])
        if fault := next(iter(violations("source", record.fields)), None):
            warnings.append(f"The updates of {source} are not recorded, as its record is not valid: {fault.message}")
        elif (after := united(held, updates)) != held:
            files[path] = Record({**record.fields, "updates": after}).to_bytes()
            lines[path] = f"- {source}: {', '.join(sorted({kind_of(one) for one in after if one not in held}))}"
    return files, lines


def _covers(held: Any, one: Recorded) -> bool:
    """Whether `one` says nothing that `held` does not."""
    if not isinstance(held, dict):
        return False
    if "doi" not in one and is_retracting(one) and not one.get("date"):
        return is_retracting(held)
    is_same_notice = "doi" not in one or str(held.get("doi")).lower() == one["doi"]
    is_same_day = "doi" in one or one.get("date") in (None, held.get("date"))
    return kind_of(held) == kind_of(one) and is_same_notice and is_same_day


def _is_bare(held: Any) -> bool:
    return isinstance(held, dict) and "told_by" in held and held.keys() <= {"kind", "told_by", "venue", "of"}


def _place(update: Any) -> tuple[str, ...]:
    said = Record(update if isinstance(update, dict) else {})
    return said.text("date") or "9999", said.text("kind") or "", said.text("doi") or ""
