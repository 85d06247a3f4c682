"""What became of each source."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from litgit.claims.citations import author_and_year
from litgit.corpus.jsonfile import JsonError
from litgit.corpus.layout import record_path, source_of, text_path
from litgit.corpus.record import WEAK_ORIGINS, Record
from litgit.duplicates.explaining import citation
from litgit.review.report import SourceChange, compare_fields
from litgit.review.sides import Side
from litgit.review.texts import Quotes, text_change

# What says which work a record is, and how it is cited.
IDENTITY = ("bib_key", "title", "authors", "year", "doi", "arxiv")
_UNREADABLE = Record({})


def read_records(side: Side, ids: Collection[str]) -> dict[str, Record]:
    """One that does not parse comes out empty. The checks say what is wrong with it."""
    contents = side.contents([record_path(source) for source in ids])
    return {source: _parse(contents[record_path(source)]) for source in ids if record_path(source) in contents}


def source_changes(before: Side, after: Side, touched: Collection[str]) -> list[SourceChange]:
    ids = sorted({s for path in touched if (s := source_of(path)) and path in (record_path(s), text_path(s))})
    old, new = read_records(before, ids), read_records(after, ids)
    former = _renamed(old, new)
    gone = set(former.values())
    changes = [
        _change(source, old.get(former.get(source, source)), new.get(source), former.get(source))
        for source in ids
        if source not in gone
    ]
    return list(_with_texts(changes, before, after, new))


def risk(change: SourceChange) -> tuple[int, str]:
    """What could falsify a quote or a citation comes before what only adds to the corpus."""
    text = change.text
    reasons = (
        change.is_unreadable or (text and (text.flags or text.hidden_passages)),
        text and text.quotes,
        text and (text.kind == "edited" or text.as_converted is False),
        change.kind == "removed" or (text and text.kind == "removed"),
        change.kind == "changed" and (change.former_id or not change.fields.keys().isdisjoint(IDENTITY)),
        change.kind == "changed",
        change.doubts or set(change.guessed) & set(IDENTITY),
        text and (text.gaps or text.quality not in (None, "ok")),
        True,
    )
    return next(at for at, applies in enumerate(reasons) if applies), change.id


def _parse(content: bytes) -> Record:
    try:
        return Record.parse(content)
    except JsonError:
        return _UNREADABLE


def _is_living(record: Record | None) -> bool:
    return record is not None and not record.is_tombstone


def _renamed(old: Mapping[str, Record], new: Mapping[str, Record]) -> dict[str, str]:
    """The former id of each new source to which a living one has moved."""
    former: dict[str, str] = {}
    for source in (source for source, record in old.items() if _is_living(record)):
        way = [source]
        while way[-1] in new and (onward := new[way[-1]].text("moved_to")) and onward not in way:
            way.append(onward)
        if way[-1] != source and _is_living(new.get(way[-1])) and not _is_living(old.get(way[-1])):
            former.setdefault(way[-1], source)
    return former


def _change(source: str, old: Record | None, new: Record | None, former_id: str | None) -> SourceChange:
    if old is not None and _is_living(old) and not _is_living(new):
        fields = compare_fields(_identity(old), {})
        moved_to, reason = (new.text("moved_to"), new.text("removed")) if new else (None, None)
        return SourceChange(source, "removed", fields, _cited(old), moved_to=moved_to, reason=reason)
    is_added = _is_living(new) and not _is_living(old)
    now, then = new or Record({}), old or Record({})
    if new is _UNREADABLE:
        return SourceChange(source, "added" if is_added else "changed", {}, _cited(then), is_unreadable=True)
    fields = compare_fields({}, _identity(now)) if is_added else compare_fields({**then.fields}, {**now.fields})
    return SourceChange(
        source,
        "added" if is_added else "changed",
        fields,
        _cited(now),
        now.text("fulltext"),
        former_id,
        guessed=[key for key in now.text_map("provenance") if (is_added or key in fields) and _is_guessed(now, key)],
        doubts=now.texts("doubts") if is_added else [],
    )


def _cited(record: Record) -> str:
    if not (record.texts("authors") or record.texts("editors")):
        return citation(record)
    rest = citation(Record({k: v for k, v in record.fields.items() if k not in ("authors", "editors", "year")}))
    return ". ".join(filter(None, (author_and_year(record).removesuffix("."), rest)))


def _is_guessed(record: Record, key: str) -> bool:
    return record.origin(key) in WEAK_ORIGINS


def _identity(record: Record) -> dict[str, object]:
    return {key: record.fields[key] for key in IDENTITY if record.fields.get(key) is not None}


def _with_texts(
    changes: list[SourceChange], before: Side, after: Side, records: Mapping[str, Record]
) -> Iterator[SourceChange]:
    """One text of each side is in memory at a time."""
    paths = [(text_path(change.former_id or change.id), text_path(change.id)) for change in changes]
    stamps = [(before.snapshot.stamp(old), after.snapshot.stamp(new)) for old, new in paths]
    due = [(pair, stamp) for pair, stamp in zip(paths, stamps, strict=True) if stamp[0] != stamp[1]]
    olds = before.snapshot.read_each([pair[0] for pair, stamp in due if stamp[0]])
    news = after.snapshot.read_each([pair[1] for pair, stamp in due if stamp[1]])
    quotes = Quotes(after)
    for change, (old_stamp, new_stamp) in zip(changes, stamps, strict=True):
        if old_stamp == new_stamp:
            yield change
            continue
        old, new = _content(olds) if old_stamp else None, _content(news) if new_stamp else None
        yield replace(change, text=text_change(change.id, records.get(change.id, _UNREADABLE), old, new, quotes))


def _content(contents: Iterator[bytes | OSError]) -> bytes:
    content = next(contents)
    if isinstance(content, OSError):
        raise content
    return content
