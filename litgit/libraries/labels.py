"""The labels in a reference's prose: which of them name something, and which only say what follows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

OWN_MARK = "(my label)"  # after a label that the distiller coined, and the book therefore lacks

_BOLD = re.compile(r"(\*\*|__)(?=\S)((?:(?!\1).){1,300})(?<=\S)\1|(?<!\*)(\*)([^*]{1,100})\*(?= \*?\(term\))")
_OPENING = re.compile(r"[\s>|]*(?:(?:[-*+]|\d+[.)])\s+)?[*_]?")
_SUBHEADING = re.compile(r" {0,3}#{4,6}\s++((?:.*[^\s#])?)")
_OWN = r"[(\[](?:my|our|own|(?:my|our) own|(?:the )?distiller['’]s(?: own)?) (?:label|term|name)\b[^)\]]*[)\]]"
_OWN_INSIDE = re.compile(rf"(?:(?<!\s)\s++)?[*_]?{_OWN}[*_]?", re.IGNORECASE)
_OWN_AFTER = re.compile(rf"[\s*_:.—–-]*{_OWN}", re.IGNORECASE)
_TERM_AFTER = re.compile(r"[\s*_:.]*\(term\)", re.IGNORECASE)
_NUMBER = re.compile(r"^\(?\d{1,3}(?:\.\d+)*[.)]\s+")
_ASIDE = re.compile(r"(?:(?<!\s)\s++)?(?:[(（][^()（）]*[)）]|:\s*`[^`]*`)")
_KIND = r"(?:key |named )?(?:anti-?patterns?|frameworks?|principles?|techniques?|terms?|concepts?)"
_KIND_FIRST = re.compile(rf"^(?:{_KIND}|core idea|consequence|example|rule)\s*(?::|[—–]|\s-\s)\s*", re.IGNORECASE)
# These open an item that has no name of its own.
_NAMELESS = re.compile(rf"{_KIND}|core ideas?|核心(?:思想|观点)|反模式", re.IGNORECASE)
_SIGNPOST = re.compile(
    r"(?:when|how|why|where|what)(?: (?:not )?to \w+(?: it)?| it \w+| (?:does not )?follows?| and how| not)?"
    r"|(?:use|avoid)(?: it)?(?: when)?|(?:worked )?examples?|notes?|steps?(?: \d+)?|definitions?|sources?|locators?"
    r"|stated|boundary|limits?|limitations?|caveats?|warning|adaptation|application|consequence|evidence|purpose"
    r"|summary|see also|instead|fix|remedy|result|rule|test|do|don't|not|never|always|何时使用|如何使用",
    re.IGNORECASE,
)
_BETWEEN_NAMES = re.compile(
    r",\s+(?:and |or )?|(?<!\s)\s++(?:and|or|&|versus|vs\.?|[/→—–])\s+|(?<=\w\w)/(?=\w\w)|[;:]\s+|[、，；：]",
    re.IGNORECASE,
)
_MOST_INLINE_WORDS, _MOST_WORDS_OF_A_NAME = 4, 5


class NamedItem(NamedTuple):
    name: str
    line: int
    is_own: bool = False  # the distiller's label, not the author's
    is_term: bool = False  # marked `(term)`
    is_inline: bool = False  # inside a sentence, where bold may be mere emphasis

    @property
    def is_nameless(self) -> bool:
        return _NAMELESS.fullmatch(self.name) is not None

    @property
    def names(self) -> list[str]:
        """`Body One and Body Two (2.3)` has two. A sentence has one, whatever its commas."""
        parts = parts_of(self.name)
        return parts if all(len(part.split()) <= _MOST_WORDS_OF_A_NAME for part in parts) else [self.name]


def without_asides(label: str) -> str:
    return _ASIDE.sub("", label).strip(" .:") or label


def parts_of(label: str) -> list[str]:
    return [part.strip() for part in _BETWEEN_NAMES.split(without_asides(label)) if part.strip()] or [label]


def labels_in(line: str, number: int) -> Iterator[NamedItem]:
    if heading := _SUBHEADING.match(line):
        line = f"**{heading[1].replace('**', '')}**"
    for bold in _BOLD.finditer(line):
        written = bold[2] or bold[4]
        name = _NUMBER.sub("", _OWN_INSIDE.sub("", written).replace("*", "").strip()).strip(" .:,;—–：。")
        name = _KIND_FIRST.sub("", name) or name
        is_inline = _OPENING.fullmatch(line, 0, bold.start()) is None
        if _SIGNPOST.fullmatch(name) or not any(map(str.isalpha, name)):
            continue
        if not is_inline or len(name.split()) <= _MOST_INLINE_WORDS:
            is_own = bool(_OWN_INSIDE.search(written) or _OWN_AFTER.match(line, bold.end()))
            yield NamedItem(name, number, is_own, bool(_TERM_AFTER.match(line, bold.end())), is_inline)
