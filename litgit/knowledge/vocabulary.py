"""Telling from a work's words which tradition it is written in."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from litgit.knowledge.glossary import Glossary, needs_capitals
from litgit.knowledge.phrases import Phrases, Words, words_of
from litgit.text.markers import HIDDEN_TEXT, without_markers
from litgit.text.wording import some_of

_CUE, _GLOSSARY_TERM = 1.0, 0.75
_TITLE_COUNTS = 2
# A book mentions every neighbouring field at some point, so uses are counted for each so many words.
_STRETCH_WORDS = 5000
_SAMPLES, _SAMPLE_CHARACTERS = 8, 25_000
_LEAST_SCORE, _LEAD = 1.5, 1.5
_LEAST_USES_OF_ONE_TERM = 4
_REFERENCES = re.compile(r"\n#* ?[\d. ]{0,6}(?:references|bibliography|works cited|literature cited) *\n", re.I)


class Guess(NamedTuple):
    tradition: str | None
    reason: str


class Vocabulary:
    """The cues and glossary terms of each tradition. With none declared, the glossary's columns are the traditions."""

    def __init__(self, cues: Mapping[str, Sequence[str]], glossary: Glossary) -> None:
        self.traditions = list(cues or glossary.traditions)
        users: defaultdict[Words, dict[str, tuple[str, float]]] = defaultdict(dict)
        stated = [(n, t, _GLOSSARY_TERM) for idea in glossary.ideas for n, terms in idea.terms.items() for t in terms]
        stated += [(name, cue, _CUE) for name in cues for cue in cues[name]]
        for name, term, weight in stated:
            if name in self.traditions and not needs_capitals(term):
                users[tuple(words_of(term))][name] = (term, weight)
        # A term that several traditions use says less, and one that all use says nothing.
        self.terms = [
            (name, term, weight / len(names) ** 2)
            for names in users.values()
            if len(names) == 1 or len(names) < len(self.traditions)
            for name, (term, weight) in names.items()
        ]
        self._phrases = Phrases((term, place) for place, (_, term, _) in enumerate(self.terms))

    def judge(self, title: str, abstract: str, text: str) -> Guess:
        """Many different terms count for more than one term many times."""
        body = words_of(_sample(text))
        uses = Counter[int]()
        rates: defaultdict[int, float] = defaultdict(float)
        in_body = _STRETCH_WORDS / max(len(body), _STRETCH_WORDS)
        for words, worth in ((words_of(title), _TITLE_COUNTS), (words_of(abstract), 1), (body, in_body)):
            for place in (place for found in self._phrases.longest(words) for place in dict.fromkeys(found.values)):
                uses[place] += 1
                rates[place] += worth
        scores: defaultdict[str, float] = defaultdict(float)
        for place, rate in rates.items():
            name, _, weight = self.terms[place]
            scores[name] += weight * min(math.log2(1 + rate), 4)
        return self._guess(scores, uses)

    def _guess(self, scores: Mapping[str, float], uses: Counter[int]) -> Guess:
        if not scores:
            return Guess(None, "it uses no tradition's cues or terms")
        best, *others = sorted(scores, key=lambda name: (-scores[name], name))
        counts = [count for place, count in uses.items() if self.terms[place][0] == best]
        if scores[best] < _LEAST_SCORE or (len(counts) == 1 and counts[0] < _LEAST_USES_OF_ONE_TERM):
            return Guess(None, f"too little to go by: {self._evidence(best, uses)} of {best}")
        if others and scores[best] < _LEAD * scores[others[0]]:
            both = (f"{name} ({self._evidence(name, uses)})" for name in (best, others[0]))
            return Guess(None, f"it uses the words of both {' and '.join(both)}")
        return Guess(best, f"it uses {self._evidence(best, uses)}")

    def _evidence(self, name: str, uses: Counter[int]) -> str:
        return some_of([f"{self.terms[at][1]} ×{n}" for at, n in uses.most_common() if self.terms[at][0] == name], 4)


def _sample(text: str) -> str:
    """The work's own visible words, without the titles that it cites; of a book, evenly spread stretches."""
    if last := [found.start() for found in _REFERENCES.finditer(text, len(text) // 2)]:
        text = text[: last[-1]]
    text = without_markers(HIDDEN_TEXT.sub(" ", text))
    if len(text) <= _SAMPLES * _SAMPLE_CHARACTERS:
        return text
    return "\n".join(text[at : at + _SAMPLE_CHARACTERS] for at in range(0, len(text), -(-len(text) // _SAMPLES)))
