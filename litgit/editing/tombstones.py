"""What stays behind in a folder that a source leaves."""

from collections.abc import Iterable

from litgit.corpus.record import Record
from litgit.editing.workspace import Fields

_RECOGNISED_BY = ("bib_key", "doi", "arxiv", "zotero_key", "zotero_library")


def tombstone_of(source_id: str, fields: Fields, also: Iterable[str] = ()) -> Fields:
    """What an import knows the work by. The caller adds its fate."""
    kept = {key: fields[key] for key in (*_RECOGNISED_BY, *also) if fields.get(key) not in (None, "", [], {})}
    sha256 = Record(fields).text("original", "sha256")
    return {"id": source_id, **kept, **({"original": {"sha256": sha256}} if sha256 else {})}
