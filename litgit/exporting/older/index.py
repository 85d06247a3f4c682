"""skill-literature's `index.json`, with a folder of Markdown and chunks for each text."""

import re
from collections import Counter
from functools import partial
from typing import Any

from litgit.corpus.catalog import follow_moves
from litgit.corpus.jsonfile import dump_json
from litgit.corpus.record import Record
from litgit.corpus.retractions import retraction_of
from litgit.corpus.sources import Source
from litgit.exporting.older.chosen import ChosenSources, Rendering, is_local
from litgit.exporting.older.chunking import chunk_files
from litgit.exporting.older.delivering import TEXTS
from litgit.exporting.older.moved_in import (
    FIDELITY,
    has_old_text,
    is_from_index,
    old_chunks,
    old_fields,
    old_ids,
    old_sections,
)
from litgit.text.names import family_name

_TOKEN_BUDGET = 4000
_FOLDER = re.compile(r"(?!chunk_\d+$|(?i:con|prn|aux|nul|com\d|lpt\d)$)[A-Za-z0-9][A-Za-z0-9_-]{0,119}")
_IF_STATED = (
    *("zotero_key", "project_tags", "doi", "arxiv", "journal", "volume", "number", "publisher", "isbn", "url"),
    *("note", "abstract"),
)
_SEARCHED = ("verified_conversion", "no_source_pdf", "not_yet_converted")

IndexEntry = dict[str, Any]


def write_index(chosen: ChosenSources) -> Rendering:
    ids = old_ids(chosen)
    folders = _folders({source.id: ids[source.id] for source in chosen.sources})
    rendering = Rendering("", {source.id: ids[source.id] for source in chosen.sources})
    entries: dict[str, IndexEntry] = {}
    sections: list[IndexEntry] = []
    for source in chosen.sources:
        text, folder = chosen.text_of(source), folders[source.id]
        parent = source.record.text("parent_doc")
        entry = _entry(source, ids[source.id], parent and ids.get(follow_moves(chosen.catalog, parent)[-1], parent))
        if text is None:
            entry["no_text"] = _why_no_text(chosen, source)
        else:
            entry |= {"path": f"{TEXTS}/{folder}/{_file_name(folder)}", "token_count": _tokens(text)}
            entry |= {"text_gaps": source.text.reason} if source.text.reason else {}
            rendering.batches.append(partial(_files, chosen, source, folder))
        entries[source.id] = _with_fidelity(entry, source, text)
        sections += _section_entries(entry, source.record, text)
    _tell(chosen, entries)
    listed = {entry["id"]: entry for entry in (*sections, *entries.values())}
    index = {"version": 2, "token_budget": _TOKEN_BUDGET, "entries": [listed[name] for name in sorted(listed)]}
    rendering.text = dump_json(index).decode()
    return rendering


def _entry(source: Source, name: str, parent: str | None) -> IndexEntry:
    record, old = source.record, old_fields(source.record)
    # The old index let a book's chapters share its key.
    shared_key = record.text("imported_key") if is_from_index(record) and record.text("bib_key") == source.id else None
    others = ["et al."] if record.fields.get("more_authors") else []
    entry = {
        "id": name,
        "path": None,
        "token_count": 0,
        "keywords": record.texts("keywords"),
        "summary": record.text("summary") or "",
        "authors": [*map(_as_spoken, record.texts("authors")), *others],
        "title": record.text("title"),
        "year": record.number("year"),
        "doc_type": record.text("doc_type"),
        "source_format": record.text("source_format"),
        "parent_doc": parent,
        "page_range": record.text("pages"),
        "bib_key": shared_key or record.text("bib_key"),
        **{key: record.fields[key] for key in _IF_STATED if record.fields.get(key)},
    }
    said = {"published_in": record.text("booktitle"), "retracted": retraction_of(record)}
    entry |= {key: value for key, value in said.items() if value}
    # What the record could not hold, such as a year "forthcoming", comes back where the record is silent.
    return entry | {key: value for key, value in old.items() if not entry.get(key)}


def _with_fidelity(entry: IndexEntry, source: Source, text: str | None) -> IndexEntry:
    """litgit does not make the older tool's comparison with the PDF, so it never says `verified_conversion` itself."""
    record, mark = source.record, entry.pop(FIDELITY, None)
    if text is None:
        is_stub = source.text.kind == "stub"
        mark = mark or ("not_yet_converted" if is_stub and not is_from_index(record) else None)
    elif not has_old_text(record, text):
        kind = record.text("source_format")
        if (record.text("quality", "status") or "").startswith("ocr-"):
            mark = "unverified_scan_source"
        elif record.text("conversion", "from") == "skill-literature":
            mark = None if mark == "verified_conversion" else mark
        else:
            mark = "no_source_pdf" if kind and kind not in ("pdf", "djvu") else None
    return entry | ({FIDELITY: mark} if mark else {})


def _section_entries(whole: IndexEntry, record: Record, text: str | None) -> list[IndexEntry]:
    """The old entries that named some lines of this one's file."""
    entries, lines = [], (text or "").split("\n")
    for section in old_sections(record, text):
        entry = {key: whole[key] for key in ("authors", "title", "year", "source_format", FIDELITY) if key in whole}
        entry |= {"keywords": [], "summary": "", "doc_type": "section", "parent_doc": whole["id"], "page_range": None}
        entry |= section.fields | {"path": whole["path"], "token_count": whole["token_count"]}
        if isinstance(entry["authors"], str):
            entry["authors"] = whole["authors"]
        if section.lines:
            entry["token_count"] = _tokens("\n".join(lines[section.lines[0] - 1 : section.lines[1]]) + "\n")
        elif text is not None and str(entry["page_range"]).startswith("line"):
            entry["page_range"] = None  # they were counted in another text
        entries.append({"id": section.name, **{key: value for key, value in entry.items() if key != "id"}})
    return entries


def _files(chosen: ChosenSources, source: Source, folder: str) -> dict[str, bytes]:
    text, record = chosen.text_of(source) or "", source.record
    title = record.text("title") or source.id
    chunks = chunk_files(folder, title, text, record.text("source_format"), old_chunks(record, text))
    return {f"{TEXTS}/{folder}/{name}": data for name, data in {_file_name(folder): text.encode(), **chunks}.items()}


def _why_no_text(chosen: ChosenSources, source: Source) -> str:
    if chosen.is_withheld(source):
        return "its text may not be shared, and was left out"
    return "its text could not be exported" if source.id in chosen.lacking else source.text.reason or "no text"


def _tell(chosen: ChosenSources, entries: dict[str, IndexEntry]) -> None:
    sources, names = chosen.sources, {entry["id"] for entry in entries.values()}
    written = [source for source in sources if entries[source.id]["path"]]
    stubs, rejected = ([source.id for source in sources if source.text.kind == kind] for kind in ("stub", "rejected"))
    withheld = [source.id for source in sources if chosen.is_withheld(source)]
    local = [source.id for source in written if is_local(source.record)]
    unaudited = [source.id for source in written if entries[source.id].get(FIDELITY) not in _SEARCHED]
    parents = {source_id: entry["parent_doc"] for source_id, entry in entries.items()}
    orphans = [source_id for source_id, parent in parents.items() if isinstance(parent, str) and parent not in names]
    chosen.tell("no text and a null path for {}, as a stub", stubs)
    chosen.tell("no text for {} whose text was rejected", rejected)
    chosen.tell("no text for {} whose text is local; --with-local writes it", withheld)
    chosen.tell("do not commit or share this export, which holds the local text of {}", local)
    chosen.tell(
        "the older tool's audit has not passed {}, which its later versions search only with --include-unverified",
        unaudited,
    )
    chosen.tell("the parent of {} is not in the export", orphans)


def _folders(names: dict[str, str]) -> dict[str, str]:
    """The name in the index where any system can hold it and tell it from the others, or else the source's id."""
    uses = Counter(spelling for source, name in names.items() for spelling in {name.lower(), source.lower()})
    folders = {source: name if uses[name.lower()] == 1 else source for source, name in names.items()}
    return {source: name if _FOLDER.fullmatch(name) else source for source, name in folders.items()}


def _file_name(folder: str) -> str:
    return "text.md" if folder.startswith("chunk_") else f"{folder}.md"


def _tokens(text: str) -> int:
    """As the older tool counts, which reports a drift from that."""
    return len(text.encode()) // 4 + 20


def _as_spoken(author: str) -> str:
    """The older tool takes a comma for a sign of several authors in one string."""
    if "," not in author:
        return author.strip("{}")
    family = family_name(author)
    *suffix, given = (part.strip() for part in author.partition(family)[2].lstrip("}, ").split(","))
    return " ".join(filter(None, (given, family, *suffix)))
