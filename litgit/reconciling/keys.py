"""Two citation keys for one source. Manuscripts may cite either, so both stay valid."""

from collections.abc import Callable

from litgit.corpus.record import Record
from litgit.reconciling.objects import Fields
from litgit.reconciling.sequences import joined_set
from litgit.text.wording import printable


def agree_on_key(base: Fields, ours: Fields, theirs: Fields, tell: Callable[[str], None]) -> list[str]:
    """Give both sides the key that leads, with the other among the aliases.

    Where only people can say which leads, each side keeps its own, and the fields that clash as one are returned.
    """
    records = [Record(side) for side in (base, ours, theirs)]
    old, mine, yours = (record.text("bib_key") for record in records)
    has_lists = all(record.fields.get("aliases", []) == record.texts("aliases") for record in records)
    if not (mine and yours and has_lists) or len({old, mine, yours}) < 3:
        return []
    retired = {key for record in records[1:] for key in record.texts("retired_keys")}
    names = joined_set(*(record.texts("aliases") for record in records))
    names += [key for key in sorted((mine, yours)) if key not in (*names, *retired)]
    leader = _leader(*records[1:])
    for side in (ours, theirs):
        side["bib_key"] = leader or side["bib_key"]
        side["aliases"] = [name for name in names if name != side["bib_key"]]
        if not side["aliases"]:
            del side["aliases"]
    if not leader:
        return ["bib_key", "aliases"]
    base.pop("aliases", None)
    if (other := yours if leader == mine else mine) in names:
        tell(printable(f"the citation key is {leader}, and {other} stays valid as an alias"))
    return []


def _leader(ours: Record, theirs: Record) -> str | None:
    """As if one person had done both: an import after the other, or a change of key after an import."""
    for yields in (_is_invented, _is_superseded):
        if yields(ours, theirs) != yields(theirs, ours):
            return (theirs if yields(ours, theirs) else ours).text("bib_key")
    if _is_imported(ours) and _is_imported(theirs):
        first = min(ours, theirs, key=lambda record: (record.accounts()[0].name, record.text("bib_key")))
        return first.text("bib_key")
    return None


def _is_imported(record: Record) -> bool:
    return any(account.key == record.text("bib_key") for account in record.accounts())


def _is_invented(record: Record, other: Record) -> bool:
    return record.text("bib_key") == record.text("id") and not _is_imported(record)


def _is_superseded(record: Record, other: Record) -> bool:
    return record.text("bib_key") in (*other.texts("aliases"), *other.texts("retired_keys"))
