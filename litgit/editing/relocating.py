"""Finding the lines that were cited in one text in another text of the same work."""

from collections import defaultdict

from litgit.corpus.references import Lines
from litgit.text.markers import without_markers


class Relocator:
    """Only the very same words count. Blank lines, spacing and page markers may differ."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = _wording(old), _wording(new)
        self._numbers = [number for number, line in enumerate(self._new, 1) if line]
        self._filled = [line for line in self._new if line]
        self._places = defaultdict(list)
        for place, line in enumerate(self._filled):
            self._places[line].append(place)

    def find(self, cited: Lines) -> tuple[int, int] | None:
        """None where the lines are not there, or are there twice."""
        if not 0 < cited.first <= cited.last <= len(self._old):
            return None
        lines = self._old[cited.first - 1 : cited.last]
        wanted = [line for line in lines if line]
        if wanted and self._new[cited.first - 1 : cited.last] == lines:
            return cited.first, cited.last
        starts = self._places.get(wanted[0], ()) if wanted else ()
        found = [start for start in starts if self._filled[start : start + len(wanted)] == wanted]
        return (self._numbers[found[0]], self._numbers[found[0] + len(wanted) - 1]) if len(found) == 1 else None


def _wording(text: str) -> list[str]:
    return [" ".join(line.split()) for line in without_markers(text).split("\n")]
