"""Which version of a work a file is, and when it takes the place of the text that a source has."""

import os
import re
from itertools import count
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import ORIGINALS
from litgit.corpus.originals import find_original
from litgit.corpus.record import Record
from litgit.importing.documents.converted import Converted
from litgit.importing.records.fields import with_value
from litgit.services.work import TextVersion
from litgit.text.identifiers import is_preprint_doi

EARLY = ("preprint", "accepted")
_RANK = {"preprint": 0, "unknown": 0, "accepted": 1, "published": 2}
_SET_ASIDE = f"{ORIGINALS}/.replaced"
# In a folded opening. Such copies print the journal's DOI too.
_ACCEPTED = re.compile(
    r"accepted(?:manuscript|version|authormanuscript)(?!online|posted|published)|authors?(?:manuscript|version)|postprint|journalpreproof"
    r"|hasbeenacceptedforpublication"
)
_PREPRINT = re.compile(r"preprint|submitted(?:manuscript|version)|notpeerreviewed|notcertifiedbypeerreview")


def version_of(document: Converted) -> TextVersion:
    """By what the file says of itself. It is the published one if it prints a DOI, and no sign of being another."""
    paper = document.as_paper()
    if is_preprint_doi(paper.record.text("doi")):
        return "preprint"
    if paper.record.text("arxiv"):  # journals print that too, and authors the journal's DOI
        return "unknown" if paper.doi else "preprint"
    if _ACCEPTED.search(paper.opening):
        return "accepted"
    if _PREPRINT.search(paper.opening):
        return "preprint"
    return "published" if paper.doi and paper.opening else "unknown"


def next_version(old: Record, document: Converted) -> TextVersion | None:
    """For a text that replaces another. None leaves the record's word: a file that is saved again stays what it was."""
    if old.text("fulltext") == "no":
        return None
    stated, is_revised = version_of(document), old.text("original", "name") == document.file.name
    if stated == "published" and old.text("text_version") not in (*EARLY, "published"):
        return None if is_revised else "unknown"
    return None if stated == "unknown" and is_revised else stated


def is_later(version: str, record: Record) -> bool:
    held = record.text("text_version")
    return held in EARLY and _RANK[version] > _RANK[held or ""]


def with_version(record: Record, old: Record, version: TextVersion) -> Record:
    """For a record whose text now comes from another file. What was said of the last one holds no longer."""
    fetched = record.fields.get("fetched")
    is_stale = old.text("fulltext") != "no" or old.text("fetched", "from")
    if isinstance(fetched, dict) and is_stale:
        rest = {key: value for key, value in fetched.items() if key not in ("from", "tried")}
        record = Record(with_value(record.fields, "fetched", rest or None))
    return Record({**record.fields, "text_version": version})


def set_aside(corpus: Corpus, source_id: str, successor: Path) -> dict[str, str]:
    """The move that makes room under `pdfs/` for a new original. A copy there may be the only one, so it is kept."""
    place = find_original(corpus, source_id)
    if place is None or place.is_symlink() or place.parent.is_symlink() or place.samefile(successor):
        return {}
    names = (f"{_SET_ASIDE}/{place.stem}.{number}{place.suffix}" for number in count(1))
    return {f"{ORIGINALS}/{place.name}": next(name for name in names if not os.path.lexists(corpus.root / name))}
