"""A claim as ideas and words, in each tradition's phrasing, and how much of it a passage holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from litgit.knowledge.glossary import Glossary
from litgit.search.ranked.terms import terms

AS_GIVEN, ALSO = "as given", "also"
# The words of a term, out of order or with others between, are half as good as the term.
_SCATTERED = 0.5


class Phrasing(NamedTuple):
    text: str
    origin: str  # a tradition, `as given` or `also`


class _Concept(NamedTuple):
    """A word of the claim, or an idea under any of its names."""

    forms: frozenset[tuple[str, ...]]
    weight: float


@dataclass(frozen=True)
class Decomposition:
    phrasings: list[Phrasing]
    ideas: dict[str, list[str]]  # those of the glossary that it mentions, each with all its terms

    @property
    def phrases(self) -> list[str]:
        """What is looked for letter by letter."""
        named = (term for names in self.ideas.values() for term in names)
        return list(dict.fromkeys([*(phrasing.text for phrasing in self.phrasings), *named]))


def decompose(claim: str, also: Sequence[str], glossary: Glossary) -> Decomposition:
    phrasings = {claim: AS_GIVEN} | {text: ALSO for text in also if text != claim}
    ideas: dict[str, list[str]] = {}
    for sentence in list(phrasings):
        for rephrased in glossary.rephrasings(sentence):
            phrasings.setdefault(rephrased.text, rephrased.tradition)
        for mention in glossary.ideas_in(sentence):
            names = [sentence[mention.start : mention.end], *(t for ts in mention.idea.terms.values() for t in ts)]
            ideas.setdefault(mention.idea.name, list({name.casefold(): name for name in names}.values()))
    return Decomposition([Phrasing(*pair) for pair in phrasings.items()], ideas)


class Yardstick:
    """Each part of the claim counts once, by its rarity, however often a text repeats it."""

    def __init__(self, decomposition: Decomposition, glossary: Glossary, rarity: Callable[[str], float]) -> None:
        given = [phrasing.text for phrasing in decomposition.phrasings if phrasing.origin in (AS_GIVEN, ALSO)]
        self._claim, *self._others = (_concepts(sentence, glossary, rarity) for sentence in given)

    def share(self, text: str) -> float:
        """From 0, for a text with nothing of the claim, to 1 for one with all of it in some tradition's words."""
        words = terms(text)
        held, in_order = set(words), f" {' '.join(words)} "
        own = best = _share(self._claim, held, in_order)
        for other in self._others:
            # Two words given with --also stand for a part of the claim, and a sentence for all of it.
            extent = min(1.0, _weight(other) / (_weight(self._claim) or 1))
            best = max(best, extent * _share(other, held, in_order) + (1 - extent) * own)
        return best


def _concepts(sentence: str, glossary: Glossary, rarity: Callable[[str], float]) -> list[_Concept]:
    concepts, rest, at = [], "", 0
    for mention in glossary.ideas_in(sentence):
        written = tuple(terms(sentence[mention.start : mention.end]))
        forms = {written, *(tuple(terms(term)) for names in mention.idea.terms.values() for term in names)}
        concepts.append(_Concept(frozenset(forms - {()}), sum(map(rarity, written))))
        rest, at = f"{rest} {sentence[at : mention.start]}", mention.end
    concepts += [_Concept(frozenset({(word,)}), rarity(word)) for word in terms(f"{rest} {sentence[at:]}")]
    return list(dict.fromkeys(concept for concept in concepts if concept.forms))


def _weight(concepts: list[_Concept]) -> float:
    return sum(concept.weight for concept in concepts)


def _share(concepts: list[_Concept], held: set[str], in_order: str) -> float:
    def presence(form: tuple[str, ...]) -> float:
        count = sum(word in held for word in form)
        return 1.0 if count == len(form) and f" {' '.join(form)} " in in_order else _SCATTERED * count / len(form)

    return sum(concept.weight * max(map(presence, concept.forms)) for concept in concepts) / (_weight(concepts) or 1)
