"""The ways in which one person's name is printed."""

from typing import Literal

import regex

from litgit.expand.printed.words import NOT_NAMES, ORGANISATIONS, STATES, YEAR
from litgit.text.names import PARTICLES, author_string

# `Holm, K. A.` or `Holm KA`; `K. A. Holm`; `Holm, Karin`; `Karin Holm`; `HOLM Karin`; Chinese or Japanese; a body,
# or a lone name.
Form = Literal[
    "family-initials", "initials-family", "family-given", "given-family", "capitals-given", "unspaced", "body"
]

_PARTICLE = "(?:" + "|".join(sorted((p for p in PARTICLES if p.isalpha() and len(p) > 1), key=len, reverse=True)) + ") "
_WORD = (
    r"(?:(?:[dl]['’]|a[lb]-|el-|['’]t |Mc|Mac|[dv][aeo]n?)?\p{Lu}[\p{L}\p{M}'’´¨]++"
    r"(?:[-‐] ?\p{L}[\p{L}\p{M}'’]*+){0,3})"
)
PART = rf"(?:(?:{_PARTICLE}){{0,2}}{_WORD})"
_DOTTED = r"(?:\p{Lu}(?:[-‐]\p{Lu})?\.|(?:Th|Ch|Ph|Yu|Ya|Zh|Sh|Kh|Chr|Wm|St)\.)"
_INITIALS = rf"{_DOTTED}(?: ?[-‐]?{_DOTTED}|[-‐]\p{{Ll}}\.){{0,4}}"
_BARE = r"(?:[SZK]h|\p{Lu}-\p{Ll}|\p{Lu}(?:[-‐ ]?\p{Lu}){0,3})(?![\p{L}'’-])"
_PINYIN = "(?:[CSZ]H|[B-DF-HJ-NP-TW-Z])[AEIOU]{1,3}(?:NG?)?"
_SUFFIX = r"(?:,? (?P<suffix>[JS]r\b\.?|II\b|III\b|2nd|3rd))?"
AND = r"(?:and|AND|&|und|u\.|et|y|e|en|och|og|и|και|with)"
_ENDS = rf"(?= ?[,;.:(/“\"„«\[]| {AND} | et\.? ?al| {YEAR}| [-–—] |$)"
_TRAILING = rf"(?P<particle>(?: (?:van|von|de|der|den|da|dos|du|ten|ter)\b){{1,2}}(?=[,;.]| \(| {AND} ))?"
_FAMILY = rf"(?P<family>{PART}(?: (?:[yi] )?{PART}){{0,2}}?)"

NAME = {
    "family-initials": regex.compile(
        rf"{_FAMILY}(?: (?P<suffix>[JS]r\.?))?(?:, ?| "
        rf"| \((?={_INITIALS}\)))(?P<given>{_INITIALS}(?: ?\p{{Lu}}(?=[,;:]| \(| & ))?+(?![\p{{Ll}}-])"
        rf"|{_BARE}(?! \(\p{{Lu}}\.|, \p{{Lu}}\.(?<=\p{{Lu}}{{3}}, ..))(?={_SUFFIX}{_ENDS}))(?:"
        rf"(?<=\({_INITIALS})\))?{_TRAILING}{_SUFFIX}"
    ),
    "initials-family": regex.compile(
        rf"(?P<given>{_INITIALS}(?:\p{{Lu}} | ?)|{_BARE} )(?P<family>{PART}(?: {PART}){{0,2}}?){_SUFFIX}(?:{_ENDS}"
        rf"|(?= in [\p{{Lu}}\d]))"
    ),
    "family-given": regex.compile(
        rf"{_FAMILY}, (?P<given>{_WORD}(?: {_WORD})?(?: {_INITIALS}|(?: {_BARE})?{_TRAILING}{_ENDS})"
        rf"|{_INITIALS} {_WORD}(?=\. (?:{YEAR}[a-z]?\. \D|[“\"]))){_SUFFIX}"
    ),
    "given-family": regex.compile(
        rf"(?P<given>(?:{_INITIALS} )?{_WORD}(?: {_WORD}){{0,2}}?(?: {_INITIALS}| {_BARE})?) "
        rf"(?P<family>{PART}(?: {_PARTICLE}{PART})?){_SUFFIX}{_ENDS}"
    ),
    "capitals-given": regex.compile(
        rf"(?P<family>\p{{Lu}}{{5,}}|{_PINYIN}) (?P<given>\p{{Lu}}\p{{Ll}}+(?:-\p{{L}}+)?){_ENDS}"
    ),
    "unspaced": regex.compile(
        r"(?P<family>[\p{Han}\p{Hangul}\p{Hiragana}]{1,4} ?[\p{Han}\p{Hangul}\p{Hiragana}]{1,3})"
        r"(?= ?[,.:，．：、(（・]|$)"
    ),
}
# A name that OCR or a database has damaged. It counts only in the midst of a list that is seen to end.
_ODD_WORD = r"[\p{L}\d][\p{L}\p{M}\d'’~_-]*+"
ODD_DIRECT = regex.compile(rf"(?P<given>(?:\w\.[ -]?|{_ODD_WORD} ){{1,4}}?)(?P<family>{_ODD_WORD}){_ENDS}(?<! \w)")
ODD_INVERTED = regex.compile(
    rf"(?P<family>(?:\w\. )?{_ODD_WORD}(?: {_ODD_WORD}){{0,3}}?)(?:[,.] ?(?P<given>(?:\w[.,][ -]?){{0,3}}\w\."
    rf"|{_ODD_WORD}(?: {_ODD_WORD}){{0,3}}?(?: \w\.|{_ENDS}))"
    rf"| (?P<given>{_BARE}){_ENDS})"
)
_IMPRINT = regex.compile(rf": [^.:]{{2,60}}[,;] {YEAR}")
_CAPITAL_PARTICLES = frozenset(
    ("Van", "Von", "Vander", "De", "Del", "Della", "Dal", "Al", "El", "La", "Le", "Di", "Da")
)
_NEVER_FAMILIES = NOT_NAMES - {"page", "press", "on", "step", "note"}


def name_at(text: str, start: int, form: Form) -> regex.Match[str] | None:
    """The name of that form which begins here, unless its words show that it is something else."""
    name = NAME[form].match(text, start)
    if name is None or form == "unspaced":
        return name
    words = name["family"].lower().split()
    if form in ("family-given", "given-family", "capitals-given"):
        words += [word for word in name["given"].lower().split() if len(word) > 1]
        if not ORGANISATIONS.isdisjoint(words) or (form == "family-given" and _is_name_and_title(name, text)):
            return None
    elif len(words) == 1 and words[0] not in _NEVER_FAMILIES:
        # With initials beside it, Page or Press is a person.
        return None if _is_place(name, text) else name
    return name if NOT_NAMES.isdisjoint(words) and not _is_place(name, text) else None


def _is_name_and_title(name: regex.Match[str], text: str) -> bool:
    """`Karin Holm, Shallow Seas (Oslo` is not `Family, Given`."""
    family = name["family"]
    if "." in name["given"] or family.isupper():
        return False
    is_whole_name = " " in family and family.split()[0].lower() not in PARTICLES
    imprint = rf" \([^()]{{3,60}}, {YEAR}"
    if is_whole_name and " " in name["given"]:
        imprint += r"|, [^,]{2,30}[,:]"
    return regex.match(imprint, text, pos=name.end()) is not None


def _is_place(name: regex.Match[str], text: str) -> bool:
    if name["given"] not in STATES:
        return False
    return (", " in name[0] and text.startswith((":", ", USA"), name.end())) or bool(_IMPRINT.match(text, name.end()))


def written(name: regex.Match[str]) -> str:
    """As `Family, Given`."""
    parts = name.groupdict()
    family, given = parts["family"], (parts.get("given") or "").strip()
    if particle := parts.get("particle"):
        family, given = f"{particle.strip()} {family}", given.removesuffix(particle)
    first, _, last = given.rpartition(" ")
    if first and last in _CAPITAL_PARTICLES and name.start("given") < name.start("family"):
        family, given = f"{last} {family}", first
    if family.isupper() and len(family) > 1:
        family = family.title()
    if given.isupper() and "." not in given and name.re in (NAME["family-initials"], NAME["initials-family"]):
        given = " ".join(f"{letter}." if letter.isalpha() else letter for letter in given.replace(" ", ""))
        given = given.replace(" - ", "-")
    elif given.isupper() and len(given) > 2 and given[:3].isalpha():
        given = given.title()
    suffix = parts.get("suffix") or ""
    return (
        author_string(family.replace("- ", "-"), given, suffix)
        if suffix or " " in family
        else f"{family}, {given}".rstrip(", ")
    )
