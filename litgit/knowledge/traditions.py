"""The tradition of each source: the one whose vocabulary it uses, whatever its subject."""

import hashlib
from collections.abc import Collection
from typing import Literal, NamedTuple

from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.catalog import Entry, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import TextState, decode_text, text_state
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import read_record
from litgit.knowledge.files import label
from litgit.knowledge.glossary import load_glossary
from litgit.knowledge.vocabulary import Vocabulary
from litgit.text.decoding import DecodingError

UNCLASSIFIED = "unclassified"

# Raise the number whenever an assignment would come out differently.
_CACHE, _VERSION = "traditions.json", "traditions-1"


class Assignment(NamedTuple):
    """`by` is `record` where a person said so, `vocabulary` for litgit's guess, and `default` where it has none."""

    name: str
    by: Literal["record", "vocabulary", "default"]
    reason: str = ""


def traditions_of(corpus: Corpus, ids: Collection[str] | None = None) -> dict[str, Assignment]:
    """For every source with a readable record, or for those named. A guess is made anew whenever its grounds change."""
    tree, assigner = WorkTree(corpus), _Assigner(corpus)
    catalog = load_catalog(tree, corpus.settings.limits.nesting)
    cached = load_cache(corpus, _CACHE, assigner.version)
    known = {source: row for source, row in cached.items() if source in catalog} if isinstance(cached, dict) else {}
    assignments, is_stale = {}, False
    for entry in living(catalog):
        if entry.fault or (ids is not None and entry.id not in ids):
            continue
        state = text_state(tree, entry)
        stamps, row = f"{tree.stamp(record_path(entry.id))} {state.stamp}", known.get(entry.id)
        if not (isinstance(row, list) and len(row) == 4 and row[0] == stamps):
            row, is_stale = [stamps, *assigner.assign(tree, entry, state)], True
            known[entry.id] = row
        assignments[entry.id] = Assignment._make(row[1:])
    if is_stale:
        save_cache(corpus, _CACHE, assigner.version, known)
    return assignments


class _Assigner:
    def __init__(self, corpus: Corpus) -> None:
        self._vocabulary = Vocabulary(corpus.settings.traditions, load_glossary(WorkTree(corpus)))
        self._default = corpus.settings.default_tradition or UNCLASSIFIED
        self._spellings = {label(name): name for name in self._vocabulary.traditions}
        grounds = ascii((self._vocabulary.traditions, self._vocabulary.terms, self._default))
        self.version = f"{_VERSION}/{hashlib.sha256(grounds.encode()).hexdigest()}"

    def assign(self, tree: WorkTree, entry: Entry, state: TextState) -> Assignment:
        record = read_record(tree, entry)
        if record.is_edited("tradition"):
            name = record.text("tradition")
            reason = "its record says so" if name else "litgit's guess was taken out of its record"
            return Assignment(self._spellings.get(label(name), name) if name else UNCLASSIFIED, "record", reason)
        if not self._vocabulary.terms:
            reason = "no tradition has cues or glossary terms of its own" if self._vocabulary.traditions else ""
            return Assignment(self._default, "default", reason)
        name, reason = self._vocabulary.judge(record.text("title") or "", _description(record), text_of(tree, state))
        return Assignment(name, "vocabulary", reason) if name else Assignment(self._default, "default", reason)


def text_of(tree: WorkTree, state: TextState) -> str:
    """Empty for a stub, and for a text that cannot be read, which `check` and every search report."""
    try:
        return decode_text(tree.read(state.path)) if state.path else ""
    except (OSError, DecodingError):
        return ""


def _description(record: Record) -> str:
    # Keywords that litgit took from the text would count its words twice.
    keywords = record.texts("keywords") if record.is_edited("keywords") else []
    return " ; ".join([record.text("abstract") or "", *keywords])
