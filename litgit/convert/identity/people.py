"""Reading people's names out of a string."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from litgit.convert.identity.evidence import one_line
from litgit.convert.identity.labels import CJK, HAN, HANGUL, INSTITUTION, JOURNAL, KANA, MONTH, CjkPattern
from litgit.convert.identity.stop_words import ENGLISH
from litgit.text.folding import fold
from litgit.text.names import PARTICLES, author_string, is_suffix, looks_joined

# Whether the document also uses this word in lower case, as it would not a name.
IsOrdinary = Callable[[str], bool]

INCOMPLETE = 'The list of authors is incomplete: it ends in "et al."'
UNDER_THE_TITLE = "The authors are a guess: they are the names under the title."
ET_AL = re.compile(r"\{?\b(?:et\.? al\b\.?|and others\b)\}?", re.IGNORECASE)
BY = re.compile(
    r"(?:(?:written |prepared |presented )?by\b:?|(?:authors?|author\(s\)|autor(?:en|es)?|auteurs?|作者|著者) ?[:：]"
    r"|(?-i:von|par|por)(?= [A-Z]))\s*",
    re.IGNORECASE,
)

_MARK = re.compile(
    r"\^\{[^{}]{0,40}\}|\^[\w,]{1,12}\^|(?<=[^\W\d_])\d[\d,]{0,20}[a-z]?\b\)?|\b[a-z]\)|\d+\)?|''|\""
    r"|[*∗⁎⋆★☆†‡§¶‖#☯✉♦♠♣♥◊+¹²³ªº⁰-ₜʰ-ʸˠ-ˤᴬ-ᵪᶜ-ᶿ\ue000-\uf8ff]+"
)
_ASIDE = re.compile(r"\([^()]{0,200}\)|<[^<>]{0,200}>|\[[^\[\]]{0,200}\]|[\w.+-]{1,64}@[\w.-]{1,100}")
_AND = r"\s(?:and|AND|And|und|et|en|och|og|и|και|&|\\&)(?=\s)"
_SEPARATOR = re.compile(rf"[,;，；、·•∙⋅|]|{_AND}")
_STRONG_SEPARATOR = re.compile(rf"[;；、·•|]|{_AND}")
# In other languages these letters mean `and`. They are also initials and particles, so a whole name must flank them.
_ONE_LETTER_AND = re.compile(r"([^\W\d_]{2,30} [^\W\d_]{3,30}) ([aeiyAEIY]) (?=([^\W\d_]{3,30}) (?!AND )(\w\w))")
_TEAM = re.compile(r"\b(?:the|consortium|collaboration|group|team|project|committee)\b", re.IGNORECASE)
_HONORIFIC = re.compile(r"(?:(?:Prof|Professor|Dr|Mr|Mrs|Ms|Sir|PROF|DR)\b\.?\s*)+(?=\w)")
_DEGREE = re.compile(
    r"(?:Ph\.? ?D|M\.?D|[MB]\.?Sc?|M\.?P\.?H|[MB]\.?A|R\.?N|D\.?Phil|D\.?Sc|Pharm\.?D|DrPH|MB ?(?:BS|ChB)|MBA|MHS"
    r"|DDS|DVM"
    r"|[FM]R[A-Z]{2,4}|FAC[A-Z]{1,2}|(?:(?:Senior|Student|Life|Graduate Student) )?(?:Member|Fellow)|IEEE|ACM)\.?"
)
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.[-‐]?|[^\W\d_][-‐]){1,5}[^\W\d_]?|[^\W\d_]")
_NAME_WORD = re.compile(r"(?:(?:[dl]['’]|[ae]l-)?[^\W\d_]+(?:['’‐-][^\W\d_]+){0,3})['’]?")
_LONG_NUMBER = re.compile(r"(?<![\w,{])\d{3}")
_FAMILY_COMMA_GIVEN = re.compile(r"([^,]{2,40}), ([^,]{1,40})")
_FAMILY_INITIALS = re.compile(r"([^,.]{2,40}) ((?:[^\W\d_]\.?-?){1,3}|(?:[^\W\d_]\.[ -]?){1,4})")
# Endings of abstract nouns and adjectives, which names hardly ever have.
_LEARNED_WORD = re.compile(r"...(?:ations?|ctions?|olog(?:y|ies)|ical|ities|ysis|nents?|..ments?|ware|amics|atics)$")
_CJK_WORDS = CjkPattern(f"[{HAN}{KANA}{HANGUL}々 ]+")
_MONTH = re.compile(MONTH)
_NEVER_IN_A_NAME = frozenset(
    "the of for with from in on at to by this that is are we our new abstract edition version editor editors author "
    "authors received accepted published submitted article paper report thesis chapter section volume figure table "
    "page "
    "systems research science sciences engineering technology studies review journal street road avenue box campus "
    "building "
    "united states kingdom republic usa uk national international copyright access keywords introduction supervisor "
    "advisor professor student user admin administrator owner unknown anonymous draft notes".split()
)


class Byline(NamedTuple):
    """The names in a line. It is `evident` if it has initials, footnote marks or several names, as a title has not."""

    names: tuple[str, ...]
    evident: bool


def read_byline(text: str, is_ordinary: IsOrdinary = lambda _: False, *, spread: bool = False) -> Byline | None:
    """The names, if the line is a list of people. In a `spread` line, mere gaps may stand between them."""
    label = BY.match(text)
    text, shortened = ET_AL.subn(",", _ASIDE.sub(" ", text[label.end() if label else 0 :]))
    if _LONG_NUMBER.search(text) and not INSTITUTION.search(text.lower()):
        return None
    text, marks = _MARK.subn(",", text)
    if _is_family_first(text, is_ordinary):
        return Byline(stated_authors([re.sub(",[ ,]*", ", ", text)]), evident=True)
    people = _people_in_list(_ONE_LETTER_AND.sub(_parted, text), spread)
    plain = [words for words in people if _is_plain_language(words, is_ordinary)]
    if not people or 2 * len(plain) > len(people) - (len(people) == 2):
        return None
    # In capitals, a letter without a stop may be a word.
    initials = any(_is_initials(word) for words in people for word in words) and ("." in text or not text.isupper())
    return Byline(unique(map(_author, people)), bool(label or shortened or marks or initials or len(people) > 1))


def is_evident_byline(text: str, is_ordinary: IsOrdinary = lambda _: False) -> bool:
    byline = read_byline(text, is_ordinary)
    return byline is not None and byline.evident


def _parted(match: re.Match[str]) -> str:
    is_word = match[2].islower() or match[1].isupper()
    is_between_names = match[4][0].isupper() and not (_is_particle(match[3]) or _is_particle(match[1].split()[0]))
    return f"{match[1]}, " if is_word and is_between_names else match[0]


def _people_in_list(text: str, spread: bool) -> list[list[str]]:
    people: list[list[str]] = []
    for part in _parts(_SEPARATOR, text):
        if is_suffix(part) and people:
            people[-1].append(part)
        elif not (_DEGREE.fullmatch(part) or (len(part) == 1 and not CJK.match(part))):
            found = _people_in(part, spread=spread)
            if not found:
                # An affiliation may follow the names. Anything else means that these were not names.
                return people if INSTITUTION.search(part.lower()) or len(people) > 2 else []
            people += found
    return people


def _is_family_first(text: str, is_ordinary: IsOrdinary) -> bool:
    """Whether the line is a list such as `Holm, A.; van Dam, B.`, `Holm, Ada; Dam, Bo` or `Holm A, van Dam BC`."""
    if ";" in text:
        entries = _parts(_STRONG_SEPARATOR, text)
        pattern = _FAMILY_COMMA_GIVEN
    else:
        entries = _parts(_SEPARATOR, re.sub(r", ?(?=[^\W\d_](?:\.|-[^\W\d_]\.))", " ", text))
        pattern = _FAMILY_INITIALS
    matches = [pattern.fullmatch(entry) for entry in entries]
    if not matches or (len(matches) == 1 and "," not in text.rstrip(", ")):
        return False
    return all(
        match
        and all(map(_may_be_in_a_name, match[1].split()))
        and not any(map(_is_initials, match[1].split()))
        and (pattern is _FAMILY_COMMA_GIVEN or (match[2].isupper() and not match[1].isupper()))
        and all(word[0].isupper() or _is_particle(word) for word in match[2].split())
        and not INSTITUTION.search(match[0].lower())
        for match in matches
    ) and not all(is_ordinary(entry.split()[0].strip(",")) for entry in entries)


def stated_authors(values: Iterable[str]) -> tuple[str, ...]:
    """The names in fields that are known to hold authors, whatever order and punctuation they use."""
    names: list[str] = []
    for value in values:
        value = one_line(ET_AL.sub("", value))
        if re.fullmatch(r"\{[^{}]+\}", value) or _is_one_organisation(value):
            names.append(_organisation(value))
            continue
        if re.fullmatch(r"\{[^{}]+\}, [^{}]+", value) and not looks_joined(value):
            names.append(value)
            continue
        for group in re.split(r"(\{[^{}]+\}(?![^\s;]))", value):
            if group.startswith("{") and group.endswith("}"):
                names.append(_organisation(group))
                continue
            for part in _parts(_STRONG_SEPARATOR, _ASIDE.sub(" ", group).replace("{", "").replace("}", "")):
                names += _comma_separated(part)
    return unique(names)


def unique(names: Iterable[str]) -> tuple[str, ...]:
    """Each name once, and only those that the commit hook takes for one author."""
    tidied = dict.fromkeys(one_line(name) for name in names)
    return tuple(name for name in tidied if len(name) < 300 and any(map(str.isalpha, name)) and not looks_joined(name))


def _parts(separator: re.Pattern[str], text: str) -> list[str]:
    parts = (part.strip(" ,") for part in separator.split(f" {text} "))
    return [" ".join(part.split()) for part in parts if any(map(str.isalnum, part))]


def _is_one_organisation(value: str) -> bool:
    """Whether the `and` in the value is part of a name, as in `Food and Agriculture Organization`."""
    if ";" in value or "{" in value or not INSTITUTION.search(_ASIDE.sub("", value).lower()):
        return False
    parts = _parts(_SEPARATOR, value)
    if len(parts) == 2 and len(parts[0].split()) == 1 and "," in value and not INSTITUTION.search(parts[1].lower()):
        return False
    people = [part for part in parts if _people_in(part, spread=False)]
    # People write together with a team, but an agency or a ministry signs alone.
    return not people or (len(parts) == 2 and "," not in value and "." not in people[0] and not _TEAM.search(value))


def _organisation(name: str) -> str:
    return "{" + name.replace("{", "").replace("}", "").strip() + "}"


def _comma_separated(text: str) -> list[str]:
    """One or more names, in which a comma may follow a family name or a whole name."""
    pieces = [piece.strip() for piece in re.split("[,，]", text) if piece.strip()]
    # After a bare family name, `MD` and `B.A.` are initials.
    pieces = [
        piece
        for at, piece in enumerate(pieces)
        if not (at and sum(not _is_particle(word) for word in pieces[at - 1].split()) > 1 and _DEGREE.fullmatch(piece))
    ]
    names = []
    at = 0
    while at < len(pieces):
        piece, at = pieces[at], at + 1
        suffix = ""
        if at < len(pieces) and is_suffix(pieces[at]):
            suffix, at = pieces[at], at + 1
        if at < len(pieces) and _is_inverted(piece, pieces[at]):
            given, at = pieces[at], at + 1
            if at < len(pieces) and is_suffix(pieces[at]):
                suffix, at = pieces[at], at + 1
            names.append(author_string(piece, given, suffix))
        else:
            names.append(_stated_name(f"{piece} {suffix}"))
    return names


def _is_inverted(first: str, second: str) -> bool:
    if CJK.match(first):
        return len(first) <= 2 and len(second) <= 2 and len(first + second) < 4
    return not INSTITUTION.search(second.lower()) and not looks_joined(f"{first}, {second}")


def _stated_name(text: str) -> str:
    words = _without_honorific(text.strip()).split()
    if INSTITUTION.search(text.lower()) or len(words) > 6 or not {"of", "for", "the", "The"}.isdisjoint(words):
        return _organisation(text)
    first, last = words[0], words[-1]
    # As medical indexes have it: `Holm AB`.
    if (
        len(words) > 1
        and not first.isupper()
        and not is_suffix(last)
        and (_is_initials(last) or (last.isupper() and len(last) < 4))
    ):
        cut = next((at for at, word in enumerate(words) if at and _is_initials(word)), len(words) - 1)
        return author_string(" ".join(words[:cut]), " ".join(words[cut:]))
    return _author(words)


def _without_honorific(text: str) -> str:
    match = _HONORIFIC.match(text)
    return text[match.end() :] if match else text


def _is_initials(word: str) -> bool:
    return word[0].isupper() and _INITIALS.fullmatch(word) is not None


def _is_particle(word: str) -> bool:
    return word.lower() in PARTICLES or word.lower() in ("ní", "ó", "dalla")


def _people_in(part: str, *, spread: bool) -> list[list[str]]:
    """The words of each name in a stretch without separators; nothing unless all of it is names."""
    if len(part) > 200:
        return []
    if _CJK_WORDS.fullmatch(part):
        return [] if INSTITUTION.search(part) or JOURNAL.search(part) else _cjk_people(part.split())
    words = re.sub(r"\.(?=[^\W\d_]{3})", ". ", re.sub(r"(?<=\w) \.", ".", _without_honorific(part))).split()
    if len(words) > 2 and _DEGREE.fullmatch(words[-1]):
        words.pop()
    if _is_full_word(words[-1]):
        words[-1] = words[-1].rstrip(".") or "."
    lower = part.lower()
    if not all(map(_may_be_in_a_name, words)) or INSTITUTION.search(lower) or JOURNAL.search(lower):
        return []
    people = _cut_into_names(words)
    # Without gaps to go by, four words are one name unless initials show where the second begins.
    apart = spread or (len(people) > 1 and all(any(map(_is_initials, name)) for name in people))
    if apart and all(map(_has_shape_of_name, people)):
        return people
    return [words] if _has_shape_of_name(words) and sum(map(_is_full_word, words)) <= 4 else []


def _is_full_word(word: str) -> bool:
    return not (_is_initials(word) or _is_particle(word) or is_suffix(word))


def _may_be_in_a_name(word: str) -> bool:
    if not _is_full_word(word):
        return True
    capitalised = word[0].isupper() or (not word.islower() and any(mark in word[:3] for mark in "'’-"))
    common = word.lower() in _NEVER_IN_A_NAME or _LEARNED_WORD.search(word.lower())
    return capitalised and not common and _NAME_WORD.fullmatch(word) is not None


def _has_shape_of_name(words: list[str]) -> bool:
    words = [word for word in words if not is_suffix(word)]
    return 2 <= len(words) <= 7 and not _is_initials(words[-1]) and not words[-1].islower() and not words[0].islower()


def _cut_into_names(words: list[str]) -> list[list[str]]:
    """Each name is taken to end at its first full word after the one it begins with."""
    people: list[list[str]] = [[]]
    for word in words:
        if len(people[-1]) > 1 and _is_full_word(people[-1][-1]):
            people.append([])
        people[-1].append(word)
    return people


def _cjk_people(words: list[str]) -> list[list[str]]:
    """A name has two to five characters, and may have a space after its family name."""
    if 2 <= len("".join(words)) <= (5 if len(words) == 2 else 4) and len(words) <= 3:
        return [words if len(words) == 2 and len("".join(words)) > 2 else ["".join(words)]]
    if len(words) % 2 == 0 and all(len(word) <= 2 for word in words[::2]) and all(len(word) <= 3 for word in words):
        return [words[at : at + 2] for at in range(0, len(words), 2)]
    return [[word] for word in words] if all(2 <= len(word) <= 3 for word in words) else []


def _is_plain_language(words: list[str], is_ordinary: IsOrdinary) -> bool:
    """Whether these are more likely capitalised words than a name. One such word is common: `Ada Long`."""
    if CJK.match(words[0]):
        return is_ordinary("".join(words))
    full = [word.lower() for word in words if _is_full_word(word)]
    ordinary = sum(word in ENGLISH or is_ordinary(word) or bool(_MONTH.fullmatch(word)) for word in full)
    if any(word.endswith(".") and _is_initials(word) for word in words):
        return ordinary > 1
    return ordinary > 1 or ordinary == len(full)


def _author(words: list[str]) -> str:
    """`Family, Given` from the words of a name in printed order."""
    if CJK.match(words[0]):
        return author_string(words[0], " ".join(words[1:]))
    suffix = words[-1] if len(words) > 2 and is_suffix(words[-1]) else ""
    words = words[:-1] if suffix else words
    if len(words) == 1:
        return words[0]
    capitals = [word.isupper() and len(fold(word)) > 2 and not _is_initials(word) for word in words]
    start = _family_start(words)
    if any(capitals) and not all(word.isupper() for word in words):
        # Capitals single out the family name, wherever it stands. Three of them in front are likelier initials.
        if capitals[0] and len(words[0]) > 3 and not capitals[-1]:
            cut = capitals.index(False)
            words, start = words[cut:] + words[:cut], len(words) - cut
        elif capitals[-1] and not capitals[0]:
            start = min(start, capitals.index(True))
    family = [_recased(word, always=any(capitals)) for word in words[start:]]
    given = [_recased(word, always=all(map(str.isupper, words)) and len(word) > 2) for word in words[:start]]
    return author_string(" ".join(family), " ".join(given), suffix)


def _family_start(words: list[str]) -> int:
    start = len(words) - 1
    while start > 1 and _is_particle(words[start - 1]) and not _is_initials(words[start - 1]):
        start -= 1
    # These join two family names: `Ortega y Gasset`.
    return start - 1 if start > 1 and words[start] in ("y", "i", "e") else start


def _recased(word: str, *, always: bool) -> str:
    if not word.isupper() or _is_initials(word) or not (always or len(word) > 3):
        return word
    if word.lower() in ("van", "von", "der", "den", "de"):
        return word.lower()
    return re.sub(r"^Mc(\w)", lambda match: "Mc" + match[1].upper(), word.title())
