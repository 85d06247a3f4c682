"""What the fields of a record, and of the settings, mean for a merge."""

import json
from collections.abc import Callable, Sequence

from litgit.corpus.record import TAG_FIELDS, WEAK_ORIGINS, Record, digest
from litgit.reconciling.keys import agree_on_key
from litgit.reconciling.objects import (
    Fields,
    Shape,
    canonical,
    differing,
    dispute,
    join_objects,
    parse_object,
    write_object,
)
from litgit.reconciling.pieces import Piece
from litgit.reconciling.sequences import joined_order

# Those of one conversion, and those that hold for any conversion of one original.
OF_THE_CONVERSION = ("source_format", "fulltext", "text_sha256", "token_count", "conversion", "quality", "chunks")
OF_THE_ORIGINAL = ("original", "text_version")

_NAMES = ("aliases", "retired_keys", "former_titles", "distinct_from")
SETS = {(key,) for key in (*TAG_FIELDS, *_NAMES, "attachments", "doubts", "also_imported")}
_TABLES = ("provenance", "proposed", "imported", "latex", "other")
_RECORD = Shape(SETS.__contains__, lambda keys: keys in SETS or keys[0] in _TABLES)
_SETTINGS = Shape(
    lambda keys: len(keys) == 2 and keys[0] == "traditions",
    lambda keys: len(keys) == 1 and keys[0] in ("traditions", "substitutions", "checks", "budgets", "limits"),
)
# Two imports of one text may differ in these, and either value is true.
_INCIDENTAL = (("original", "name"), ("conversion", "converter"), ("conversion", "from"))


def join_settings(base: str, ours: str, theirs: str) -> list[Piece]:
    return write_object(join_objects([parse_object(text) for text in (base or "{}", ours, theirs)], _SETTINGS))


def join_records(tell: Callable[[str], None], base: str, ours: str, theirs: str) -> list[Piece]:
    old, mine, yours = sides = [parse_object(text) for text in (base or "{}", ours, theirs)]
    if _fate(mine) != _fate(yours):
        groups = [differing(mine, yours) if differing(old, mine) and differing(old, yours) else []]
    else:
        groups = [[] if any(_fate(mine)) else agree_on_key(old, mine, yours, tell)]
        _keep_both_bibliographies(old, mine, yours)
        _agree_on_incidentals(old, mine, yours)
        if not old:
            old |= _as_imported(mine, yours)
        groups.append(_torn_text_fields(old, mine, yours))
    together = {key for group in groups for key in group}
    joined = join_objects([{key: side[key] for key in side if key not in together} for side in sides], _RECORD)
    for group in map(_in_order, filter(None, groups)):
        joined[group[0]] = dispute(sides, group)
    return write_object({key: joined[key] for key in _in_order(list(joined))})


def _in_order(keys: Sequence[str]) -> list[str]:
    return list(json.loads(Record(dict.fromkeys(keys)).to_bytes()))


def _fate(fields: Fields) -> tuple[bool, bool]:
    return "removed" in fields, "moved_to" in fields


def _text_of(fields: Fields) -> tuple[str | None, ...]:
    record = Record(fields)
    hashes = record.text("text_sha256"), record.text("conversion", "text_sha256"), record.text("original", "sha256")
    return record.text("fulltext"), *hashes


def _torn_text_fields(base: Fields, ours: Fields, theirs: Fields) -> list[str]:
    """A count or a verdict that one side gave for its text must not be joined to the other side's text."""
    if _text_of(ours) == _text_of(theirs):
        return []
    has_one_original = Record(ours).text("original", "sha256") == Record(theirs).text("original", "sha256")
    group = {*OF_THE_CONVERSION, *(() if has_one_original else OF_THE_ORIGINAL)}
    if any(group.isdisjoint(differing(base, side)) for side in (ours, theirs)):
        return []
    return [key for key in differing(ours, theirs) if key in group]


def _agree_on_incidentals(base: Fields, ours: Fields, theirs: Fields) -> None:
    if _text_of(ours) != _text_of(theirs) or not any(_text_of(ours)[1:]):
        return
    for table, key in _INCIDENTAL:
        old, mine, yours = (Record(side).text(table, key) for side in (base, ours, theirs))
        if mine and yours and old not in (mine, yours):
            ours[table][key] = theirs[table][key] = min(mine, yours)


def _keep_both_bibliographies(base: Fields, ours: Fields, theirs: Fields) -> None:
    """Where each side was first to meet the work in a bibliography, one entry leads and the other follows."""
    first, second = sorted((ours, theirs), key=lambda side: canonical(side.get("imported_from")))
    lead, entry, others = first.get("imported_from"), second.get("imported_from"), second.get("also_imported", [])
    if "imported_from" in base or not (isinstance(lead, dict) and isinstance(entry, dict) and isinstance(others, list)):
        return
    if lead != entry:
        said = {"imported": second.pop("imported")} if "imported" in second else {}
        second |= {"imported_from": lead, "also_imported": [{**entry, **said}, *others]}


def _as_imported(ours: Fields, theirs: Fields) -> Fields:
    """The base that git lacks where both sides added the source: what nobody has edited yields to what someone has."""
    base: Fields = {}
    for one, other in ((ours, theirs), (theirs, ours)):
        if one.get("fulltext") == "no" and "original" not in one and other.get("fulltext") in ("yes", "local"):
            base |= {key: one[key] for key in (*OF_THE_CONVERSION, *OF_THE_ORIGINAL) if key in one}
        for key in differing(one, other):
            if key in one and key in other and _yields(key, one, other) and not _yields(key, other, one):
                base[key] = one[key]
    for key in joined_order((), ours, theirs):
        origins = [Record(side).text("provenance", key) or "" for side in (ours, theirs)]
        if all(origins) and key not in differing(ours, theirs):
            best = min(origins, key=lambda origin: (origin in WEAK_ORIGINS, origin))
            ours["provenance"][key] = theirs["provenance"][key] = best
    return base


def _yields(key: str, one: Fields, other: Fields) -> bool:
    """Whether `one` says nothing, or just what `other` also began with."""
    value, record = one[key], Record(other)
    was_said = any(account.said.get(key) == digest(key, value) for account in record.accounts()[:1])
    return value in (None, "", [], {}) or record.proposed(key, value) or was_said
