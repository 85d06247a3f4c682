"""A search's phrases in every tradition's words."""

from collections.abc import Sequence
from typing import NamedTuple

from litgit.knowledge.glossary import MOST_PHRASINGS, Glossary
from litgit.text.folding import fold


class Rephrased(NamedTuple):
    traditions: dict[str, list[str]]  # for each phrasing to try, those given first, whose words it is in
    notes: list[str]  # what the glossary could not add

    @property
    def phrases(self) -> list[str]:
        return list(self.traditions)


def is_abbreviation(phrase: str) -> bool:
    """Folded text has no spaces, so `PS` is found in "groups"."""
    return len(fold(phrase).encode()) < 4


def rephrase(glossary: Glossary, phrases: Sequence[str]) -> Rephrased:
    """Phrasings that fold alike are tried once."""
    spellings: dict[str, str] = {}
    traditions: dict[str, list[str]] = {spellings.setdefault(fold(phrase), phrase): [] for phrase in phrases}
    notes = [] if glossary else ["The glossary is empty or missing, so only your own words were tried."]
    for phrase in list(traditions) if glossary else ():
        phrasings = [phrasing for phrasing in glossary.rephrasings(phrase) if fold(phrasing.text)]
        short = sorted({text for text, _ in phrasings if is_abbreviation(text) and fold(text) != fold(phrase)})
        notes += [
            f'"{text}" stands inside too many words, and was not tried. `litgit search` finds it.' for text in short
        ]
        for text, tradition in (phrasing for phrasing in phrasings if phrasing.text not in short):
            users = traditions.setdefault(spellings.setdefault(fold(text), text), [])
            users += [tradition] * (tradition not in users)
        if all(fold(phrasing.text) == fold(phrase) for phrasing in phrasings):
            notes.append(f'The glossary has no other words for anything in "{phrase}".')
        elif len(phrasings) >= MOST_PHRASINGS:
            notes.append(f'At most {MOST_PHRASINGS} phrasings of "{phrase}" were tried; there may be more.')
    return Rephrased(traditions, notes)
