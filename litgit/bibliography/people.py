"""People and organisations, between a bibliography's names and the record's `Family, Jr., Given`."""

import re
from functools import lru_cache
from typing import NamedTuple

from litgit.text.cleaning import clean_line
from litgit.text.names import PARTICLES, author_string, is_initials, is_suffix, looks_joined

_ET_AL = re.compile(r"(?:and )?others|et\.?,? ?al\.?|al\.?,? et\.?|u\. ?a\.|等", re.IGNORECASE)
_BRACED_START = re.compile(r"\{([^{}]*)\}\s*(?:,(.*))?")
# Most names, which need no closer look.
_PLAIN_NAME = re.compile(r"[A-Za-z-]+,(?: (?![Aa][Nn][Dd]\b|[Ee][Tt]\b)[A-Z][A-Za-z.-]*)+")
_RUN_OF_INITIALS = re.compile(r"[^\W\d_]{1,4}")
_HYPHENATED_INITIALS = re.compile(r"(?:[^\W\d_]\.?){1,2}(?:[-‐‑](?:[^\W\d_]\.?){1,2}){1,2}")
# What catalogues add to tell namesakes apart: DBLP's `0001`, Scopus's `(57190000)`, a library's `, 1809-1882`.
_NAMESAKE_MARK = re.compile(r"(?: 0\d{3}| \(\d{6,12}\)|, (?:1\d|20)\d\d-(?:\d{4})?\.?)$")
_NOBODY = re.compile(
    r"\[(?:anon[\w.]{0,8}|(?:authors? )?unknown(?: authors?)?|none|[sn]\. ?n\.|n/a)\]\.?"
    r"|\[?no author(?:s|ship)?(?: names?)?(?: (?:listed|available|indicated|found|given))?\]?\.?",
    re.IGNORECASE,
)
_BRACES_AS_BRACKETS = str.maketrans("{}", "()")


class Name(NamedTuple):
    family: str  # with its particles; or an organisation's whole name
    given: str = ""
    suffix: str = ""

    @property
    def is_whole(self) -> bool:
        """Whether it has no parts: an organisation, or a person known by one name."""
        return not self.given and not self.suffix


@lru_cache(maxsize=1 << 16)
def written_name(name: Name) -> str:
    """The record's string, which never looks like several people. Empty if there is no name."""
    if not name.suffix and _PLAIN_NAME.fullmatch(plain := f"{name.family}, {name.given}"):
        return plain
    family, given, suffix = (clean_line(part.translate(_BRACES_AS_BRACKETS)).strip(" ,;") for part in name)
    if not family:
        family, given = given, ""
    if not given:
        whole = f"{family} {suffix}".strip()
        return f"{{{whole}}}" if " " in whole or "," in whole or looks_joined(whole) else whole
    if "," not in family + given + suffix and (not suffix or is_suffix(suffix)):
        plain = author_string(family, given, suffix)
        if not looks_joined(plain):
            return plain
    return f"{{{', '.join(filter(None, (family, suffix, given)))}}}"


def name_parts(author: str) -> Name:
    """The reverse of `written_name`. `Given Family`, as someone may have typed into a record, is read too."""
    author = author.strip()
    if braced := _BRACED_START.fullmatch(author):
        return _inverted(braced[1], (braced[2] or "").split(","))
    return parse_name(author.replace("{", "").replace("}", ""))


def parse_name(text: str) -> Name:
    """One person in plain text: `Family, Given`, `Family, Given, Jr.`, `Given van Family`, `Family GH`, `Family G.`."""
    family, comma, rest = _NAMESAKE_MARK.sub("", text).replace("，", ",").partition(",")
    parts = [part.strip() for part in rest.split(",") if part.strip()]
    if comma and not (len(parts) == 1 and is_suffix(parts[0]) and " " in family.strip() and not is_initials(parts[0])):
        return _inverted(family, parts)
    words, suffix = family.split(), "".join(parts)
    if len(words) > 2 and is_suffix(words[-1]) and not is_initials(words[-1]):
        suffix = words.pop()
    if len(words) < 2:
        return Name("".join(words), "", suffix)
    end = len(words)
    while end > 1 and (are_initials(words[end - 1]) or _is_run_of_initials(words[end - 1], words[0])):
        end -= 1
    if end < len(words) and not are_initials(words[0]):
        return Name(" ".join(words[:end]), " ".join(words[end:]), suffix)
    start = next((at for at in range(len(words) - 1) if _is_particle(words[at], at)), len(words) - 1)
    return Name(" ".join(words[start:]), " ".join(words[:start]), suffix)


@lru_cache(maxsize=1 << 16)
def mended(name: Name) -> Name:
    """Undoes what a format's own rule for names makes of a database's habits. Empty if it stands for nobody."""
    spoken = f"{name.given} {name.family}".strip()
    if _NOBODY.fullmatch(spoken):
        return Name("")
    if not name.given:
        return name
    # The last word was taken for the family name, as in `Wei Wang 0001` or `Wang Y-H`.
    if _NAMESAKE_MARK.fullmatch(f" {name.family}") or _are_hyphenated_initials(name.family):
        again = parse_name(spoken)
        name = again._replace(suffix=name.suffix or again.suffix)
    family, given = (_NAMESAKE_MARK.sub("", part) for part in name[:2])
    return Name(family, given.replace(". -", ".-"), name.suffix)


def are_initials(word: str) -> bool:
    """`J.`, `JK`, `J.-P.` or `Y-H`."""
    return is_initials(word) or _are_hyphenated_initials(word)


def is_et_al(text: str) -> bool:
    """Whether what stands in a list of names only says that there are more."""
    return len(text) < 16 and _ET_AL.fullmatch(text.strip("{} ")) is not None


def _inverted(family: str, after: list[str]) -> Name:
    parts = [part.strip() for part in after if part.strip()]
    if len(parts) == 2 and (is_suffix(parts[0]) or is_suffix(parts[1])):
        suffix, given = parts if is_suffix(parts[0]) else reversed(parts)
        return Name(family.strip(), given, suffix)
    return Name(family.strip(), ", ".join(parts))


def _are_hyphenated_initials(word: str) -> bool:
    """Not `AL-LI`, a name in capitals: one side must be a single letter."""
    return (
        _HYPHENATED_INITIALS.fullmatch(word) is not None
        and word.isupper()
        and any(len(side.rstrip(".")) == 1 for side in re.split("[-‐‑]", word))
    )


def _is_run_of_initials(word: str, first_word: str) -> bool:
    """`Smith JKL`, as MEDLINE writes it; but not the last word of a name in capitals."""
    return _RUN_OF_INITIALS.fullmatch(word) is not None and word.isupper() and not first_word.isupper()


def _is_particle(word: str, place: int) -> bool:
    # With a capital, and in first place, `Van` or `Al` is a given name.
    return word.lower() in PARTICLES and (word.islower() or (place > 0 and len(word) > 1))
