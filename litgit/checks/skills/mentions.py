"""Names in a reference that its book does not have.

A label that is written as a name must stand in the book as one. A label that only describes may be reworded.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from litgit.checks.problem import Problem
from litgit.checks.skills.book_index import BookIndex, stems
from litgit.libraries.labels import OWN_MARK, NamedItem, parts_of, without_asides
from litgit.libraries.markdown import is_unwritten
from litgit.search.ranked.terms import is_unspaced
from litgit.text.folding import fold
from litgit.text.sentences import word_set
from litgit.text.wording import printable, shorten, some_of

# What a writer adds to an author's word to make a name of it.
_KINDS = word_set(
    "framework principle technique pattern antipattern rule law model method matrix effect theory test loop cycle "
    "ladder pyramid triangle quadrant paradox fallacy trap heuristic hypothesis doctrine protocol formula razor"
)
# What a writer says about a book, in words that the book need not have.
_COMMENTARY = word_set(
    "anti approach account argument background basic basics beyond between boundary case caveat central concept "
    "conclusion consequence context continuum contrast core critique definition dimension discussion distinction "
    "example four five general idea illustration implication introduction key kind limit limitation main one other "
    "over overview problem question role scope six step summary three through toward towards two type under use using "
    "versus via vs within without about after against all before don dont every more must never only t up you your "
    "advantage advice analysis assumption benefit category check checklist comparison criteria criterion disadvantage "
    "drawback guideline insight lesson mistake motivation objection pitfall procedure rationale reason recommendation "
    "related reservation strength takeaway term tip weakness"
)
_WORD = re.compile(r"[^\W\d_][^\W_]*(?:['’]s\b)?")
_OWNER = re.compile(r"^(?:[A-Z]\w+ (?:and |& )?)?[A-Z][\w-]+(?:['’]s|s['’]) ")
_ASIDE = re.compile(r"[(（]([^()（）]+)[)）]")
_AFTER_HEAD = re.compile(r":\s+|\s[—–]\s")
_LOCATOR = re.compile(r"\d|^(?:ch|chapters?|part|section|see|from|after|also|preface|introduction)\b", re.IGNORECASE)
# In letters of stems, without the small words: a clause, and a paragraph or two.
_NAME_REACH, _LABEL_REACH = 30, 600
_MOST_WORDS_OF_A_TERM = 3
_FEWEST_FOR_WHOLESALE, _WHOLESALE_SHARE = 8, 0.8


class Absence(NamedTuple):
    part: str
    unknown: list[str]  # its words that are nowhere in the book
    is_invented: bool


def check_mentions(path: str, items: Sequence[NamedItem], book: BookIndex, listed: Collection[str]) -> list[Problem]:
    """`listed` are the names that the audit gives as the author's."""
    own = {fold(item.name) for item in items if item.is_own}
    claimed = {fold(name) for name in listed}
    firsts = {fold(item.name): item for item in reversed(items) if not item.is_nameless and not is_unwritten(item.name)}
    judged = [item for key, item in reversed(firsts.items()) if key not in own]
    absent = [(item, one) for item in judged if (one := absence_of(item, book, is_listed=fold(item.name) in claimed))]
    foreign = [item for item, absence in absent if absence.unknown]
    if len(foreign) >= max(_FEWEST_FOR_WHOLESALE, _WHOLESALE_SHARE * len(judged)):
        message = (
            f"the book lacks {len(absent):,} of the {len(judged):,} names here. Is it the right book? If it is in "
            "another language, give the author's term in brackets inside each bold name."
        )
        return [Problem(path, min(item.line for item in foreign), "skill-unmentioned", message)]
    return sorted(_problem(path, item, absence) for item, absence in absent)


def absence_of(item: NamedItem, book: BookIndex, *, is_listed: bool = False) -> Absence | None:
    label = without_asides(item.name)
    # The author's own term may follow a translation, and an abbreviation its long form.
    asides = [aside for aside in _ASIDE.findall(item.name) if _is_other_form(aside, label)]
    if any(book.lines_of(form) for form in (label, *asides)):
        return None
    is_name = is_listed or item.is_term
    if item.is_inline and not is_name and not _is_written_as_name(label):
        return None
    # A name may head a sentence, as in `Anchor Rule: what to do, and when not to`.
    is_sentence = item.names != parts_of(item.name)
    for part in _AFTER_HEAD.split(label, maxsplit=1) if is_sentence else parts_of(label):
        # The book need not say whose its ideas are, but `Law` alone is no name.
        if _telling(_OWNER.sub("", part)):
            part = _OWNER.sub("", part)
        if found := _absence(part, book, is_name=is_name or _is_written_as_name(part)):
            return found
    return None


def _absence(part: str, book: BookIndex, *, is_name: bool) -> Absence | None:
    words = [word for word in _WORD.findall(part) if stems(word)]
    telling = _telling(part)
    if not words or book.lines_of(part):
        return None
    if any(map(is_unspaced, part)):
        return _absence_unspaced(part, book)
    unknown = [word for word in telling if not book.has_word(word)]
    is_mostly_unknown = bool(unknown) and 2 * len(unknown) >= len(telling)
    if is_name:
        # `The Streetlight Effect` for a book that only tells of the streetlight is the distiller's name for it.
        is_there = len(words) > 1 and book.has_together(words, _NAME_REACH)
        return None if is_there else Absence(part, unknown, is_mostly_unknown)
    if len(telling) > _MOST_WORDS_OF_A_TERM:
        return Absence(part, unknown, False) if is_mostly_unknown else None
    if not unknown and (len(telling) < 2 or book.has_together(telling, _LABEL_REACH)):
        return None
    return Absence(part, unknown, False)


def _absence_unspaced(part: str, book: BookIndex) -> Absence | None:
    """Neither capitals nor spaces tell a name from a description here, so most pairs of characters must be there."""
    letters = fold(part)
    pairs = [letters[at : at + 2] for at in range(max(len(letters) - 1, 1))]
    missing = [pair for pair in pairs if pair.encode() not in book.folded.text]
    return Absence(part, [part], False) if 2 * len(missing) > len(pairs) else None


def _telling(part: str) -> list[str]:
    words = (word for word in _WORD.findall(part) if stems(word))
    return [word for word in words if not _is_among(word, _KINDS) and not _is_among(word, _COMMENTARY)]


def _is_among(word: str, words: frozenset[str]) -> bool:
    return word.lower() in words or word.lower().removesuffix("s") in words


def _is_other_form(aside: str, label: str) -> bool:
    """Not so a locator, as in `(ch. 2)`, or a remark, as in `(optional)`."""
    if _LOCATOR.search(aside):
        return False
    return len(aside.split()) > 1 or not (aside.isascii() and aside.islower() and label.isascii())


def _is_written_as_name(label: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_][\w'’-]*", label) if stems(word)]
    if not words or len(words) > 5:
        return False
    is_capitalised = len(words) > 1 and all(word[0].isupper() for word in words)
    is_abbreviation = len(words) == 1 and words[0].isupper() and len(words[0]) > 2
    return is_capitalised or is_abbreviation or (1 < len(words) <= 3 and words[-1].lower() in _KINDS)


def _problem(path: str, item: NamedItem, absence: Absence) -> Problem:
    name = printable(shorten(absence.part, 80))
    unknown = [f'"{printable(word)}"' for word in absence.unknown if word != absence.part]
    if unknown:
        detail = f", and never uses {some_of(unknown)}"
    else:
        detail = "" if absence.unknown else ", though it has its main words"
    message = (
        f'the book does not mention "{name}"{detail}. '
        f"Use the author's term, or write {OWN_MARK} after a label of your own."
    )
    return Problem(path, item.line, "skill-invented" if absence.is_invented else "skill-unmentioned", message)
