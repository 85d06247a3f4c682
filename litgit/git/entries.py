"""The files of an index or a tree.

They stay in the rows that git printed, in git's order, and are found by bisection. A commit looks at a few of them,
and making an object of each would take longer than all its checks.
"""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import compress, filterfalse
from operator import itemgetter
from typing import NamedTuple

_REGULAR = b"100"  # how a regular file's mode starts


class Blob(NamedTuple):
    mode: str
    id: str


class Entries(Mapping[str, Blob]):
    """By path. An unmerged file appears with its last side."""

    def __init__(self, rows: list[bytes]) -> None:
        """Each row is `MODE ID STAGE<tab>PATH`, one for each path and sorted by it."""
        self._rows = rows
        self._path_at = rows[0].index(b"\t") + 1 if rows else 0
        self._path_in = itemgetter(slice(self._path_at, None))
        self._id_in = itemgetter(slice(len("100644 "), self._path_at - len(" 0\t")))
        # After so many searches, a table of all would have been cheaper.
        self._searches_left = len(rows) // 8

    @classmethod
    def of_index(cls, listed: bytes) -> "Entries":
        """From the output of `git ls-files --stage -z`."""
        rows = listed.split(b"\0")[:-1]
        stage_in = itemgetter(listed.find(b"\t") - 1)
        return cls(rows if set(map(stage_in, rows)) <= {ord("0")} else _last_of_each(rows))

    @classmethod
    def of_tree(cls, listed: bytes) -> "Entries":
        """From that of `git ls-tree -r -z`, which a crafted tree can put out of order."""
        parted = (row.partition(b"\t") for row in listed.split(b"\0")[:-1])
        rows = {path: b"%b %b 0\t%b" % (facts[:6], facts.rpartition(b" ")[2], path) for facts, _, path in parted}
        return cls([rows[path] for path in sorted(rows)])

    def __getitem__(self, path: str) -> Blob:
        if (blob := self.find(path)) is None:
            raise KeyError(path)
        return blob

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._rows)

    def find(self, path: str) -> Blob | None:
        """Like `get`, but with no exception on the way."""
        if not self._searches_left:
            return self._table.get(path)
        self._searches_left -= 1
        try:
            name = os.fsencode(path)
        except UnicodeEncodeError:  # no file has such a name
            return None
        at = bisect_left(self._rows, name, key=self._path_in)
        is_there = at < len(self._rows) and self._path_in(self._rows[at]) == name
        return self._blob_in(self._rows[at]) if is_there else None

    def within(self, places: Iterable[str]) -> "Entries":
        """A place is a file, or a folder with its closing slash. The empty one holds everything."""
        return Entries(self._rows_in(self._spans(places)))

    def outside(self, places: Iterable[str]) -> "Entries":
        edges = [0, *(edge for span in self._spans(places) for edge in span), len(self._rows)]
        return Entries(self._rows_in(zip(edges[::2], edges[1::2], strict=True)))

    def having(self, changes: Mapping[str, Blob | None]) -> "Entries":
        """With some files added, replaced or taken out."""
        rows, done = list[bytes](), 0
        for path, blob in sorted((os.fsencode(path), blob) for path, blob in changes.items()):
            start, end = self._span(path)
            rows += self._rows[done:start]
            rows += [f"{blob.mode} {blob.id} 0\t".encode() + path] if blob else []
            done = end
        return Entries(rows + self._rows[done:])

    def holding(self, blob_ids: Iterable[str]) -> list[str]:
        """The paths that have any of these contents."""
        wanted = {blob_id.encode() for blob_id in blob_ids}
        rows = compress(self._rows, map(wanted.__contains__, map(self._id_in, self._rows)))
        return _decoded(map(self._path_in, rows))

    def ids_of(self, folder: str, name: str) -> dict[str, str]:
        """For each folder directly in this one that has a regular file of the name, that file's blob."""
        above, ending = os.fsencode(f"{folder}/"), os.fsencode(f"/{name}")
        rows = [row for row in self._rows[slice(*self._span(above))] if row.endswith(ending) and row[:3] == _REGULAR]
        inner = _decoded(map(itemgetter(slice(self._path_at + len(above), -len(ending))), rows))
        ids = dict(zip(inner, _decoded(map(self._id_in, rows)), strict=True))
        for misplaced in [path for path in inner if "/" in path or not path]:
            del ids[misplaced]
        return ids

    def unfolded(self) -> list[str]:
        """At least the paths that have a capital, or a character beyond ASCII."""
        rows = {*filterfalse(bytes.islower, self._rows), *filterfalse(bytes.isascii, self._rows)}
        return _decoded(map(self._path_in, rows))

    @cached_property
    def _paths(self) -> list[str]:
        return _decoded(map(self._path_in, self._rows))

    @cached_property
    def _table(self) -> dict[str, Blob]:
        return dict(zip(self._paths, map(self._blob_in, self._rows), strict=True))

    def _blob_in(self, row: bytes) -> Blob:
        return Blob(row[:6].decode(), self._id_in(row).decode())

    def _span(self, place: bytes) -> tuple[int, int]:
        start = bisect_left(self._rows, place, key=self._path_in)
        if not place:
            return start, len(self._rows)
        if place.endswith(b"/"):  # `0` is the character after the slash
            return start, bisect_left(self._rows, place[:-1] + b"0", start, key=self._path_in)
        return start, bisect_right(self._rows, place, start, key=self._path_in)

    def _spans(self, places: Iterable[str]) -> Iterator[tuple[int, int]]:
        """In order, and with no overlap."""
        done = 0
        for start, end in sorted(self._span(os.fsencode(place)) for place in places):
            if end > done:
                yield max(start, done), end
                done = end

    def _rows_in(self, spans: Iterable[tuple[int, int]]) -> list[bytes]:
        rows: list[bytes] = []
        for start, end in spans:
            rows += self._rows[start:end]
        return rows


def _last_of_each(rows: list[bytes]) -> list[bytes]:
    return list({row.partition(b"\t")[2]: row for row in rows}.values())


def _decoded(names: Iterable[bytes]) -> list[str]:
    """All at once, which is several times quicker than one by one."""
    return os.fsdecode(b"\0".join((*names, b""))).split("\0")[:-1]
