"""Pictures that stand for a sign or a word. Without them, `−5 K` would read as `5 K`."""

import re
import unicodedata
from collections.abc import Iterable

from litgit.convert.structured.model import Block, Look, Paragraph, Span, Table

MISSING_PICTURE = "[picture]"
TALLEST_SIGN = 40  # points

_LONGEST_DESCRIPTION = 100
_NAMES = {
    "−": "minus",
    "+": "plus",
    "±": "+/-,+-,plus minus,plusminus,plus or minus,plus/minus,plusmn",
    "∓": "-/+,minus or plus",
    "×": "times,multiply,multiplied by,multiplication",
    "÷": "divide,divided by,division",
    "°": "deg,degree,degrees",
    "=": "equal,equals",
    "≠": "!=,ne,neq,not equal,not equals",
    "<": "lt,less than",
    ">": "gt,greater than",
    "≤": "<=,le,leq,less than or equal,less or equal",
    "≥": ">=,ge,geq,greater than or equal,greater or equal",
    "≈": "approximately equal,almost equal",
    "∼": "sim,tilde",
    "∞": "infinity,infin,infty",
    "√": "square root,sqrt",
    "·": "middot,middle dot",
    "′": "prime",
    "‰": "per mille,permil",
    "μ": "micro",
    "λ": "lambda",
    "Λ": "Lambda",
    "Å": "angstrom",
    "†": "dagger",
    "→": "->,right arrow,rarr",
    "←": "<-,left arrow,larr",
}
_SIGNS = {name: sign for sign, names in _NAMES.items() for name in names.split(",")}
_SAYS_NOTHING = re.compile(
    r"(?:inline )?(?:image|img|picture|graphic)?[\W\d]*|\S+\.(?:gif|png|jpe?g|svg|[we]mf|bmp|tiff?)"
    r"|.*(?:automatically generated|ai-generated).*",
    re.IGNORECASE,
)


def picture_span(description: str, look: Look, *, is_doubtful: bool = False) -> Span:
    """Its sign, else its description, else a placeholder. One that `is_doubtful` may be a figure or an ornament."""
    description = " ".join(description[: 10 * _LONGEST_DESCRIPTION].split())
    if sign := _sign(description):
        return Span(sign, look._replace(picture="sign"))
    is_mute = len(description) > _LONGEST_DESCRIPTION or _SAYS_NOTHING.fullmatch(description)
    text = MISSING_PICTURE if is_mute else f"[{description.strip('[]')}]"
    return Span(text, look._replace(picture="doubtful" if is_doubtful else "small"))


def is_worded(spans: Iterable[Span]) -> bool:
    """Whether there is any text besides pictures."""
    return any(text.strip() and not look.picture for text, look in spans)


def settle_pictures(spans: list[Span], *, is_heading: bool = False) -> tuple[list[Span], list[Span]]:
    """A paragraph without the pictures that are no part of its sentences; and its pictures, if it has nothing else."""
    if not any(span.look.picture for span in spans):
        return spans, []
    if not is_worded(spans):
        return [], [span for span in spans if span.look.picture]
    kept = []
    for span, before, after in zip(spans, _neighbours(spans, -1), _neighbours(spans[::-1], 0)[::-1], strict=True):
        if span.look.picture == "sign" or not span.look.picture:
            kept.append(span)
        elif is_heading or span.look.picture == "doubtful":
            kept += [span] if before and after else []
        elif before or after:
            kept.append(span)
    return kept, []


def count_pictures(blocks: list[Block]) -> int:
    cells = [cell for block in blocks if isinstance(block, Table) for row in block.rows for cell in row]
    paragraphs = [block.spans for block in blocks if isinstance(block, Paragraph)]
    return sum(1 for spans in (*cells, *paragraphs) for span in spans if span.look.picture)


def _neighbours(spans: list[Span], end: int) -> list[bool]:
    """For each span, whether words come before it on its line. `end` is the end of a span that faces the next."""
    found, worded = [], False
    for text, look in spans:
        found.append(worded)
        if not look.picture:
            lines = text.split("\n")
            worded = bool(lines[end].strip()) or (worded and len(lines) == 1)
    return found


def _sign(description: str) -> str:
    if len(description) == 1:
        return description
    if len(description) > 40:
        return ""
    name = description.strip("{}[]&; ")
    name = re.sub(r"(?i) (?:sign|symbol|to)$", "", re.sub(r"(?<=\w)[-_](?=\w)", " ", name).replace(",", ""))
    if sign := _SIGNS.get(name) or _SIGNS.get(name.lower()):
        return sign
    try:
        return unicodedata.lookup(f"GREEK {'CAPITAL' if name[:1].isupper() else 'SMALL'} LETTER {name}")
    except (KeyError, UnicodeError):
        return ""
