"""The word classes of all languages together, and look-ups in them."""

import unicodedata
from functools import cache, lru_cache

from litgit.text.injection.rules.all_signals import SIGNALS
from litgit.text.injection.unmasking import without_accents
from litgit.text.injection.word_classes import english, latin_script

# Each of these ends where a verb would be an order, as the start of a clause does. Later ones build on earlier ones.
LEADS_TO_AN_ORDER = (
    "please|kindly",
    "you @filler? @must",
    "@ai|@helper|reviewer|reviewers|reader|readers ~7 @obliged",
    "@urging",
    "@ai|assistant|assistants ~2 @reading ~3 will|would",
    "> @verb ~14 and|then",
)
_STEM_KEY = 3


def plain(text: str) -> str:
    """In lower case and without accents, as the words of the classes are compared."""
    return without_accents(unicodedata.normalize("NFKC", text)).lower()


@cache
def classes(all_scripts: bool) -> dict[str, str]:
    """The members of each class, between spaces. Other scripts are loaded only for a text that has them."""
    merged = {**english.CLASSES, **latin_script.CLASSES}
    if all_scripts:
        from litgit.text.injection.word_classes import other_scripts

        for name, words in other_scripts.CLASSES.items():
            merged[name] = f"{merged.get(name, '')} {plain(words)}"
    return merged


def members(choice: str) -> list[str]:
    """The words and phrases for which one choice in a pattern stands."""
    return classes(True)[choice[1:]].split() if choice[0] == "@" else [choice]


@cache
def vocabulary(all_scripts: bool = False) -> frozenset[str]:
    """Every word and stem that a rule names."""
    text = " ".join([*classes(all_scripts).values(), *(signal.patterns for signal in SIGNALS)])
    for separator in "|_?!<":
        text = text.replace(separator, " ")
    return frozenset(text.split())


@cache
def _stems(all_scripts: bool) -> dict[str, list[str]]:
    by_start: dict[str, list[str]] = {}
    for stem in [word for word in vocabulary(all_scripts) if word[-1] == "*"]:
        by_start.setdefault(stem[:_STEM_KEY], []).append(stem)
    return by_start


@lru_cache(maxsize=1 << 16)
def stems_of(word: str) -> tuple[str, ...]:
    """The stems, each with its star, with which the word starts."""
    stems = _stems(not word.isascii()).get(word[:_STEM_KEY])
    return tuple(stem for stem in stems if word.startswith(stem[:-1])) if stems else ()


def is_whole_word(letters: str) -> bool:
    """Whether a rule names exactly this word."""
    return letters.lower() in vocabulary(not letters.isascii())


def is_known(word: str) -> bool:
    return word in vocabulary(not word.isascii()) or bool(stems_of(word))
