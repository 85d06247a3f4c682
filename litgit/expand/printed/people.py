"""The names with which a reference begins."""

from typing import NamedTuple

import regex

from litgit.expand.printed.name_forms import AND, NAME, ODD_DIRECT, ODD_INVERTED, PART, Form, name_at, written
from litgit.expand.printed.words import ABBREVIATIONS, EDITORS, NOT_NAMES, ORGANISATIONS, YEAR

_MOST_NAMES = 200
# The forms that may follow a first name of each form.
_LATER: dict[Form, tuple[Form, ...]] = {
    "family-initials": ("family-initials", "initials-family"),
    "initials-family": ("initials-family", "given-family"),
    "family-given": ("family-given", "given-family", "initials-family", "family-initials"),
    "given-family": ("given-family", "initials-family"),
    "capitals-given": ("capitals-given", "family-initials"),
    "unspaced": ("unspaced",),
}
_BETWEEN = regex.compile(
    rf"\.?(?:[,;]? ?(?P<last>(?<=[ ,;]){AND} |& ?|(?:…|\. ?\. ?\.) ?(?:& )?)| ?[,;/，、・] ?| [-–] )"
)
_OTHERS = regex.compile(r" ?[,;]? ?(?:(?:& )?(?i:et\.? ?al(?:ii)?)\b\.?|and others|u\. ?a\.|и др\.|等|ほか|他)")
_EDITORS = regex.compile(rf",? ?\({EDITORS}\)|,? {EDITORS}(?=[,.:]| [\p{{Lu}}(\d]|$)")
_BODY = regex.compile(
    r"\p{Lu}[\p{L}\p{M}\d&'’-]*+(?:,? (?:\p{Lu}[\p{L}\p{M}&'’-]*+|of|for|on|and|the|de|für|&|/|\(\p{Lu}+\)"
    r"|\[[^\[\]\d]{3,80}\])){0,11}"
    rf"(?=[.:] |,? \(?(?:{YEAR}|n\.d\b)|, [“\"\p{{Lu}}])"
)
_DATED = regex.compile(
    rf"[.,]? (?:\((?:{YEAR}[a-z]?|n\.d\.)[),]|(?:{YEAR}[a-z]?|n\.?d)[.:] )|(?<!\.) {YEAR}[a-z]? \p{{Lu}}"
)
_FAMILIES = regex.compile(rf"{PART}(?:(?:,? (?:and|&|und) |/){PART}|(?=,? et al))(?=,? et al|,? \({YEAR})")
# `MA Jun` may be M. A. Jun, unless a neighbour or the Chinese standard's `[J]` shows that the capitals are families.
_NO_INITIALS = regex.compile(r"\p{Lu}{4} \p{Lu}\p{Ll}|\p{Ll}-\p{Ll}")
_KIND_OF_WORK = regex.compile(r"\[[CDJMR](?:/OL)?\]")
_CLOSES_LIST = regex.compile(rf" ?[.:;]|,? ?[“\"„«‘']|,? \(?{YEAR}|$")
_JOURNAL_GOES_ON = regex.compile(r"\.? \d{1,3}\b|\.,? \(?\d{4}\)?[,;] ?\d|\. (\p{L}+)\.")
_SWALLOWED_JOURNAL = regex.compile(
    r"(?<=\. )J\. (?=Am\. |Chem\. (?:Phys|Soc|Educ|Inf|Theory)|(?:Org|Phys|Biol|Med|Mater|Comput)\. Chem\."
    r"|Mol\. Biol\.)"
)


class People(NamedTuple):
    names: list[str]
    end: int
    form: Form
    are_editors: bool = False

    @property
    def have_initials(self) -> bool:
        return self.form in ("family-initials", "initials-family")

    def are_written_like(self, other: "People") -> bool:
        """In the same order. One list may have initials for some and given names for others."""
        return self.form.startswith("family") == other.form.startswith("family") and self.form != "body"


def people_at(text: str, start: int = 0, habit: Form | None = None) -> People | None:
    """The people named from `start` on. `habit` is the form of the list's other entries, and settles doubts."""
    best = _list_at(text, start, "capitals-given")
    if best and (_NO_INITIALS.search(text, start, best.end) or _KIND_OF_WORK.search(text, best.end, best.end + 300)):
        return _with_tail(best, text)
    best = None
    for form in (form for form in _LATER if form != "capitals-given"):
        found = _list_at(text, start, form)
        if found and (best is None or _is_better(found, best, text, habit)):
            best = found
            if found.have_initials and _is_beyond_doubt(found, text, habit):
                break
    if best and best.form == "family-initials":
        best = _without_journal(best, text)
    if best is None and (bare := _FAMILIES.match(text, start)):
        names = regex.split(r",? (?:and|&|und) |/", bare[0])
        best = People(names, bare.end(), "body") if NOT_NAMES.isdisjoint(map(str.lower, names)) else None
    return _with_tail(best, text) if best else None


def _is_beyond_doubt(people: People, text: str, habit: Form | None) -> bool:
    if len(people.names) > 1:
        return (
            _CLOSES_LIST.match(text, people.end) is not None
            or text[people.end - 1] == "."
            or (text.startswith(", ", people.end) and " and " in text[: people.end])
        )
    return (
        habit in (None, people.form) and (_DATED.match(text, people.end) or _OTHERS.match(text, people.end)) is not None
    )


def body_at(text: str) -> People | None:
    """An organisation, or a single name that a date follows."""
    found = _BODY.match(text)
    if found is None:
        return None
    name = found[0]
    while ", " in name and ORGANISATIONS.isdisjoint(name.rpartition(", ")[2].lower().split()):
        name = name.rpartition(", ")[0]
    words = regex.sub(r"\[.*?\]|,", "", name).lower().removeprefix("the ").split()
    is_body = not ORGANISATIONS.isdisjoint(words) or (len(words) == 1 and name.isupper() and len(name) > 2)
    if not is_body and not (_DATED.match(text, len(name)) and len(words) < 4 and NOT_NAMES.isdisjoint(words)):
        return None
    if words[0] in NOT_NAMES:
        return None
    return _with_tail(People([f"{{{name}}}" if " " in name else name], len(name), "body"), text)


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
    is_middle_name = found.form == habit == "given-family" and best.form == "initials-family"  # H. Karin Holm
    return found.end > best.end or (found.end == best.end and is_middle_name)


def _without_journal(people: People, text: str) -> People:
    """In `Holm, K. J. Am. Chem. Soc.` the last initial is the journal's."""
    if people.end > 3 and _SWALLOWED_JOURNAL.match(text, people.end - 2):
        return People([*people.names[:-1], people.names[-1].removesuffix(" J.")], people.end - 3, people.form)
    return people


def _list_at(text: str, start: int, form: Form) -> People | None:
    first = name_at(text, start, form)
    if first is None:
        return None
    found, is_closed = [first], False
    while len(found) < _MOST_NAMES and (between := _BETWEEN.match(text, found[-1].end())):
        if is_closed and not between["last"]:
            break
        name = _next_name(text, between, form)
        if name is None:
            break
        found.append(name)
        is_closed = bool(between["last"])
    odd = [at for at, name in enumerate(found) if name.re is ODD_DIRECT or name.re is ODD_INVERTED]
    if odd and not _holds_odd_names(found, odd, text, is_closed):
        del found[odd[0] :]
        is_closed = False
    if not is_closed and not _OTHERS.match(text, found[-1].end()) and not _EDITORS.match(text, found[-1].end()):
        # Without initials, a title in capitals looks like a name: `Karin Holm, Shallow Seas, Oxford`.
        while len(found) > 1 and _is_doubtful(found[-1], form, text):
            found.pop()
    return People([written(name) for name in found], found[-1].end(), form)


def _next_name(text: str, between: regex.Match[str], form: Form) -> regex.Match[str] | None:
    for later in _LATER[form]:
        if name := _later_name(text, between, later, form):
            return name
    if form == "unspaced" or between[0].startswith(".") or _OTHERS.match(text, between.start()):
        return None
    name = (ODD_INVERTED if form.startswith("family") else ODD_DIRECT).match(text, between.end())
    words = name[0].replace(",", " ").split() if name else []
    if sum(word.islower() for word in words) > 1 or any(word.rstrip(".").isdigit() and len(word) > 2 for word in words):
        return None
    return name if NOT_NAMES.isdisjoint(word.lower() for word in words if len(word) > 1) else None


def _holds_odd_names(found: list[regex.Match[str]], odd: list[int], text: str, is_closed: bool) -> bool:
    end = found[-1].end()
    if odd[-1] < len(found) - 1:
        is_ended = (
            is_closed or _OTHERS.match(text, end) or _CLOSES_LIST.match(text, end) or found[-1]["given"].endswith(".")
        )
        return bool(is_ended) and len(odd) * 2 < len(found) + is_closed
    if len(odd) == 1 and len(found) > 2 and _OTHERS.match(text, end):
        return True
    return len(odd) == 1 and is_closed and text[found[-1].start() - 2] != ","


def _is_doubtful(name: regex.Match[str], form: Form, text: str) -> bool:
    if name.re is NAME["unspaced"] or name.re is NAME["family-initials"] or name.re is NAME["initials-family"]:
        return False
    if form == "initials-family":
        return True
    return "." not in name["given"] and text[name.start() - 2] != ";" and not _CLOSES_LIST.match(text, name.end())


def _later_name(text: str, between: regex.Match[str], form: Form, first: Form) -> regex.Match[str] | None:
    name = name_at(text, between.end(), form)
    if name is None:
        return None
    if between[0].startswith(".") and form not in ("family-initials", "initials-family"):
        return None
    # `Karin Holm, Ole Berg` is two people.
    is_inverted = name["family"].isupper() or name["family"][0].islower() or ";" in between[0] or "/" in between[0]
    if form == "family-given" and " " in name["family"] and not is_inverted:
        return None
    if form == "initials-family" and not between["last"] and name["given"].strip() in ("J.", "Z.", "C. R.", "J"):
        follows = _JOURNAL_GOES_ON.match(text, name.end())
        if name["family"].lower() in ABBREVIATIONS or (follows and (follows[1] or "phys").lower() in ABBREVIATIONS):
            return None
    is_title = form == "initials-family" and name["given"] == "A " and first != form and not between["last"]
    return None if is_title else name
