"""Lists of people, in every form that BibTeX and biber read, and in those that people type by mistake."""

import re
from functools import lru_cache

from litgit.bibliography.bibtex.braces import is_one_group, split_outside_braces
from litgit.bibliography.latex import symbols, to_plain
from litgit.bibliography.latex.escaping import escaped
from litgit.bibliography.latex.rewriting import Rewriter
from litgit.bibliography.people import Name, is_et_al, name_parts, parse_name, written_name
from litgit.text.cleaning import clean_line
from litgit.text.names import PARTICLES, is_initials, is_suffix, looks_joined

_AND = re.compile(r"[Aa](?<!\S.)[Nn][Dd](?!\S)")
_COMMA = re.compile(r"(?<!\\),")
_SEMICOLON = re.compile(r"(?<!\\)[;；、]")
_AMPERSAND = re.compile(r" \\?& ")
# Not the space after a command, as in `Fran\c cois`, which `_words` puts back.
_SPACE = re.compile(r"(?<!\\)[\s~]+|(?<=\b[A-Z]\.)(?=[A-Z][a-z])")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_ET_AL = re.compile(r",? (?:\\emph|\\textit)?\{?et\.?[ ~]al\.?\}?\.?$")
_EXTENDED = re.compile(r'(?:^|,)\s*"?(?:family|given)\s*=', re.IGNORECASE)
_EXTENDED_PART = re.compile(r'\s*(?:"([\w-]+)\s*=(.*)"|([\w-]+)\s*=(.*+))\s*')
_COMMA_BEFORE_PART = re.compile(r',(?=\s*"?[\w-]+\s*=)')
# With a capital, most particles could as well be given names, as in `Xiao Bin Li`.
_PARTICLES_IN_CAPITALS = frozenset("Van Von De Del Della Den Der Dos La Ter".split())
_NEEDS_BRACES = re.compile(r"(?:^|\s)(?:and|&)(?:\s|$)|^-|-$|[,;；、=]|et\.? al", re.IGNORECASE)
# One word, a comma and given names, with nothing to decode.
_USUAL = re.compile(r"\s*+([A-Z][A-Za-z]++), ([A-Z][A-Za-z.]*+(?:[ -][A-Z][A-Za-z.]*+)*+)\s*+")
_OTHERS = Name("others")
# What changes how a name is abbreviated or sorted.
_SPELLING = re.compile(rf"\\(?:relax|{'|'.join(sorted(symbols.SORT_KEYS))})(?![A-Za-z])")


def read_names(value: str) -> tuple[list[Name], bool]:
    """The names, and whether any were parted by something other than `and`."""
    names: list[Name] = []
    is_mistyped = False
    for written in split_outside_braces(value, _AND):
        found, was_list = _read_item(written)
        names += found
        is_mistyped |= was_list
    return names, is_mistyped


def has_too_many_commas(value: str) -> bool:
    """Whether biber would drop an entry that had this list in it."""
    return any(len(split_outside_braces(name, _COMMA)) > 3 for name in split_outside_braces(value, _AND))


def is_spelt_out(value: str) -> bool:
    """Whether it says how a name is abbreviated or sorted."""
    return "\\" in value and _SPELLING.search(value) is not None


def is_spelling_of(value: str, people: list[str]) -> bool:
    """Whether the list as it was written still says something about these people."""
    return ends_in_others(value, people) or any(person in people for person in _spellings(value))


def ends_in_others(value: str, people: list[str]) -> bool:
    """Whether it lists just these people, and then `others`."""
    names = read_names(value)[0]
    return names[-1:] == [_OTHERS] and [*filter(None, map(written_name, names[:-1]))] == people


def write_names(people: list[str], has_more: bool, ascii_only: bool, spelt: str = "") -> str:
    """`spelt` is the list as it was written, for those in it who are still among the people."""
    spellings = _spellings(spelt) if spelt else {}
    names = (_respelt(person, spellings.get(person), ascii_only) or _written(person, ascii_only) for person in people)
    return " and ".join([*names, *(["others"] if has_more else [])])


def _spellings(value: str) -> dict[str, str]:
    items = ((item.strip(), _read_item(item)[0]) for item in split_outside_braces(value, _AND) if is_spelt_out(item))
    return {written_name(names[0]): item for item, names in items if len(names) == 1}


def _respelt(person: str, spelling: str | None, ascii_only: bool) -> str | None:
    if not spelling or has_too_many_commas(spelling):
        return None
    written = Rewriter(ascii_only).rewrite(spelling)
    return written if [*map(written_name, read_names(written)[0])] == [person] else None


@lru_cache(maxsize=1 << 16)
def _read_item(written: str) -> tuple[tuple[Name, ...], bool]:
    if (usual := _USUAL.fullmatch(written)) and not is_et_al(usual[0].strip()):
        return (Name(usual[1], usual[2]),), False
    text = clean_line(written).strip(", ")
    if not text or is_et_al(text):
        return (_OTHERS,) if text else (), False
    if is_one_group(text):
        return (Name(to_plain(text)),), False
    if _EXTENDED.search(text) and (extended := _extended(text)):
        return (extended,), False
    more = _ET_AL.search(text) if "al" in text else None
    if more and text.count("{", 0, more.start()) != text.count("}", 0, more.start()):
        more = None
    pieces = _pieces(text[: more.start()] if more else text)
    names = [name for piece in pieces for name in _between_commas(piece, is_listed=len(pieces) > 1)]
    return (*names, *([_OTHERS] if more else [])), len(names) > 1


def _pieces(text: str) -> list[str]:
    pieces = []
    for piece in filter(str.strip, split_outside_braces(text, _SEMICOLON)):
        sides = split_outside_braces(piece, _AMPERSAND)
        # `Reed \& Sons` is one.
        pieces += sides if all(" " in side.strip() for side in sides) else [piece]
    return pieces


def _between_commas(text: str, is_listed: bool) -> list[Name]:
    parts = [part for written in split_outside_braces(text, _COMMA) if (part := written.strip())]
    plain = [to_plain(part) for part in parts]
    if len(parts) < 2:
        return [_listed(part) if is_listed else _given_first(part) for part in parts]
    if len(parts) == 2:
        if is_suffix(parts[1]) and not is_initials(parts[1]) and (name := _given_first(parts[0])).given:
            return [name._replace(suffix=plain[1])]
        return [*map(_listed, parts)] if _are_two_people(parts, plain) else [Name(*plain)]
    if len(parts) == 3 and (is_suffix(plain[1]) or is_suffix(plain[2])):
        return [Name(plain[0], plain[2], plain[1]) if is_suffix(plain[1]) else Name(*plain)]
    return _several(parts, plain)


def _are_two_people(parts: list[str], plain: list[str]) -> bool:
    """`Ada Holm, Bo Lind` could be one person, so the first part must start as no family name does."""
    if is_one_group(parts[0]) or is_one_group(parts[1]) or " " not in plain[0] or " " not in plain[1]:
        return False
    return looks_joined(", ".join(plain)) and looks_joined(f"{plain[0]}, Given I.")


def _several(parts: list[str], plain: list[str]) -> list[Name]:
    if all(" " in part and not all(map(is_initials, part.split())) for part in plain):
        return [_listed(part) for part in parts]
    if len(parts) % 2 == 0:
        return [Name(family, given) for family, given in zip(plain[::2], plain[1::2], strict=True)]
    if len(parts) == 3:
        return [Name(plain[0], plain[2], plain[1])]
    return [_listed(part) for part in parts]


def _listed(part: str) -> Name:
    """A list that was pasted in may be in MEDLINE's style: `Holm AB, Lind C`."""
    return _given_first(part) if "{" in part else parse_name(to_plain(part))


def _words(text: str) -> list[str]:
    words: list[list[str]] = []
    for word in filter(None, split_outside_braces(text, _SPACE)):
        if words and _ENDS_IN_COMMAND.search(words[-1][-1]):
            words[-1].append(word)
        else:
            words.append([word])
    return [" ".join(pieces) for pieces in words]


def _given_first(text: str) -> Name:
    written = _words(text)
    words = [to_plain(word) for word in written]
    suffix = words.pop() if len(words) > 2 and is_suffix(words[-1]) else ""
    if len(words) < 2 or "&" in words:
        return Name(" ".join(words))
    if words[-1].endswith(".") and is_initials(words[-1]) and not is_initials(words[0]):
        return parse_name(" ".join(words))._replace(suffix=suffix)
    is_cased = not words[-1].islower()
    particles = (at for at in range(len(words) - 1) if _is_particle(written[at], words[at], at, is_cased))
    start = next(particles, len(words) - 1)
    return Name(" ".join(words[start:]), " ".join(words[:start]), suffix)


def _is_particle(written: str, word: str, place: int, is_cased: bool) -> bool:
    if written.startswith("{") and not written.startswith("{\\"):
        return False
    if word[:1].islower():
        return is_cased or word in PARTICLES
    return place > 0 and word in _PARTICLES_IN_CAPITALS


def _extended(text: str) -> Name | None:
    """BibLaTeX's `family=Hoeck, given=Maartje, prefix=van der`."""
    found = filter(None, map(_EXTENDED_PART.fullmatch, split_outside_braces(text, _COMMA_BEFORE_PART)))
    parts = {(part[1] or part[3]).lower(): to_plain(part[2] or part[4] or "") for part in found}
    prefix, family, given = parts.get("prefix", ""), parts.get("family", ""), parts.get("given", "")
    gap = "" if prefix.endswith(("'", "’", "-")) else " "
    return Name(f"{prefix}{gap}{family}".strip(), given, parts.get("suffix", "")) if family or given else None


@lru_cache(maxsize=1 << 16)
def _written(person: str, ascii_only: bool) -> str:
    """With braces only where, without them, it would be read as someone else."""
    name = _parts(person)
    family, given, suffix = (escaped(part, ascii_only) for part in name)
    if name.is_whole:
        return family if name.family.isalpha() and name.family.lower() != "and" else f"{{{family}}}"
    parts = [family, suffix, given] if suffix else [family, given]
    bare = ", ".join(parts)
    if not any(map(_NEEDS_BRACES.search, name)) and _read_item(bare) == ((name,), False):
        return bare
    return ", ".join(part if part is suffix else f"{{{part}}}" for part in parts)


def _parts(person: str) -> Name:
    name = name_parts(person)
    if written_name(name) != person:
        family, _, given = person.partition(", ")
        name = simple if written_name(simple := Name(family, given)) == person else name
    return Name(f"{name.family} {name.suffix}") if name.suffix and not name.given else name
