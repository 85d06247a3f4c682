"""The name under which records remember a bibliography.

A record holds no path, yet many projects each have a `refs.bib`. This machine can tell that two such files exist side
by side, and then the later one is known by its folder too. Where it cannot, they count as one.
"""

import os
from collections.abc import Collection
from pathlib import Path

from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.corpus import Corpus
from litgit.importing.inputs import BibliographyFile
from litgit.text.cleaning import clean_line

_CACHE, _VERSION = "bibliographies.json", "places-1"


class BibliographyNames:
    def __init__(self, corpus: Corpus, remembered: Collection[str]) -> None:
        """`remembered` has the names that records know."""
        self._corpus, self._remembered = corpus, remembered
        stored = load_cache(corpus, _CACHE, _VERSION) or {}
        self._places: dict[str, str] = {name: place for name, place in stored.items() if name in remembered}

    def name_of(self, file: BibliographyFile) -> str:
        place = os.path.realpath(file.path)
        folders = [clean_line(part) for part in reversed(Path(place).parts[1:-1])]
        names = [file.name, *(f"{file.name} ({', '.join(folders[:n])})" for n in range(1, len(folders) + 1))]
        own = [name for name in names if self._places.get(name) == place]
        known = [name for name in names[1:] if name in self._remembered and self._is_free(name)]
        name = next(iter(own + known + list(filter(self._is_free, names))), names[-1])
        self._places[name] = place
        return name

    def save(self) -> None:
        save_cache(self._corpus, _CACHE, _VERSION, self._places)

    def _is_free(self, name: str) -> bool:
        return not os.path.isfile(self._places.get(name, ""))
