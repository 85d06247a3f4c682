"""What a document's own spelling tells about a word."""

import re
from functools import cached_property
from itertools import repeat

from litgit.convert.identity.labels import CJK

_SAMPLE = 40_000


class Vocabulary:
    """The words of the document's opening, which stand in for a dictionary of its language."""

    def __init__(self, text: str) -> None:
        self._text = text[:_SAMPLE]

    @cached_property
    def _words(self) -> set[str]:
        # Splitting at spaces alone keeps out the names inside e-mail and web addresses.
        return set(map(str.strip, set(self._text.split()), repeat('.,;:()?!"“”')))

    def is_ordinary(self, word: str) -> bool:
        """Whether the word is used in lower case or, in a script without case, more often than a name would be."""
        if CJK.match(word):
            return self._text.count(word) > 5
        return word.lower() in self._words

    def has(self, word: str) -> bool:
        """Whether the word is used in any case."""
        return not self._words.isdisjoint((word, word.lower(), word.capitalize(), word.upper()))

    def count(self, word: str) -> int:
        return self._text.count(word)

    def join(self, lines: list[str]) -> str:
        """The lines as one. A hyphen at a line's end stays unless the document writes that word without it."""
        joined = "".join(lines[:1])
        for line in lines[1:]:
            head, tail = re.search(r"([^\W\d_]{1,40})[-‐]$", joined[-42:]), re.match(r"[^\W\d_]+", line)
            if head and tail:
                whole = self.has(head[1] + tail[0]) and not self.has(f"{head[1]}-{tail[0]}")
                joined = joined[:-1] if whole else joined
            elif joined and not (CJK.match(joined[-1]) and CJK.match(line) and joined[-1] < "\uac00"):
                joined += " "
            joined += line
        return joined
