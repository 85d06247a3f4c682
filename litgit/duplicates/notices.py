"""Titles of what is published about a work, and repeats its title: errata, retractions, replies and the like."""

import re
from functools import lru_cache

CORRECTION = "a correction"
# "Correction of myopia" and "Dose-response" are ordinary titles, so such words have to stand apart.
_START = r"(?:^|[—:.?(\[\"”]|\s[-–]|[-–]\s) ?"
_END = r" ?(?:$|[:.)\]—\"“]|[-–] )"


def _standing_apart(words: str, links: str) -> str:
    """Such a word as a heading or a subtitle, or before a link to the work's title."""
    return rf"{_START}(?:{words})(?:{_END}| (?:{links})\b| (?:à|a|al|de|sur|zu|auf) ?[:«„\"“])"


_FORMS = {
    CORRECTION: (
        r"\b(?:errat(?:um|a)|corrigend(?:um|a))\b|更正|勘误|勘誤|\bfe de errat|\berrata corrige",
        _standing_apart(
            "berichtigung|korrektur|rectificatif|correctif|correcci[oó]n|corre[cç]+[aã]o|retifica[cç][aã]o|rettifica"
            "|correzione|rectificatie|sprostowanie|düzeltme|исправлени[ея]|поправк[аи]|訂正|正誤表?|정정",
            "zu|zum beitrag|к статье",
        ),
        rf"{_START}(?:author |publisher )?corrections?(?: to\b| for\b|{_END})",
        # Web of Science and Embase only cite the work: "(vol 12, pg 34, 2010)", "(Journal (2010) 12 (34-40))".
        r"\(vol\.? \d+, pg|\(\d{4}\) \d+[^()]{0,8} \(\w+-\w+\)\)",
    ),
    "a retraction": (
        rf"{_START}(?:notice of )?retraction(?: note| notice)?(?: to\b|{_END})",
        r"\(retraction of|expression of concern|撤稿",
        _standing_apart(
            "r[eé]tractation|retractaci[oó]n|retrata[cç][aã]o|ritrattazione|widerruf|ретракция|отзыв статьи|撤回",
            "zum beitrag",
        ),
    ),
    "a reply": (
        rf"{_START}(?:(?:the )?authors? |in |a )?(?:reply|replies|rejoinder)\b|\breply\W*$",
        rf"{_START}(?:(?:the )?authors? |in )?(?:response|respond)(?:{_END}| to ?[:\"“‘]| to (?:the )?(?:lett|comm))",
        _standing_apart(
            "antwort|erwiderung|replik|schlusswort|r[eé]ponse(?: des auteurs)?|respuesta(?: de los autores)?|réplica"
            "|resposta|risposta|ответ авторов|回复",
            "der autoren|auf den leserbrief|à la lettre|a la carta",
        ),
    ),
    "a comment": (
        rf"{_START}(?:a |editorial |invited )?comment(?:s|ary)?(?: on\b| to\b|{_END})",
        rf"^\W*re ?:|{_START}discussion\W*$",
        _standing_apart("kommentar|leserbrief|commentaires?|coment[aá]rios?|commento|комментарий", "zu|к статье"),
    ),
    "a supplement": (
        rf"{_START}(?:supplement(?: to\b|{_END})|addend(?:um|a)\b|supporting information)",
        rf"{_START}supplementa(?:ry|l) (?:material|information|data|appendix)",
    ),
}
_PATTERNS = {name: re.compile("|".join(forms)) for name, forms in _FORMS.items()}
_AROUND_A_CORRECTION = re.compile(
    r"^\W*(?:erratum|corrigendum|correction)(?: to| for)?|\b(?:erratum|corrigendum|correction)\W*$"
    r"|[(\[](?:vol\.? \d|[^()]*\().*"
)


@lru_cache(maxsize=1 << 16)
def notices_in(text: str) -> tuple[str, ...]:
    """The kinds of notice that a title in lower case announces."""
    return tuple(name for name, pattern in _PATTERNS.items() if pattern.search(text))


def corrected_title(text: str) -> str:
    """An erratum's title, without its heading and its citation of the work."""
    return _AROUND_A_CORRECTION.sub("", text)
