"""Names in plain text, where nothing but their shape says where one ends and whether it is a person's."""

import re
from typing import NamedTuple

from litgit.bibliography.people import Name, are_initials, is_et_al, name_parts, parse_name
from litgit.text.cleaning import clean_line
from litgit.text.names import PARTICLES, is_suffix, looks_joined
from litgit.text.wording import shorten

ET_AL = "et al."

_ORGANISATION = re.compile(
    r"\b(?:academy|administration|agency|alliance|association|bureau|cent(?:er|re)s?|collaborat\w+|commission"
    r"|committee|consortium|corporation|council|department|federation|foundation|group|inc|initiative|institutes?"
    r"|investigators|laborator(?:y|ies)|ltd|ministry|nations|network|office|organi[sz]ation|panel|project|services?"
    r"|society|survey|task force|team|trialists|union|university|working party|world bank)\b",
    re.IGNORECASE,
)
_BRACED = re.compile(r"\{[^{}]*\}")
_SEPARATOR = re.compile(r"[;；、\n|]")
_AND = re.compile(r"(?:^| )(?:and|AND|&) ")
_ENDS_IN_ET_AL = re.compile(r"(?:\bet\.? al\.?|\band others|\.\.\.|…)$", re.IGNORECASE)
_INVERTED_LIST = re.compile(r"[^,;]{1,60},[^,;]{1,60}(?:;| and )[^,;]{1,60},")
_LONG_NAME = re.compile(rf"[^,]{{0,60}}{_ORGANISATION.pattern} (?:of|for|on) ", re.IGNORECASE)
_SHORT_IN_CAPITALS = re.compile(r"([A-Z]{2,4}) ([A-Z]\.?)")  # WU X
_CAPITALS = re.compile(r"[A-Z]{1,4}\.?")
_ENDS_IN_SUFFIX = re.compile(r"(.+) ((?:Jr|Sr)\.?|2nd|3rd|[4-9]th|III)")
_ENDS_IN_YEAR = re.compile(r" \((?:1\d|20)\d\d[a-z]?\)\.?$")  # as when copied from a reference


class People(NamedTuple):
    names: list[Name]
    is_guess: bool = False


def one_name(text: str) -> Name:
    """A person or an organisation. EndNote marks the latter with a comma at the end."""
    text = clean_line(text)
    if text.startswith("{"):
        return name_parts(text)
    bare = text.rstrip(",")
    if is_et_al(bare) or _is_organisation(bare) or (bare != text and "," not in bare and not _has_initials(bare)):
        return Name(bare)
    return Name(short[1], short[2]) if (short := _SHORT_IN_CAPITALS.fullmatch(bare)) else one_person(bare)


def one_person(text: str) -> Name:
    """A suffix may lack its comma: Scopus writes `Roe Jr., A.`, and MEDLINE `Roe, Al P Jr`."""
    name = parse_name(text)
    if name.suffix or not name.given:
        return name
    if found := _ENDS_IN_SUFFIX.fullmatch(name.family):
        return Name(found[1], name.given, found[2])
    return Name(name.family, found[1], found[2]) if (found := _ENDS_IN_SUFFIX.fullmatch(name.given)) else name


def bare_family_names(text: str) -> list[str]:
    """Those of a list such as `Holm, Lind & Ek`. Nobody would write the last so if the first were `Family, Given`."""
    *before, last = _split(_AND, text)
    parts = [part.strip() for part in f"{''.join(before).rstrip(', ')},{last}".split(",")]
    is_bare = all(part and _is_one_word(part) and not _is_whole(part) and not _has_initials(part) for part in parts)
    return parts if len(before) == 1 and len(parts) > 2 and "," not in last and is_bare else []


def is_list_of_inverted_names(text: str) -> bool:
    return _INVERTED_LIST.match(text) is not None


def split_people(text: str, *, is_inverted: bool = False) -> People:
    """`A, B. and C, D.`, `A, B.; C, D.`, `Smith J, Doe A`, `Smith, J., Doe, A.` or `Ann Lee, Bo Wu`.

    `is_inverted` says that the same source writes `Family, Given` elsewhere.
    """
    text, shortened = _ENDS_IN_ET_AL.subn("", _ENDS_IN_YEAR.sub("", text.strip()))
    more = [Name(ET_AL)] if shortened else []
    chunks = [clean_line(chunk) for chunk in _split(_SEPARATOR, text) if chunk.strip()]
    if len(chunks) == 1 and not is_inverted and (families := bare_family_names(chunks[0])):
        return People([*map(Name, families), *more], is_guess=True)
    pieces = [piece for chunk in chunks for piece in _split_at_and(chunk, len(chunks) > 1)]
    # Where something else separates the names, and each has a comma, the comma is inside a name.
    is_inverted |= len(chunks) > 1 or (len(pieces) > 1 and all("," in p.strip(", ") or _is_whole(p) for p in pieces))
    found = [_split_at_commas(piece, is_inverted) for piece in pieces]
    names = [name for people in found for name in people.names] + more
    return People(names, any(people.is_guess for people in found))


def names_remarking_a_guess(role: str, text: str, people: People, remarks: list[str]) -> list[Name]:
    """The names that `text` was split into. If that was a guess, it is added to `remarks`."""
    if people.is_guess:
        remarks.append(
            f'has {role} whose commas could separate people or the parts of a name ("{shorten(text, 60)}"), '
            f"and {len(people.names)} were assumed; put semicolons between people to be sure"
        )
    return people.names


def _split(separator: re.Pattern[str], text: str) -> list[str]:
    """Never inside braces."""
    masked = _BRACED.sub(lambda braced: "_" * len(braced[0]), text)
    edges = [0, *(edge for found in separator.finditer(masked) for edge in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _split_at_and(chunk: str, is_one_of_several: bool) -> list[str]:
    """`Food and Drug Administration` stays whole."""
    pieces = [piece for piece in _split(_AND, chunk) if piece.strip(", ")]
    is_long_name = _LONG_NAME.match(chunk) and ", and " in chunk and not _has_initials(chunk)
    if is_long_name or (is_one_of_several and _is_organisation(chunk)):
        return [chunk.removeprefix("and ")]
    joined: list[str] = []
    for piece in pieces:
        if joined and _continues_organisation(joined[-1], piece):
            joined[-1] += f" {'and' if ' and ' in chunk else '&'} {piece}"
        else:
            joined.append(piece)
    return joined


def _continues_organisation(before: str, after: str) -> bool:
    if len(before) > 200 or any(sign in before + after for sign in ",{") or _has_initials(after):
        return False
    if _is_organisation(before):
        return not _is_organisation(after) and (" " not in after or re.search(" (?:of|for|on) ", before) is not None)
    is_person = any(map(are_initials, before.split()))
    return _is_organisation(after) and not is_person and len(after.split()) == 2 and "The " not in after


def _split_at_commas(piece: str, is_inverted: bool) -> People:
    parts = [part.strip() for part in _split(re.compile("[,，]"), piece) if part.strip()]
    proper = [part for at, part in enumerate(parts) if not (at and is_suffix(part) and part not in ("JR", "SR"))]
    if len(proper) < 2 or (len(proper) == 2 and _is_one_person(proper, is_inverted)):
        return People([one_name(piece.strip(", "))])
    if not any(map(_has_initials, proper)) and (
        _LONG_NAME.match(piece) or (is_inverted and _ORGANISATION.search(piece))
    ):
        return People([Name(piece.strip(", "))])
    # PubMed ends its list with a full stop, which is no part of the last initials.
    if not any(part.endswith(".") for part in parts[:-1]) and not is_suffix(parts[-1]):
        parts[-1] = parts[-1].removesuffix(".")
    return _grouped(parts)


def _is_one_person(parts: list[str], is_inverted: bool) -> bool:
    family, given = parts
    if _is_only_initials(given) or _is_one_word(family):
        return True
    if _is_whole(family) and _is_whole(given):
        return False
    return is_inverted or not looks_joined(f"{family}, {given}")


def _grouped(parts: list[str]) -> People:
    """Each part is a whole name, or a family name that takes the next part for its given names."""
    groups: list[list[str]] = []
    may_pair = sum(not is_suffix(part) for part in parts) % 2 == 0
    proper = 0  # the parts of the last group that are no suffixes
    for part in parts:
        last, is_open = groups[-1] if groups else [], proper == 1
        is_given = _is_only_initials(part) or (may_pair and is_open and _is_one_word(last[0]))
        if last and (is_suffix(part) or (is_open and is_given)):
            last.append(part)
        else:
            groups.append([part])
            proper = 0
        proper += not is_suffix(part)
    written = [", ".join(group) for group in groups]
    is_plain = all(_has_initials(name) or _is_whole(name) for name in written) or (
        len(groups) > 2 and all(len(group) == 1 and not _is_one_word(group[0]) for group in groups)
    )
    return People([one_name(name) for name in written], not is_plain)


def _is_organisation(text: str) -> bool:
    family, comma, given = text.partition(",")
    if _ORGANISATION.search(family) is None or _is_one_word(family) or (comma and _has_initials(given)):
        return not comma and len([word for word in text.split() if len(word) > 3]) > 5
    return True


def _is_whole(text: str) -> bool:
    """Whether it is surely a name by itself: `Smith J`, `J. Smith`, or an organisation."""
    return _is_organisation(text) or text.endswith("}") or (_has_initials(text) and not _is_only_initials(text))


def _is_one_word(text: str) -> bool:
    return sum(word.lower() not in PARTICLES for word in text.split()) <= 1


def _is_initials(word: str) -> bool:
    return are_initials(word) or _CAPITALS.fullmatch(word) is not None


def _has_initials(text: str) -> bool:
    return any(map(_is_initials, text.split()))


def _is_only_initials(text: str) -> bool:
    return all(map(_is_initials, text.split())) and not _SHORT_IN_CAPITALS.fullmatch(text)
