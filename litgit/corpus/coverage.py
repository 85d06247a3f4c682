"""Which sources have a text to search, and why the others have none."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from litgit.corpus.catalog import Entry
from litgit.corpus.layout import LOCAL_TEXTS, local_text_path, text_path
from litgit.corpus.snapshot import WorkTree
from litgit.text.decoding import decode
from litgit.text.wording import counted

Kind = Literal["text", "stub", "rejected", "local-unavailable", "missing"]

_LABELS: dict[Kind, tuple[str, str]] = {
    "text": ("has text", "have text"),
    "stub": ("is a stub", "are stubs"),
    "rejected": ("has a rejected text", "have rejected texts"),
    "local-unavailable": ("has a local text that is not here", "have local texts that are not here"),
    "missing": ("has lost its text", "have lost their texts"),
}


class TextState(NamedTuple):
    """`path` and `stamp` are set if there is a text to search; `reason`, if anything of the work is not in it."""

    kind: Kind
    reason: str | None = None
    path: str = ""
    stamp: str = ""


def text_state(tree: WorkTree, entry: Entry) -> TextState:
    if entry.fulltext == "rejected":
        return TextState("rejected", "its text was rejected")
    if entry.fulltext == "local":
        return _local_state(tree, entry)
    path = text_path(entry.id)
    stamp = tree.stamp(path)
    if stamp:
        return TextState("text", entry.gap if entry.fulltext != "no" else None, path, stamp)
    if entry.fulltext == "yes":
        return TextState("missing", "its text.md is missing")
    return TextState("stub", f"stub, {entry.gap or entry.fault or 'no text'}")


def decode_text(content: bytes) -> str:
    """A stored text as every job reads it, however an editor has saved it since."""
    return unicodedata.normalize("NFC", decode(content).text)


def describe_coverage(kinds: Iterable[Kind]) -> str:
    """`60 sources: 14 have text, 46 are stubs`."""
    counts = Counter(kinds)
    if not counts:
        return "0 sources"
    shown = [kind for kind in _LABELS if counts[kind] or kind in ("text", "stub")]
    parts = [f"{counts[kind]:,} {_LABELS[kind][counts[kind] != 1]}" for kind in shown]
    return f"{counted(counts.total(), 'source')}: {', '.join(parts)}"


def _local_state(tree: WorkTree, entry: Entry) -> TextState:
    import hashlib

    path = local_text_path(entry.id)
    stamp = None if tree.is_link(LOCAL_TEXTS) else tree.stamp(path)
    if stamp is None:
        return TextState("local-unavailable", f"its text is local, and {path} is not on this machine")
    if hashlib.sha256(tree.read(path)).hexdigest() != entry.text_sha256:
        return TextState("local-unavailable", f"{path} is not the text that the record describes")
    return TextState("text", entry.gap, path, stamp)
