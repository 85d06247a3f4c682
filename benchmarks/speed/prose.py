"""Seeded text with the word and letter frequencies of English prose.

Uniformly random letters would flatter any search, since each pair of them is rare. Here the commonest words are those
of the sample papers, the rest are spelt like them, and all are drawn by Zipf's law.
"""

import random
import re
import tomllib
from collections import Counter, defaultdict
from functools import cache, cached_property
from itertools import accumulate
from string import ascii_uppercase

from benchmarks.timing import PROJECT

_WORDS = 60_000
_COMMON = 2_000
_CLAUSES = 50_000
_SENTENCES_IN_A_PARAGRAPH = 6
_ASIDES = ("", "", "", ",", ",", " ({1})", " {1}-{0}", " (Fig. {0})", " in {0}%", " [{0}]", " ± 0.{0}", " – {0} µm –")
PHRASE_WORDS = 5


@cache
def vocabulary() -> list[str]:
    """The commonest word first."""
    papers = [tomllib.loads(path.read_text("utf-8")) for path in sorted(PROJECT.glob("examples/manuscripts/*.toml"))]
    text = " ".join(paper["abstract"] + paper["body"] for paper in papers).replace("~", "")
    real = [word for word, _ in Counter(re.findall(r"\b(?:a|[a-z]{2,})\b", text.lower())).most_common()]
    following = defaultdict(list)
    for word in real:
        padded = f"  {word} "
        for at in range(2, len(padded)):
            following[padded[at - 2 : at]].append(padded[at])
    draw, words = random.Random(1), dict.fromkeys(real)
    while len(words) < _WORDS:
        word = "  "
        while (letter := draw.choice(following[word[-2:]])) != " ":
            word += letter
        if 5 <= len(word := word.strip()) <= 13:
            words[word] = None
    return list(words)


@cache
def _cumulative_weights() -> list[float]:
    return list(accumulate(1 / (rank + 1.5) for rank in range(_WORDS)))


class Prose:
    def __init__(self, draw: random.Random, openings: int = _CLAUSES) -> None:
        """Each sentence starts with one of so many `openings`."""
        self.draw, self.openings = draw, openings

    def words(self, count: int) -> str:
        return " ".join(self.draw.choices(vocabulary(), cum_weights=_cumulative_weights(), k=count))

    def phrase(self, count: int) -> str:
        return self.words(count).capitalize()

    def name(self) -> str:
        return vocabulary()[self.draw.randrange(_COMMON, _WORDS)].title()

    def paragraphs(self, count: int) -> list[str]:
        """One sentence to a line. No two are alike, so nothing is gained by remembering one, but phrases recur."""
        clauses = (self.draw.choices(pool, k=count * _SENTENCES_IN_A_PARAGRAPH) for pool in self._clauses)
        sentences = list(map(" ".join, zip(*clauses, strict=True)))
        starts = range(0, len(sentences), _SENTENCES_IN_A_PARAGRAPH)
        return ["\n".join(sentences[start : start + _SENTENCES_IN_A_PARAGRAPH]) for start in starts]

    def _aside(self) -> str:
        acronym = "".join(self.draw.choices(ascii_uppercase, k=3))
        return self.draw.choice(_ASIDES).format(self.draw.randint(1, 99), acronym)

    @cached_property
    def _clauses(self) -> tuple[list[str], list[str], list[str]]:
        """Openings, middles and endings. Drawing these is ten times as fast as drawing each word of a corpus."""
        length = self.draw.randint
        return (
            [self.phrase(length(PHRASE_WORDS, 12)) for _ in range(self.openings)],
            [self.words(length(4, 14)) + self._aside() for _ in range(_CLAUSES)],
            [self.words(length(4, 14)) + "." for _ in range(_CLAUSES)],
        )
