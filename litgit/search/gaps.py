"""What every kind of search says of what it left out, and of its progress."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass

from litgit.corpus.catalog import Entry
from litgit.errors import LitgitError, describe_os_error
from litgit.text.decoding import DecodingError

# Told how many texts are ready to be searched, and of how many.
Progress = Callable[[int, int], None]

# How a stub's record begins to say that all of the work is in its parts.
_ALL_IN_PARTS = "its text is in "


class EmptyPhraseError(LitgitError):
    """Nothing of a phrase is left once it is folded."""

    def __init__(self, phrase: str) -> None:
        super().__init__(f"{phrase!r} has no letter or digit, and only those are searched")


@dataclass(frozen=True)
class Unsearched:
    id: str
    reason: str
    partly: bool = False  # it was searched, but some of its pages, or of its parts, have no text


class Gaps:
    """Tells what a search has left out. A stub's text may lie in its parts, whose `parent_doc` it is."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._parts: defaultdict[str, list[str]] = defaultdict(list)
        for entry in entries:
            if entry.parent_doc:
                self._parts[entry.parent_doc].append(entry.id)
        holders = [entry for entry in entries if entry.id in self._parts] if self._parts else []
        self._stubs = {entry.id: entry for entry in holders if entry.fulltext == "no"}

    def unsearched(self, reasons: Mapping[str, str], searched: Container[str]) -> list[Unsearched]:
        """`reasons` has each source that was asked for and lacks some or all of its text, with why."""
        gaps = []
        for source, reason in reasons.items():
            parts = self._parts_of(source) if source in self._stubs and source not in searched else ()
            count = sum(part in searched for part in parts)
            if not count:
                gaps.append(Unsearched(source, reason, partly=source in searched))
            # A part that lacks its text is named itself.
            elif not (self._is_all_in_parts(source) and all(part in searched or part in reasons for part in parts)):
                gaps.append(Unsearched(source, f"a stub, searched only in {count:,} of its parts", partly=True))
        return gaps

    def _is_all_in_parts(self, source: str) -> bool:
        """Unless its record says so, a book may well have other chapters than those that are here."""
        return (self._stubs[source].gap or "").startswith(_ALL_IN_PARTS)

    def _parts_of(self, source: str) -> set[str]:
        """At any depth, and also where they lead in a circle."""
        found, waiting = set[str](), [source]
        while waiting:
            news = [part for part in self._parts.get(waiting.pop(), ()) if part not in found]
            found.update(news)
            waiting += news
        return found


def why_unreadable(error: OSError | DecodingError) -> str:
    """The reason to give for a text that is there, and could not be searched."""
    return f"its text cannot be read: {describe_os_error(error)}" if isinstance(error, OSError) else f"its text {error}"
