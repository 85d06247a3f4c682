"""What an entry takes from its `xdata` and its `crossref`."""

from litgit.bibliography.bibtex.vocabulary import SLOTS

Fields = dict[str, str]

# What is as true of a part as of the whole. Identifiers are not: they would make the two look like one work.
_SHARED = frozenset(
    "author editor translator publisher address location organization institution school howpublished series volume "
    "volumes number issue edition year month day date journal journaltitle journalsubtitle shortjournal booktitle "
    "booksubtitle booktitleaddon maintitle mainsubtitle maintitleaddon eventtitle eventdate venue language "
    "langid".split()
)
_OWN = frozenset(("ids", "xdata", "crossref"))
_RIVALS = {name: names for names in (*SLOTS.values(), ("year", "date")) for name in names} | {
    "month": ("month", "date"),
    "day": ("day", "month", "date"),
    "booksubtitle": ("booksubtitle", "booktitle"),
}
_LONGEST_CHAIN = 20


class Lineage:
    def __init__(self, entries: list[tuple[str, str, Fields]]) -> None:
        """Each entry is its key, its type and its own fields."""
        self._entries = entries
        # BibTeX ignores case and biber does not. The first of two entries with one key is the one that both use.
        numbered = list(enumerate(key for key, _, _ in entries))[::-1]
        self._places = {key.lower(): at for at, key in numbered} | {key: at for at, key in numbered}
        self._complete: dict[int, Fields] = {}

    def fields(self, place: int, remarks: list[str]) -> Fields:
        own = self._entries[place][2]
        if "crossref" not in own and "xdata" not in own:
            return own
        missing = (f"{name} {key}" for name, key in _parents(own) if self._find(key) is None)
        remarks += [f"has the {parent}, which is not in the file" for parent in missing]
        return self._inherited(place, 0)

    def _find(self, key: str) -> int | None:
        return self._places.get(key, self._places.get(key.lower()))

    def _inherited(self, place: int, depth: int) -> Fields:
        if place in self._complete:
            return self._complete[place]
        _, kind, own = self._entries[place]
        if depth == _LONGEST_CHAIN:
            return own
        fields = self._complete[place] = own  # which also ends a circle
        for name, key in _parents(own):
            if (parent := self._find(key)) is None or parent == place:
                continue
            offered = self._inherited(parent, depth + 1)
            offered = offered if name == "xdata" else _of_the_whole(offered, self._entries[parent][1], kind)
            fields = fields | {name: value for name, value in offered.items() if _is_wanted(name, fields)}
        self._complete[place] = fields
        return fields


def _parents(fields: Fields) -> list[tuple[str, str]]:
    keys = [("xdata", key) for key in fields.get("xdata", "").split(",")] + [("crossref", fields.get("crossref", ""))]
    return [(name, key.strip()) for name, key in keys if key.strip()]


def _is_wanted(name: str, fields: Fields) -> bool:
    return name not in _OWN and not any(rival in fields for rival in _RIVALS.get(name, (name,)))


def _of_the_whole(parent: Fields, parent_kind: str, kind: str) -> Fields:
    shared = {name: value for name, value in parent.items() if name in _SHARED}
    if parent_kind.startswith("mv"):
        title, subtitle = "maintitle", "mainsubtitle"
    elif parent_kind == "periodical":
        title, subtitle = "journaltitle", "journalsubtitle"
    elif kind == "article" and parent_kind == "article":
        title, subtitle = "issuetitle", "issuesubtitle"
    else:
        title, subtitle = "booktitle", "booksubtitle"
    if title in shared:
        return shared
    return shared | {new: parent[old] for old, new in (("title", title), ("subtitle", subtitle)) if old in parent}
