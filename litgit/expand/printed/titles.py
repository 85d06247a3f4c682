"""Parting what follows the authors into the title, if there is one, and the rest."""

import re

from litgit.expand.printed.locators import locator_in
from litgit.expand.printed.words import (
    ABBREVIATIONS,
    EDITORS,
    JOINERS,
    MONTH,
    YEAR,
    may_be_abbreviation,
)

_CLOSERS = {
    "“": '”"',
    '"': '"”',
    "”": "”",
    "„": '“”"',
    "«": "»",
    "»": "«",
    "‘": "’'",
    "'": "'’",
    "「": "」",
    "『": "』",
    "《": "》",
}
_KIND_MARK = re.compile(r" ?\[(?:[JMCDRNPSAZG]|[A-Z]{1,2}/(?:OL|CD))\](?://)?| // ")
_BREAK = re.compile(r"[.?!][”\"’)]? |[,;] | \(|\.(?=In:? )| : (?=[^:.,]{2,70}, \d{4})|[。．，]")
_CONTAINER = r"(?:[Ii]n:|In |in (?=[A-Z\d]|the Proc)|[Dd]ans |Στο )"
_NO_TITLE = re.compile(
    rf"{_CONTAINER}(?=Proc|.{{0,200}}?(?:edited by|\b{EDITORS}\)))|in:? |\W*(?:in press|in preparation|to appear"
    r"|to be published|submitted"
    r"|unpublished|(?:private|personal) comm|preprint\b|e-?print\b|ph\.? ?d\.? |(?:master'?’?s"
    r"|doctoral) (?:thesis|diss)"
    r"|thesis\b|diss\.|ibid|op\. ?cit|loc\. ?cit|a\. ?a\. ?o\b|pp?\. ?\d|report no|tech\. rep|proc\. |proceedings of"
    r"|u\.?s\.? patent)",
    re.IGNORECASE,
)
_SURELY_AFTER = re.compile(
    rf"{_CONTAINER}|(?:[Vv]ol(?:ume|s)?|pp?|pages?|[Nn]o|ch(?:ap(?:ter)?)?|ser|Bd|t|S)\b\.? ?[\dIVX]|ser\. "
    r"|(?:\d+(?:st|nd|rd|th|e|\.|[ˢⁿʳᵗ][ᵗᵈʰ])|[Ss]econd|[Tt]hird|[Rr]ev\w*\.?) (?:[Eeé]d|Aufl)"
    rf"|(?:{MONTH} )?{YEAR}[a-z]?(?:[.,;)]|$)"
    r"|(?:edited|translated) by|(?:eds?|trans)\. |Ph\.? ?D|(?:Master|Doctoral|Tech(?:nical|\.) [Rr]ep)|Proc(?:\."
    r"|eedings)"
    r"|(?:in press|to appear|submitted|preprint|unpublished|manuscript|arXiv)\b"
)
_PUBLISHER = re.compile(rf"[^;:.]{{2,70}}: [^;:]{{2,40}}, {YEAR}|[^;:.,]{{2,70}}, {YEAR}\b")
_IMPRINT = re.compile(
    rf"[A-Z][a-z]*[A-Z]*[ -]?[A-Za-z][a-z][^()\d]{{2,80}}\)\.?$|[A-Z][^():]{{2,30}}: [A-Z][^()]{{2,60}}\)"
    rf"|[^()]{{0,120}}{YEAR}\)|[^()]{{0,30}}\b(?:{EDITORS}|edn|edition|[Tt]hesis|dissertation|[Vv]ol|pp|No|Numbers?)\b"
)
_NUMBERED_PART = re.compile(
    r"(?:[Pp]art )?(?:[IVX]{1,4}|[ivx]{1,4}|[1-9])(?:[.:] (?=[^\W\d_]{2,} |A )|, |\.$)|Part [IVX\d]"
)
_INSIDE_TITLES = frozenset("vs v st mr mrs dr no sp spp var subsp ssp cv cf e.g i.e u.s u.k ca al mt jr fig".split())
_SERIES_GOES_ON = re.compile(r"(?:[^\d,.]{1,40}, ){0,3}(?:and|or|&) |[^\d,.:]{1,25}: (?!.{0,40}\d{4})")
_NOT_A_JOURNAL = re.compile(r"[?!“\"]|^(?:A|An|On) ")
_SENTENCE_CASE = re.compile(r"[^.\d]{0,60}? [a-z]{5,} [a-z]{2,} [a-z]")
_JOURNAL_WORDS = frozenset(
    "journal annalen annales annals zeitschrift archiv archives bulletin comptes berichte acta transactions "
    "proceedings letters review reviews revue magazine".split()
)


def split_title(text: str, *, by_commas: bool) -> tuple[str | None, str]:
    """The title and what follows it. `by_commas`: the style parts its fields with commas."""
    if quoted := _quoted(text):
        return quoted
    if mark := _KIND_MARK.search(text):
        return _tidy(text[: mark.start()]), text[mark.end() :]
    if (_NO_TITLE.match(text) and not _is_title_with_in(text)) or _is_journal_alone(text, by_commas):
        return None, text
    end, resume = _title_end(text, by_commas)
    title = _tidy(text[:end])
    if title and by_commas and _is_named_as_a_journal(title, text[resume:]):
        return None, text
    return title, text[resume:]


def _is_named_as_a_journal(title: str, rest: str) -> bool:
    """Whether it reads like `Journal of Tides`, and nothing after it could be the journal."""
    words = title.split()
    if re.search(r"[^\W\d_]{4}", rest) or any(word.islower() and word not in JOINERS for word in words):
        return False
    return not _JOURNAL_WORDS.isdisjoint(map(str.lower, words)) or title.startswith("Lecture Notes in")


def _is_title_with_in(text: str) -> bool:
    """`In search of tides` is a title; `in Tides, edited by` and `In: Tides` are not."""
    return (text.startswith("In ") and text[3:4].islower()) or text.startswith(
        ("In Vi", "In Situ", "In Search", "In Def")
    )


def _quoted(text: str) -> tuple[str | None, str] | None:
    text = text.replace("``", "“").replace("''", "”").replace("‘‘", "“").replace("’’", "”")
    closers = _CLOSERS.get(text[:1])
    if closers is None:
        return None
    depth = 0
    for mark in re.finditer(f"[{closers}{text[0]}]", text[1:600]):
        at = mark.start() + 1
        before, after = text[at - 1], text[at + 1 : at + 2]
        if before == " " and after.isalnum():
            depth += 1
        elif after.isalpha() and before.isalpha() and text[0] not in "「『《":
            continue
        elif (
            before == "s"
            and after == " "
            and text[0] in "‘'"
            and re.search(r"[’'][,.]|[,.][’']", text[at + 1 : at + 200])
        ):
            continue  # `‘Sailors’ Tales’`
        elif depth:
            depth -= 1
        elif (
            before in ".,?!" or after in ".,;" or text[0] not in "‘'“\"" or re.match(r" (?:[A-Z(]|in )", text[at + 1 :])
        ):
            return _tidy(text[1:at]), text[at + 1 :]
        elif text[0] in '“"':
            return None  # the title only begins with a quotation
    return None


def _is_journal_alone(text: str, by_commas: bool) -> bool:
    """Whether the text is one like `Phys. Rev. Lett. 24, 156 (1970)`."""
    if _SENTENCE_CASE.match(text):
        return False
    number = re.search(r"\d", text)
    name = text[: number.start()] if number else text
    words = re.findall(r"[^\W\d_]+\.?,?", name)
    if len(words) > 11 or _NOT_A_JOURNAL.search(name):
        return False
    if not words:
        return not re.search(r"[^\W\d_]{4}", text)
    bare = [word.rstrip(".,").lower() for word in words]
    if re.search(r"\. In\b|\w{3}: \w+ [a-z]", name) or re.match(
        r"[^\s,]*:? [^\W\d]{2,} [^\W\d]|\w*\) [^\W\d]", text[len(name) :]
    ):
        return False  # the number is part of a title
    if words[0].endswith(".") and (bare[0] in ABBREVIATIONS or bare[0] == "j") and len(name.split(", ")) < 3:
        return bare[0] != "j" or len(words) == 1 or words[1] != "J."
    if number is None:
        return False
    is_announced = bare[0] in _JOURNAL_WORDS and not re.search(r"[.,:] \D{4}", name) and len(words) < 8
    if not is_announced and any(
        word[0].islower() and stem not in JOINERS and stem not in ABBREVIATIONS and stem not in ("submitted", "vol")
        for word, stem in zip(words, bare, strict=True)
    ):
        return False
    if _has_title_break(words, bare):
        return False
    is_abbreviated = any(stem in ABBREVIATIONS and "." in word for word, stem in zip(words, bare, strict=True))
    locator = locator_in(text)
    is_located = locator is not None and locator.volume is not None and locator.page is not None
    return is_abbreviated or (is_located and (len(words) < 7 or is_announced or by_commas))


def _has_title_break(words: list[str], bare: list[str]) -> bool:
    """Whether a stop or a comma parts these capitalised words into a title and a journal."""
    for at, word in enumerate(words[:-1]):
        is_last = (
            bare[at + 1] in ("vol", "bd", "t", "ser", "suppl", "part", "sect")
            or len(bare[at + 1]) == 1 == len(words) - at - 1
        )
        if word[-1] in ".," and not is_last and not may_be_abbreviation(word.rstrip(".,")):
            return True
        if word[-1] == "," and word[-2] != "." and not is_last:
            return True
        if word[-1] == "." and at > 1 and bare[at] not in ABBREVIATIONS and "." not in "".join(words[:at]):
            return True
    return False


def _title_end(text: str, by_commas: bool) -> tuple[int, int]:
    commas: list[re.Match[str]] = []
    end = resume = len(text)
    for found in _BREAK.finditer(text, 1):
        sign, at, after = found[0][0], found.start(), found.end()
        if sign in ",;":
            if not by_commas and text.startswith("in ", after) and not text.startswith("in Proc", after):
                continue
            if _SURELY_AFTER.match(text, after) or (sign == ";" and _PUBLISHER.match(text, after)):
                end, resume = at, after
                break
            if not text[after : after + 1].islower() and not _SERIES_GOES_ON.match(text, after):
                commas.append(found)
        elif (sign == " " and (found[0] == " : " or _IMPRINT.match(text, after))) or (
            sign != " " and _stop_ends_title(text, at, after)
        ):
            end, resume = (at, at) if sign == " " else (after, after)
            break
    return _at_a_comma(text, commas, end, by_commas) or (end, resume)


def _at_a_comma(text: str, commas: list[re.Match[str]], end: int, by_commas: bool) -> tuple[int, int] | None:
    """An earlier end, if what stands between it and `end` is the venue."""
    if not commas:
        return None
    last_word = text[:end].rstrip(". ").rpartition(" ")[2]
    tail = text[commas[0].end() :]
    is_cut_abbreviation = text[end - 2 : end] == ". " and (last_word.lower() in ABBREVIATIONS or len(last_word) == 1)
    goes_on = re.match(rf"\W*(?:{_CONTAINER}|[^\W\d_]{{2}})", text[end:]) and not re.match(
        r"\W*(?:[Vv]ol|pp|no)\b", text[end:]
    )
    if by_commas or is_cut_abbreviation or (not goes_on and (locator_in(tail) or re.search(r"Press|Verlag|: ", tail))):
        worded = [comma for comma in commas if not text[comma.end() : comma.end() + 1].isdigit()] or commas
        comma = worded[0] if by_commas else worded[-1]
        return comma.start(), comma.end()
    return None


def _stop_ends_title(text: str, at: int, after: int) -> bool:
    if text[at] in "。．，":
        return True
    following = text[after:]
    if text[at] in "?!":
        # A question is often followed by a subtitle, and that by the venue.
        sentence = re.match(r"([^.?!\d]{8,200})[.?!,] \D{3}", following)
        if _SURELY_AFTER.match(following) or sentence is None:
            return not following[:1].islower() or _SURELY_AFTER.match(following) is not None
        words = sentence[1].split()
        if sentence[0].endswith(". In ") or (
            len(words) > 3
            and words[-1].lower() not in ABBREVIATIONS
            and sentence[0][-5] == "."
            and _JOURNAL_WORDS.isdisjoint(map(str.lower, words))
        ):
            return False
        return not any(word.islower() and word not in JOINERS for word in words) and words[0] not in ("A", "An")
    word = text[max(0, at - 30) : at].rpartition(" ")[2].lstrip("(")
    if _SURELY_AFTER.match(following):
        return True
    if text.rfind("(", 0, at) > text.rfind(")", 0, at) and re.match(r"[^()\d]{1,40}\)", following):
        return False
    if word.lower() in _INSIDE_TITLES or text[at - 1] == "." or _NUMBERED_PART.match(following):
        return False
    if re.fullmatch(r"[IVXivx]{1,4}|[1-9]", word) and text[: at - len(word)].endswith((". ", ": ", ". Part ")):
        return False
    if len(word) == 1 and word.isupper():
        return not following[:1].islower() and not re.match(r"[A-Z]\. [A-Z][a-z]+[ ’']", following)
    return not (following[:1].islower() and word.islower() and len(word) < 4)


def _tidy(title: str) -> str | None:
    title = title.strip(" .,;:，．。")
    if title.startswith(("and ", "& ")):
        return None  # the rest of the authors
    if title.startswith(("[", "(")) and "]" not in title and ")" not in title:
        return None
    title = re.sub(r" \[[^\[\]]{3,60}\]$", "", title)
    return title if sum(map(str.isalpha, title[:40])) > 1 and len(title) <= 400 else None
