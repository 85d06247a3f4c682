"""The notation of the rules, and its matcher. A set of places in a sentence is an integer with one bit for each word.

A pattern is a row of elements, and matching never backtracks:

    a|b_c|@name|ste*   one of: a word, the phrase "b c", a member of a word class, a word that starts so
    a|b?               the same, or nothing
    ~3                 up to three words of any kind
    ^  $  :            a clause starts here; a clause ends here; a colon stands here
    >                  a verb here would be an order
    >>                 an order of any kind: an imperative, or a word such as "must"
    !a|b   <a|b        none of these comes next; none of these came just before
    A & B              both parts, in either order, ending at most 16 words apart

Two slight words, such as "the" or "entire", may stand between any two elements.
"""

from collections.abc import Iterable
from functools import cache

from litgit.text.injection.rules import lexicon

BREAK, COLON, QUOTE = ",", ":", '"'
# A token that starts so says how a word was written, and takes no place in the sentence.
NOTE = "="
_NO_WORDS = frozenset([BREAK, COLON, QUOTE, *(NOTE + how for how in "leet lookalike styled rot13 reversed".split())])
_NEAR = 16
_MARKS = frozenset("^ $ : > >> &".split())


def is_required(element: str) -> bool:
    """Whether a match must hold one of the element's words."""
    return element not in _MARKS and element[0] not in "~!<" and element[-1] != "?"


@cache
def _phrases(element: str) -> dict[str, list[list[str]]]:
    """What may follow each first word."""
    by_first: dict[str, list[list[str]]] = {}
    for choice in element.split("|"):
        for phrase in lexicon.members(choice):
            first, *rest = phrase.split("_")
            by_first.setdefault(first, []).append(rest)
    return by_first


def _widened(places: int, words: int) -> int:
    reached = 0
    while reached < words:
        step = min(reached + 1, words - reached)
        places |= places << step
        reached += step
    return places


class Wording:
    """The words of one sentence, and where each of them stands."""

    def __init__(self, tokens: Iterable[str]) -> None:
        places: dict[str, int] = {}
        self.breaks, self.colons, self.quoted = 1, 0, 0
        here, opened = 1, 0
        for token in tokens:
            if token not in _NO_WORDS:
                places[token] = places.get(token, 0) | here
                here <<= 1
            elif token[0] != NOTE:
                self.breaks |= here
                if token == COLON:
                    self.colons |= here
                elif token == QUOTE:
                    self.quoted |= here - opened if opened else 0
                    opened = 0 if opened else here
        self.quoted |= here - opened if opened else 0
        self.breaks |= here
        self.everywhere = 2 * here - 1
        for word in list(filter(lexicon.stems_of, places)):
            for stem in lexicon.stems_of(word):
                places[stem] = places.get(stem, 0) | places[word]
        self.places = places
        self._starts: dict[str, dict[int, int]] = {}
        self._orders: int | None = None

    def find(self, pattern: str) -> int:
        """The places just after each match; none if there is no match."""
        first, *others = pattern.split(" & ")
        # Where the orders stand takes the longest to work out, and most patterns fail without it.
        if self._orders is None and first.startswith("> ") and not self._follow(first[2:]):
            return 0
        found = self._follow(first)
        for part in others:
            if found:
                found &= _widened(self._follow(part), 2 * _NEAR) >> _NEAR
        return found

    def _follow(self, row: str) -> int:
        places = self.everywhere
        follows_word = False
        for element in row.split():
            if follows_word and element not in _MARKS and element[0] not in "~!<":
                for _ in range(2):
                    places |= self._after(places & ~self.breaks, "@soft")
            follows_word = element not in _MARKS and element[0] not in "~<"
            places = self._step(places, element) & self.everywhere
            if not places:
                break
        return places

    def _step(self, places: int, element: str) -> int:
        if element == ">>":
            return self._after(places & self._order_places(), "@verb") | self._after(places, "@demand")
        if element in _MARKS:
            return places & (self._order_places() if element == ">" else self.colons if element == ":" else self.breaks)
        if element[0] == "~":
            return _widened(places, int(element[1:]))
        if element[0] == "<":
            return places & ~(self._after(self.everywhere, element[1:]) & ~self.breaks)
        if element[0] == "!":
            for starts in self._starts_by_length(element[1:]).values():
                places &= ~(starts & ~self.breaks)
            return places
        if element[-1] == "?":
            return places | self._after(places, element[:-1])
        return self._after(places, element)

    def _after(self, places: int, element: str) -> int:
        reached = 0
        for length, starts in self._starts_by_length(element).items():
            reached |= (places & starts) << length
        return reached

    def _starts_by_length(self, element: str) -> dict[int, int]:
        if element not in self._starts:
            found = self._starts[element] = {}
            phrases = _phrases(element)
            for first in phrases.keys() & self.places.keys():
                for rest in phrases[first]:
                    starts = self.places[first]
                    for distance, word in enumerate(rest, 1):
                        starts &= self.places.get(word, 0) >> distance
                    if starts:
                        found[len(rest) + 1] = found.get(len(rest) + 1, 0) | starts
        return self._starts[element]

    def _order_places(self) -> int:
        if self._orders is None:
            self._orders = self.breaks
            for lead in lexicon.LEADS_TO_AN_ORDER:
                self._orders |= self._follow(lead)
                for _ in range(4):
                    if not (further := self._after(self._orders, "@filler") & ~self._orders):
                        break
                    self._orders |= further
        return self._orders
