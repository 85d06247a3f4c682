"""Authors' names: one string per person, as `Family, Given`."""

import re
from collections.abc import Callable
from functools import lru_cache

PARTICLES = frozenset(
    "af al ap av bin d' da dal das de degli dei del dela della den der des di do dos du e el i ibn la las le lo los "
    "mac op san santa st st. te ten ter van vande vanden vander von y zu zum zur".split()
)

# Often a second given name, and hardly ever a family name.
_GIVEN_NAMES = frozenset(
    "alberto alejandra alejandro alexandra ana andrés ángel ann anna anne antonio beatriz carlos carmen catherine "
    "christine cristina david eduardo elena elisabeth elizabeth enrique felipe fernanda fernando francisco gabriel "
    "gabriela helena henrique ignacio inés isabel jane javier jean jesús joão john jorge josé jose juan julia laura "
    "louise lucía luis luís luisa luiz manuel margaret maria maría marie mary michael miguel pablo paula paulo pedro "
    "pilar rafael ramón ricardo roberto sofía teresa victoria william".split()
)

_SUFFIX = re.compile(r"(?:[JS]n?r|II|III|IV|2nd|3rd|[4-9]th|Filho|Neto|J[uú]nior)\.?", re.IGNORECASE)
_BRACE = re.compile("[{}]")
_CONJUNCTION = re.compile(r"[;；、\n]|[\s,](?i:and|&|\\&)\s|\s(?i:et\.? al)\b|[^\x00-\u33ff]{2}，\s*[^\x00-\u33ff]{2}")
_ONE_WORD_FIRST = re.compile(r"[^\s,，]+,[^,，]*")
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?)+|[^\W\d_]{1,2}")


def is_suffix(word: str) -> bool:
    """Whether the word is one like `Jr.` or `III`."""
    return _SUFFIX.fullmatch(word) is not None


def is_initials(word: str) -> bool:
    """Whether the word is one like `J.`, `J.-P.` or `JK`."""
    return word.isupper() and _INITIALS.fullmatch(word) is not None


def replace_braced(text: str, replacement: Callable[[str], str]) -> str:
    """Each outermost pair of braces gives way, with what it holds. A brace that has no partner stays."""
    still_open: list[int] = []
    spans: list[tuple[int, int]] = []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            still_open.append(brace.start())
        elif still_open:
            start = still_open.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, brace.end()))
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], replacement(text[start:end])]
        done = end
    return "".join(pieces) + text[done:]


@lru_cache(maxsize=1 << 15)
def looks_joined(author: str) -> bool:
    """Whether the string names several people. What stands in braces counts as one word."""
    author = replace_braced(author, lambda _: "Braced") if "{" in author else author
    if _CONJUNCTION.search(author.strip().strip(";")):
        return True
    if _ONE_WORD_FIRST.fullmatch(author):  # nearly every name, and so worth a short cut
        return False
    parts = [part.split() for part in re.split("[,，]", author) if part.strip() and not is_suffix(part.strip())]
    if len(parts) != 2:
        return len(parts) > 2
    before, after = ([word for word in part if word.lower() not in PARTICLES and not is_suffix(word)] for part in parts)
    if len(before) < 2 or len(after) < 2:
        return False
    # `Pilaar Birch, Suzanne E.` is one person: it starts as no person's name does, and ends as only given names do.
    if any(map(is_initials, before)) or before[0].lower() in _GIVEN_NAMES:
        return True
    return not (is_initials(after[-1]) or after[-1].lower() in _GIVEN_NAMES)


def author_string(family: str, given: str = "", suffix: str = "") -> str:
    """`Family, Given` or `Family, Jr., Given`, with braces where it would otherwise look like two people."""
    rest = [part for part in (suffix, given) if part]
    plain = ", ".join([family, *rest])
    return ", ".join([f"{{{family}}}", *rest]) if looks_joined(plain) else plain


def family_name(author: str) -> str:
    """The family name, or an organisation's whole name, without braces."""
    braced = re.match(r"\s*\{(.*)\}", author)
    if braced:
        return braced[1]
    if "," in author:
        return author.partition(",")[0].strip()
    return author.strip().rpartition(" ")[2]
