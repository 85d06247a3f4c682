"""The files in which the scan has found nothing, remembered by their stamps.

Only that a file is clean is remembered, since what a quote's flag means depends on other files.
"""

from collections.abc import Mapping

from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.corpus import Corpus
from litgit.text.injection import VERSION

MANY_FILES = 64


class CleanFiles:
    """Kept as one string, which a commit of one file can search without taking it apart."""

    def __init__(self, corpus: Corpus, stamp_kind: str) -> None:
        self._corpus, self._name = corpus, f"injection-{stamp_kind}.json"
        self._marks: str = load_cache(self._corpus, self._name, VERSION) or "\0"

    def others(self, stamps: Mapping[str, str]) -> list[str]:
        """The paths that are not known to be clean."""
        if len(stamps) < MANY_FILES:
            return [path for path, stamp in stamps.items() if f"\0{path}\n{stamp}\0" not in self._marks]
        marks = set(self._marks.split("\0"))
        return [path for path, stamp in stamps.items() if f"{path}\n{stamp}" not in marks]

    def add(self, stamps: Mapping[str, str]) -> None:
        """The marks of their earlier versions stay true, and are cleared out only along with a large batch."""
        if len(stamps) >= MANY_FILES:
            kept = (mark for mark in self._marks.split("\0") if mark and mark.rpartition("\n")[0] not in stamps)
            self._marks = "\0".join(["", *kept, ""])
        self._marks += "".join(f"{path}\n{stamp}\0" for path, stamp in stamps.items())
        save_cache(self._corpus, self._name, VERSION, self._marks)
