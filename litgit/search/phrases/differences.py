"""Small differences between a phrase and its near match that can reverse or change what is said."""

import re
from collections import Counter

from litgit.text.folding import fold

_NEGATIONS = frozenset(
    map(
        fold,
        """no not non nor neither never none nothing nobody nowhere without cannot hardly scarcely
        nicht kein keine keinen keinem keiner keines nie niemals ohne ne pas jamais aucun aucune sans
        nunca ningun ninguna sin não sem senza nessun nessuna niet geen nooit zonder inte ikke
        не нет ни без никогда δεν μη μην ου ουκ ουχ ούτε όχι χωρίς""".split(),
    )
)
_UNSPACED_NEGATION = re.compile("[不没沒未无無非勿莫否않못없]|ない|なかっ|ません")
_CONTRACTED = re.compile(r"n['’]t\b", re.IGNORECASE)
_PREFIXES = ("un", "in", "im", "il", "ir", "non", "dis", "anti", "a", "ab", "не", "без", "α")
_SHORTEST_STEM = 4


def differences(phrase: str, words: str) -> tuple[str, ...]:
    """Which of `digit` and `negation` tell the phrase from the words that nearly match it."""
    ours, theirs = _words(phrase), _words(words)
    negated = _negations(phrase, ours) != _negations(words, theirs) or _negates(ours, theirs) or _negates(theirs, ours)
    return ("digit",) * (_numbers(phrase) != _numbers(words)) + ("negation",) * negated


def _words(text: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\W_]+", _CONTRACTED.sub(" not", text))]


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", fold(text))


def _negations(text: str, words: list[str]) -> Counter[str]:
    return Counter([*(word for word in words if word in _NEGATIONS), *_UNSPACED_NEGATION.findall(text)])


def _negates(words: list[str], others: list[str]) -> bool:
    """Whether one of the words is one of the others with a negating prefix."""
    stems = Counter(word for word in others if len(word) >= _SHORTEST_STEM) - Counter(words)
    return any(prefix + stem in words for stem in stems for prefix in _PREFIXES)
