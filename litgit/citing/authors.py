"""Which sources an author and a year may mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from litgit.corpus.catalog import Entry
from litgit.duplicates.spellings import without_umlauts
from litgit.manuscripts.mentions import Mention
from litgit.text.folding import fold
from litgit.text.names import PARTICLES, family_name


class Match(NamedTuple):
    meant: list[Entry]
    in_other_years: list[Entry]  # the nearest first
    with_other_authors: list[Entry]  # of that year and that first author


class AuthorIndex:
    def __init__(self, bylines: Iterable[tuple[Entry, list[str]]]) -> None:
        self._by_first: defaultdict[str, list[tuple[Entry, list[str]]]] = defaultdict(list)
        for entry, names in bylines:
            for spelling in _spellings(names[0]):
                self._by_first[spelling].append((entry, names))

    def match(self, mention: Mention) -> Match:
        fitting: dict[str, tuple[Entry, bool]] = {}
        others: dict[str, Entry] = {}
        for first, *rest in _readings(mention):
            for entry, names in (found for spelling in first for found in self._by_first.get(spelling, ())):
                coauthors = {spelling for name in names[1:] for spelling in _spellings(name)} if rest else set()
                if all(coauthors.intersection(endings) for endings in rest):
                    counts_agree = len(names) > len(rest) + 2 if mention.has_others else len(names) == len(rest) + 1
                    fitting.setdefault(entry.id, (entry, counts_agree))
                elif entry.year == mention.year:
                    others[entry.id] = entry
        of_the_year = [(entry, agrees) for entry, agrees in fitting.values() if entry.year == mention.year]
        meant = [entry for entry, agrees in of_the_year if agrees] or [entry for entry, _ in of_the_year]
        nearest = sorted((entry for entry, _ in fitting.values()), key=lambda one: abs((one.year or 0) - mention.year))
        return Match(meant, [] if meant else nearest, [] if meant else list(others.values()))


def _readings(mention: Mention) -> Iterator[list[list[str]]]:
    """Each is a list of authors, and each author the names that may be meant. The list may begin after any comma."""
    names, joiners = mention.names, mention.joiners
    for start in range(len(names)):
        is_last = start == len(names) - 1
        if start == 0 or joiners[start - 1] == "," or (is_last and mention.has_others):
            yield [_endings(name) for name in names[start:]]
            if not is_last:  # an organisation, whose name holds `and`
                yield [[f"{ending}and{fold(names[-1])}" for ending in _endings(" ".join(names[start:-1]))]]


def _endings(name: str) -> list[str]:
    """`Following Karin Holm` may be any of three names."""
    words = name.split()
    return [fold(" ".join(words[start:])) for start in range(len(words))]


def _spellings(author: str) -> set[str]:
    family = family_name(author)
    words = family.split()
    bare = " ".join(word for word in words if word.lower() not in PARTICLES)
    forms = {family, bare, without_umlauts(bare), without_umlauts(family), family.removeprefix("The ")}
    if "," not in re.sub(r"\{.*\}", "", author):
        whole = author.strip("{} ").replace("&", "and")
        initials = "".join(word[0] for word in whole.removeprefix("The ").split() if word[0].isupper())
        forms |= {whole, whole.partition("(")[0], *re.findall(r"\((\w+)\)", whole)}
        if len(initials) > 1:
            forms.add(initials)
    return set(filter(None, map(fold, forms)))
