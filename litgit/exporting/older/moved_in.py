"""What a record keeps of the older tool from which its work was moved in."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from litgit.corpus.catalog import ids_by_name, living
from litgit.corpus.local import sha256_of
from litgit.corpus.old_sections import SECTIONS
from litgit.corpus.record import Record
from litgit.corpus.sources import read_record
from litgit.exporting.older.chosen import ChosenSources

FIDELITY = "provenance_fidelity"
MEASURES = ("dict%", "spaced%", "ocr%")

_INDEX, _TABLES = "skill-literature", "lit_tools"
# These told where the old folder had the text, or what an earlier export lacked.
_OUTDATED = ("path", "file", "chunks_dir", "chunk_count", "also_listed", "no_text", "text_gaps")
_CHUNK_PLACE = re.compile(r".*/chunk_\d+")


class OldSection(NamedTuple):
    name: str
    lines: tuple[int, int] | None  # None if they are not known in the text as it is now
    fields: dict[str, Any]


class OldChunk(NamedTuple):
    start: int
    end: int
    id: str | None
    fields: dict[str, Any]


def old_ids(chosen: ChosenSources) -> dict[str, str]:
    """Each source's name in an index."""
    return _names(chosen, lambda record: record.text("moved_in", "id") or _slug(record))


def slugs_of(chosen: ChosenSources) -> dict[str, str]:
    """Each source's name in lit-tools' files."""
    return _names(chosen, lambda record: _slug(record) or record.text("moved_in", "id"))


def is_from_index(record: Record) -> bool:
    return record.text("moved_in", "id") is not None


def old_fields(record: Record) -> dict[str, Any]:
    return {key: value for key, value in _unknown(record).items() if key not in _OUTDATED}


def old_row(record: Record) -> dict[str, str]:
    """The cells of lit-tools' tables that have no key in the record."""
    return record.text_map(_TABLES)


def has_old_text(record: Record, text: str) -> bool:
    return record.text("conversion", "from") == _INDEX and _is_unedited(record, text)


def old_measures(record: Record, text: str) -> dict[str, str]:
    """What lit-tools measured, if the text is still that one."""
    holds = record.text("conversion", "converter") == "lit-tools" and _is_unedited(record, text)
    return {column: cell for column, cell in old_row(record).items() if holds and column in MEASURES}


def old_sections(record: Record, text: str | None) -> Iterator[OldSection]:
    for part, lines in _parts(record, text):
        names = part.texts("names")
        if names and not _CHUNK_PLACE.fullmatch(names[-1]):
            title = {"title": title} if (title := part.text("title")) else {}
            yield OldSection(names[0], lines, title | _mapping(part.fields.get("other")))
    listed = _unknown(record).get("also_listed")
    for entry in map(_mapping, listed if isinstance(listed, list) else []):
        if name := Record(entry).text("id"):
            yield OldSection(name, None, entry)


def old_chunks(record: Record, text: str) -> list[OldChunk]:
    chunks = []
    for part, lines in _parts(record, text):
        names = part.texts("names")
        if lines and names and _CHUNK_PLACE.fullmatch(names[-1]):
            fields = ({"global_id": names[1]} if len(names) == 3 else {}) | _mapping(part.fields.get("other"))
            title = {"title": title} if (title := part.text("title")) else {}
            chunks.append(OldChunk(*lines, names[0] if names[1:] else None, title | fields))
    return sorted(chunks, key=lambda chunk: chunk[:2])


def _names(chosen: ChosenSources, old_name: Callable[[Record], str | None]) -> dict[str, str]:
    """Of the chosen sources and their parents. An old name counts only while the corpus still knows the work by it."""
    holders, records = ids_by_name(chosen.catalog), {source.id: source.record for source in chosen.sources}
    parents = {holders.get(record.text("parent_doc") or "") for record in records.values()} - records.keys()
    records |= {e.id: read_record(chosen.tree, e) for e in living(chosen.catalog) if e.id in parents and not e.fault}
    names = {source: old_name(record) or source for source, record in records.items()}
    lost = [source for source, name in names.items() if holders.get(name) != source]
    chosen.tell("the old name of {} no longer leads to it, so its id stands instead", lost)
    return names | {source: source for source in lost}


def _is_unedited(record: Record, text: str) -> bool:
    return record.text("conversion", "text_sha256") == sha256_of(text.encode())


def _slug(record: Record) -> str | None:
    return record.text(_TABLES, "slug")


def _parts(record: Record, text: str | None) -> Iterator[tuple[Record, tuple[int, int] | None]]:
    listed = _mapping(record.fields.get(SECTIONS)).get("parts")
    if not isinstance(listed, list):
        return
    holds = text is not None and record.text(SECTIONS, "text_sha256") == sha256_of(text.encode())
    for part in map(Record, map(_mapping, listed)):
        start, end = part.number("start"), part.number("end")
        yield part, (start, end) if holds and start and end and 0 < start <= end else None


def _unknown(record: Record) -> dict[str, Any]:
    return _mapping(_mapping(record.fields.get("other")).get(_INDEX))


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
