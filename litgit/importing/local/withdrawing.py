"""Moving a text from its source's folder to `local/`, and taking its pieces out of the files that stay."""

from dataclasses import dataclass, field
from pathlib import Path

from litgit.corpus.layout import record_path, text_path
from litgit.corpus.local import earlier_path, hashes_of, local_texts_of
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.importing.local.records import as_local
from litgit.knowledge.excerpts import is_draft
from litgit.knowledge.files import readable
from litgit.knowledge.guides import guide_path


@dataclass
class Withdrawal:
    record: Record
    files: dict[str, bytes | Path] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)


def withdraw(tree: WorkTree, source_id: str, record: Record) -> Withdrawal:
    """For a source that has a `text.md`, or is local already. For the latter there may be nothing to change."""
    text, result = text_path(source_id), Withdrawal(record)
    sha256 = record.text("text_sha256") if record.text("fulltext") == "local" else None
    if tree.stamp(text):
        content = tree.read(text)
        hashes = hashes_of(content)
        sha256 = sha256 or hashes[-1]
        is_its_text = sha256 in hashes
        placed = local_texts_of(tree).placed(source_id, content, sha256) if is_its_text else None
        result.files |= placed or {earlier_path(hashes[-1]): content}
        result.removed.add(text)
    result.record = as_local(record, sha256)
    if result.record.fields != record.fields or result.removed:
        result.files[record_path(source_id)] = result.record.to_bytes()
    for path, route in readable(tree, [guide_path(source_id, "route")]):
        if is_draft(source_id, route):
            from litgit.knowledge.drafting import draft_route

            if (draft := draft_route(source_id, result.record, "")) is None:
                result.removed.add(path)
            elif draft != route:
                result.files[path] = draft.encode()
    return result
