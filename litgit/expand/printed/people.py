"""The names with which a reference begins."""

from typing import Literal, NamedTuple

import regex

from litgit.expand.printed.words import ABBREVIATIONS, EDITORS, NOT_NAMES, ORGANISATIONS, STATES, YEAR
from litgit.text.names import PARTICLES, author_string

# `Holm, K. A.` or `Holm KA`; `K. A. Holm`; `Holm, Karin`; `Karin Holm`; Chinese or Japanese; a body, or a lone name.
Form = Literal["family-initials", "initials-family", "family-given", "given-family", "unspaced", "body"]

_MOST_NAMES = 200
_PARTICLE = "(?:" + "|".join(sorted((p for p in PARTICLES if p.isalpha() and len(p) > 1), key=len, reverse=True)) + ") "
_WORD = r"(?:(?:[dl]['’]|a[lb]-|el-|['’]t |Mc|Mac|[dv][aeo]n?)?\p{Lu}[\p{L}\p{M}'’´¨]++(?:[-‐] ?\p{L}[\p{L}\p{M}'’]*+){0,3})"
_PART = rf"(?:(?:{_PARTICLE}){{0,2}}{_WORD})"
_DOTTED = r"(?:\p{Lu}(?:[-‐]\p{Lu})?\.|(?:Th|Ch|Ph|Yu|Ya|Zh|Sh|Kh|Chr|Wm|St)\.)"
_INITIALS = rf"{_DOTTED}(?: ?[-‐]?{_DOTTED}|[-‐]\p{{Ll}}\.){{0,4}}"
_BARE = r"\p{Lu}(?:[-‐ ]?\p{Lu}){0,3}(?![\p{L}'’-])"
_SUFFIX = r"(?:,? (?P<suffix>[JS]r\b\.?|II\b|III\b|2nd|3rd))?"
_AND = r"(?:and|AND|&|und|u\.|et|y|e|en|och|og|и|και|with)"
_ENDS = rf"(?= ?[,;.:(/“\"„«\[]| {_AND} | et\.? ?al| {YEAR}| [-–—] |$)"
_TRAILING = rf"(?P<particle>(?: (?:van|von|de|der|den|da|dos|du|ten|ter)\b){{1,2}}(?=[,;.]| \(| {_AND} ))?"
_FAMILY = rf"(?P<family>{_PART}(?: {_PART}){{0,2}}?)"

_NAME = {
    "family-initials": regex.compile(
        rf"{_FAMILY}(?: (?P<suffix>[JS]r\.?))?(?P<comma>, ?| )(?P<given>{_INITIALS}(?: ?\p{{Lu}}(?=[,;:]| \(| & ))?+(?![\p{{Ll}}-])"
        rf"|{_BARE}(?={_SUFFIX}{_ENDS})){_TRAILING}{_SUFFIX}"
    ),
    "initials-family": regex.compile(
        rf"(?P<given>{_INITIALS} ?|{_BARE} )(?P<family>{_PART}(?: {_PART}){{0,2}}?){_SUFFIX}{_ENDS}"
    ),
    "family-given": regex.compile(
        rf"{_FAMILY}, (?P<given>{_WORD}(?: {_WORD})?(?: {_INITIALS}|(?: {_BARE})?{_TRAILING}{_ENDS})"
        rf"|{_INITIALS} {_WORD}(?=\. (?:{YEAR}[a-z]?\. \D|[“\"]))){_SUFFIX}"
    ),
    "given-family": regex.compile(
        rf"(?P<given>(?:{_INITIALS} )?{_WORD}(?: {_WORD}){{0,2}}?(?: {_INITIALS}| {_BARE})?) "
        rf"(?P<family>{_PART}(?: {_PARTICLE}{_PART})?){_SUFFIX}{_ENDS}"
    ),
    "unspaced": regex.compile(r"(?P<family>[\p{Han}\p{Hangul}\p{Hiragana}]{1,4} ?[\p{Han}\p{Hangul}\p{Hiragana}]{1,3})(?= ?[,.:，．：、(（・]|$)"),
}  # fmt: skip
_LATER: dict[Form, tuple[Form, ...]] = {
    "family-initials": ("family-initials", "initials-family"),
    "initials-family": ("initials-family", "given-family"),
    "family-given": ("family-given", "given-family", "initials-family", "family-initials"),
    "given-family": ("given-family", "initials-family"),
    "unspaced": ("unspaced",),
}
_BETWEEN = regex.compile(
    rf"\.?(?:[,;]? ?(?P<last>(?<=[ ,;]){_AND} |& ?|(?:…|\. ?\. ?\.) ?(?:& )?)| ?[,;/，、・] ?| [-–] )"
)
_OTHERS = regex.compile(r"[,;]? ?(?:(?:& )?(?i:et\.? ?al(?:ii)?)\b\.?|and others|u\. ?a\.|и др\.|等|ほか|他)")
_EDITORS = regex.compile(rf",? ?\({EDITORS}\)|,? {EDITORS}(?=[,.:]| [\p{{Lu}}(\d]|$)")
_BODY = regex.compile(
    r"\p{Lu}[\p{L}\p{M}&'’-]*+(?:,? (?:\p{Lu}[\p{L}\p{M}&'’-]*+|of|for|on|and|the|de|für|&|\(\p{Lu}+\))){0,11}"
    rf"(?=[.:] |,? \(?{YEAR}|, [“\"])"
)
_DATED = regex.compile(rf"[.,]? (?:\({YEAR}[a-z]?[),]|{YEAR}[a-z]?[.:] )")
_FAMILIES = regex.compile(rf"{_PART}(?:(?:,? (?:and|&|und) |/){_PART}|(?=,? et al))(?=,? et al|,? \({YEAR})")
_CLOSES_LIST = regex.compile(rf" ?[.:;]|,? ?[“\"„«‘']|,? \(?{YEAR}|$")
_JOURNAL_GOES_ON = regex.compile(r"\.? \d{1,3}\b|\.,? \(?\d{4}\)?[,;] ?\d|\. (\p{L}+)\.")
_SWALLOWED_JOURNAL = regex.compile(
    r"(?<=\. )J\. (?=Am\. |Chem\. (?:Phys|Soc|Educ|Inf|Theory)|(?:Org|Phys|Biol|Med|Mater|Comput)\. Chem\.|Mol\. Biol\.)"
)


class People(NamedTuple):
    names: list[str]
    end: int
    form: Form
    are_editors: bool = False

    @property
    def have_initials(self) -> bool:
        return self.form in ("family-initials", "initials-family")


def people_at(text: str, start: int = 0, habit: Form | None = None) -> People | None:
    """The people named from `start` on. `habit` is the form of the list's other entries, and settles doubts."""
    best: People | None = None
    for form in _LATER:
        found = _list_at(text, start, form)
        if found and (best is None or _is_better(found, best, text, habit)):
            best = found
            # Two names of one form are no accident.
            if len(found.names) > 1 and found.have_initials and _CLOSES_LIST.match(text, found.end):
                break
    if best and best.form == "family-initials":
        best = _without_journal(best, text)
    if best is None and (bare := _FAMILIES.match(text, start)):
        names = regex.split(r",? (?:and|&|und) |/", bare[0])
        best = People(names, bare.end(), "body") if NOT_NAMES.isdisjoint(map(str.lower, names)) else None
    return _with_tail(best, text) if best else None


def body_at(text: str) -> People | None:
    """An organisation, or a single name that a date follows."""
    found = _BODY.match(text)
    if found is None:
        return None
    words = found[0].lower().split()
    is_body = not ORGANISATIONS.isdisjoint(words) or (len(words) == 1 and found[0].isupper() and len(found[0]) > 2)
    if not is_body and not (_DATED.match(text, found.end()) and len(words) < 4 and NOT_NAMES.isdisjoint(words)):
        return None
    if words[0] in NOT_NAMES and words[0] != "the":
        return None
    return _with_tail(People([f"{{{found[0]}}}" if len(words) > 1 else found[0]], found.end(), "body"), text)


def _with_tail(people: People, text: str) -> People:
    others = _OTHERS.match(text, people.end)
    end = others.end() if others else people.end
    editors = _EDITORS.match(text, end)
    return People(people.names, editors.end() if editors else end, people.form, editors is not None)


def _is_better(found: People, best: People, text: str, habit: Form | None) -> bool:
    if best.form == "family-initials" and found.form == "given-family" and len(found.names) == 1:
        # `Donald E. Knuth.` against `Holm K. Tides.`
        return habit != "family-initials" and found.end > best.end and not regex.search(r"\d{4}[\w ]{0,7}; ?\d", text)
    if best.form == "family-given" and found.form == "given-family" and len(found.names) > len(best.names):
        return True
    return found.end > best.end


def _without_journal(people: People, text: str) -> People:
    """In `Holm, K. J. Am. Chem. Soc.` the last initial is the journal's."""
    if people.end > 3 and _SWALLOWED_JOURNAL.match(text, people.end - 2):
        return People([*people.names[:-1], people.names[-1].removesuffix(" J.")], people.end - 3, people.form)
    return people


def _list_at(text: str, start: int, form: Form) -> People | None:
    first = _name_at(text, start, form)
    if first is None:
        return None
    found, is_closed = [first], False
    forms = _LATER[form]
    while len(found) < _MOST_NAMES and (between := _BETWEEN.match(text, found[-1].end())):
        if is_closed and not between["last"]:
            break
        name = next(filter(None, (_later_name(text, between, later, form) for later in forms)), None)
        if name is None:
            break
        found.append(name)
        is_closed = bool(between["last"])
    if not is_closed and not _OTHERS.match(text, found[-1].end()) and not _EDITORS.match(text, found[-1].end()):
        # Without initials, a title in capitals looks like a name: `Karin Holm, Shallow Seas, Oxford`.
        while len(found) > 1 and _is_doubtful(found[-1], form, text):
            found.pop()
    return People([_written(name) for name in found], found[-1].end(), form)


def _is_doubtful(name: regex.Match[str], form: Form, text: str) -> bool:
    if name.re is _NAME["unspaced"] or name.re is _NAME["family-initials"] or name.re is _NAME["initials-family"]:
        return False
    if form == "initials-family":
        return True
    return "." not in name["given"] and text[name.start() - 2] != ";" and not _CLOSES_LIST.match(text, name.end())


def _later_name(text: str, between: regex.Match[str], form: Form, first: Form) -> regex.Match[str] | None:
    name = _name_at(text, between.end(), form)
    if name is None:
        return None
    if between[0].startswith(".") and form not in ("family-initials", "initials-family"):
        return None
    if form == "family-given" and between[0] == ", " and " " in name["family"]:
        return None
    if form == "family-given" and between["last"] and " " in name["family"] and not name["family"][0].islower():
        return None
    if form == "initials-family" and not between["last"] and name["given"].strip() in ("J.", "Z.", "C. R.", "J"):
        follows = _JOURNAL_GOES_ON.match(text, name.end())
        if name["family"].lower() in ABBREVIATIONS or (follows and (follows[1] or "phys").lower() in ABBREVIATIONS):
            return None
    is_title = form == "initials-family" and name["given"] == "A " and first != form
    return None if is_title else name


def _name_at(text: str, start: int, form: Form) -> regex.Match[str] | None:
    name = _NAME[form].match(text, start)
    if name is None or form == "unspaced":
        return name
    words = name["family"].lower().split()
    if form in ("family-given", "given-family"):
        words += (word for word in name["given"].lower().split() if len(word) > 1)
        if not ORGANISATIONS.isdisjoint(words):
            return None
    elif len(words) == 1 and words[0] not in _NEVER_FAMILIES:
        # With initials beside it, Page or Press is a person.
        return None if _is_place(name, text) else name
    return name if NOT_NAMES.isdisjoint(words) and not _is_place(name, text) else None


_NEVER_FAMILIES = NOT_NAMES - {"page", "press", "on", "in", "step", "note"} | {"in"}


def _is_place(name: regex.Match[str], text: str) -> bool:
    return name["given"] in STATES and ", " in name[0] and text.startswith((":", ", USA"), name.end())


def _written(name: regex.Match[str]) -> str:
    parts = name.groupdict()
    family, given = parts["family"], (parts.get("given") or "").strip()
    if particle := parts.get("particle"):
        family, given = f"{particle.strip()} {family}", given.removesuffix(particle)
    if family.isupper() and len(family) > 1:
        family = family.title()
    if given.isupper() and "." not in given and name.re in (_NAME["family-initials"], _NAME["initials-family"]):
        given = " ".join(f"{letter}." if letter.isalpha() else letter for letter in given.replace(" ", ""))
        given = given.replace(" - ", "-")
    elif given.isupper() and len(given) > 2 and given[:3].isalpha():
        given = given.title()
    return author_string(family.replace("- ", "-"), given, parts.get("suffix") or "")
