"""The sources that a few files name, without reading everything else that people have written."""

import re
from collections.abc import Iterator, Mapping, Sequence

from litgit.corpus.catalog import Catalog, living
from litgit.corpus.corpus import Corpus
from litgit.corpus.references import Reference, find_references
from litgit.corpus.snapshot import Snapshot

_NAME = r"[^\W\d_][\w-]{0,150}+"
# Only what can hardly be anything but a source: a location, a path, a generated id, or a key that heads a bullet.
_SURELY_A_SOURCE = re.compile(
    rf"(?<![\w/.:@-])(?:({_NAME}):L\d|sources/({_NAME})/|([a-z]+_(?:1[5-9]|20)\d\d_[a-z]\w*+)(?!\.\w))"
    rf"|^\s*(?:[-*+]|\d+[.)])\s+[*`]*([^\W\d_]{{2,40}}_?(?:1[5-9]|20)\d\d\w*+)(?!\.\w|-)"
)
_QUOTED = re.compile(r'^\s*>.*|"[^" ]*+ [^"]*+"|“[^“”]*”')


def references_in(corpus: Corpus, catalog: Catalog, texts: Mapping[str, str]) -> list[Reference]:
    """Those to living sources, in texts that are given by their paths."""
    return find_references(_Held(corpus, texts), catalog, {entry.id for entry in living(catalog)})


def apparent_names(markdown: str) -> Iterator[tuple[int, str]]:
    """Each line, and a word in it that is written as a source's name, whether or not there is such a source."""
    for number, line in enumerate(markdown.split("\n"), 1):
        for found in _SURELY_A_SOURCE.finditer(_QUOTED.sub("", line.replace("\\_", "_"))):
            yield number, found[found.lastindex or 0]


class _Held(Snapshot):
    def __init__(self, corpus: Corpus, texts: Mapping[str, str]) -> None:
        super().__init__(corpus)
        self._texts = texts

    def paths(self) -> list[str]:
        return list(self._texts)

    def source_folders(self) -> list[str]:
        return []

    def stamp(self, path: str) -> str | None:
        return "held" if path in self._texts else None

    def is_link(self, path: str) -> bool:
        return False

    def read_each(self, paths: Sequence[str]) -> Iterator[bytes | OSError]:
        return (self._texts[path].replace("\r", " ").encode() for path in paths)
