"""What particular databases put into a cell."""

import re

# `J Moss. 2020 Feb 3;63(2):10-9. doi: ...`
_PUBMED_CITATION = re.compile(
    r"\. (?P<date>\d{4}[^.;:]{0,20});(?P<volume>[^.;:()]{0,30})(?:\((?P<number>[^:]{1,30})\))?"
    r"(?::(?P<pages>[^:]{1,60}?))?\.(?: |$)"
)
_SCOPUS_ID = re.compile(r" \(\d{6,}\)")
_HAS_CAPITAL_INSIDE = frozenset("Mc Mac De Di La Le Van Fitz".split())


def pubmed_citation(citation: str) -> dict[str, str]:
    """The date, volume, number and pages, for which PubMed's table has no columns."""
    found = _PUBMED_CITATION.search(citation)
    return found.groupdict("") if found else {}


def without_scopus_ids(people: str) -> str:
    return _SCOPUS_ID.sub("", people)


def unglued(people: str) -> str:
    """With semicolons in Springer's `Bo WuAnn Lee`. No two names meet in the first word or the last."""
    words = people.split(" ")
    return " ".join(_parted(word) if 0 < at < len(words) - 1 else word for at, word in enumerate(words))


def _parted(word: str) -> str:
    joints = (at for at in range(1, len(word)) if word[at - 1].islower() and word[at].isupper())
    joint = next((at for at in joints if word[:at] not in _HAS_CAPITAL_INSIDE), None)
    return f"{word[:joint]};{word[joint:]}" if joint else word
