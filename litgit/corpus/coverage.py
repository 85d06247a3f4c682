"""Which sources have a text to search, and why the others have none."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from litgit.corpus.catalog import Entry, living, load_catalog
from litgit.corpus.layout import TEXT_NAME, local_text_path, record_path, text_path
from litgit.corpus.snapshot import Snapshot, WorkTree
from litgit.corpus.sparse import OUTSIDE, REMEDY, sparse_of
from litgit.errors import describe_os_error
from litgit.text.decoding import decode
from litgit.text.wording import counted

Kind = Literal["text", "stub", "rejected", "local-unavailable", "not-checked-out", "missing"]

# These name no source, so that a search tells of any number of them in one line.
LOCAL_ABSENT = "its text is local, and not on this machine; `litgit local restore` makes it from your own copy"
LOCAL_DIFFERS = (
    "its file under local/ is not the text that the record describes; "
    "`litgit local record` accepts your corrections, and `litgit local restore` makes the recorded text"
)

_LABELS: dict[Kind, tuple[str, str]] = {
    "text": ("has text", "have text"),
    "stub": ("is a stub", "are stubs"),
    "rejected": ("has a rejected text", "have rejected texts"),
    "local-unavailable": ("has a local text that is not here", "have local texts that are not here"),
    "not-checked-out": (f"is {OUTSIDE}", f"are {OUTSIDE}"),
    "missing": ("has lost its text", "have lost their texts"),
}


class TextState(NamedTuple):
    """`path` and `stamp` are set if there is a text to search; `reason`, if anything of the work is not in it."""

    kind: Kind
    reason: str | None = None
    path: str = ""
    stamp: str = ""

    @property
    def is_elsewhere(self) -> bool:
        """Whether nothing is wrong with the corpus, and only this machine lacks the text."""
        return self.kind in ("local-unavailable", "not-checked-out")


def living_sources(tree: WorkTree, *, brief: bool = False) -> tuple[list[Entry], dict[str, TextState]]:
    """Every source, and by its id the state of its text."""
    entries = living(load_catalog(tree, tree.corpus.settings.limits.nesting, brief=brief))
    stamps = tree.stamps_in_sources([entry.id for entry in entries], TEXT_NAME)
    # Every search waits for this, so the usual case is spelt out, and made in the quickest way.
    return entries, {
        entry.id: tuple.__new__(TextState, ("text", entry.gap, text_path(entry.id), stamp))
        if stamp and entry.fulltext == "yes"
        else _state(tree, entry, stamp)
        for entry, stamp in zip(entries, stamps, strict=True)
    }


def text_state(tree: WorkTree, entry: Entry) -> TextState:
    return _state(tree, entry, tree.stamp(text_path(entry.id)))


def _state(tree: WorkTree, entry: Entry, stamp: str | None) -> TextState:
    if entry.fulltext == "rejected":
        return TextState("rejected", "its text was rejected")
    if entry.fulltext == "local":
        return _local_state(tree, entry)
    path = text_path(entry.id)
    if stamp:
        return TextState("text", entry.gap if entry.fulltext != "no" else None, path, stamp)
    if entry.fulltext != "no" and (is_left_out(tree, path) or is_left_out(tree, record_path(entry.id))):
        return TextState("not-checked-out", f"its text is {OUTSIDE}; {REMEDY}")
    if entry.fulltext == "yes":
        return TextState("missing", "its text.md is missing")
    return TextState("stub", f"stub, {entry.gap or entry.fault or 'no text'}")


def is_left_out(snapshot: Snapshot, path: str) -> bool:
    """Whether git has the file, and a sparse checkout keeps it from this work tree."""
    return isinstance(snapshot, WorkTree) and sparse_of(snapshot).leaves_out(path)


def unseen_records(entries: Iterable[Entry]) -> str | None:
    """Why a name that no readable record has may be a source's all the same."""
    count = sum(OUTSIDE in (entry.fault or "") for entry in entries)
    return f"{counted(count, 'record is', 'records are')} {OUTSIDE}, and not fetched; {REMEDY}" if count else None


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
    from litgit.corpus.local import local_texts_of

    texts, path = local_texts_of(tree), local_text_path(entry.id)
    try:
        if found := texts.find(entry):
            return TextState("text", entry.gap, *found)
    except OSError as error:
        return TextState("local-unavailable", f"its local text cannot be read: {describe_os_error(error)}")
    if tree.is_link(path) or tree.is_link(path.partition("/")[0]):
        return TextState("local-unavailable", "its local text lies behind a link, which litgit does not follow")
    return TextState("local-unavailable", LOCAL_DIFFERS if texts.stamp(path) else LOCAL_ABSENT)
