"""Taking a model's words out of its JSON, so that they can be nothing but words in a file.

These are lenient about form, since small models are careless with it. A ValueError is told to the model.
"""

import re
from dataclasses import dataclass
from typing import Any

from litgit.text.cleaning import clean_line
from litgit.text.folding import fold
from litgit.text.sentences import split_sentences
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import encodable

_LONGEST = 20_000  # characters; what follows is a model that has run away
_BOLD = re.compile(r"\*\*(?=\S)(.{1,300}?)\*\*")
_LINK = re.compile(r"(?<![\w\]])!?\[([^\[\]]*)\](?:\([^()]*\))")
_ADDRESS = re.compile(r"(?i)\b(?:https?|ftp|file)://[^\s`]*")
_OPENING_MARKUP = re.compile(r"(?:[#>|=~_+*•\s-]+(?=\s|$)|[#>|]|\d{1,3}[.)]\s|\[[^\]]*\]:|\s)+")
_CODE_OR_TAG = re.compile(r"(`[^`]+`)|<(?=[A-Za-z/!?])")
_UNENDED = re.compile(r"[^\W_][)\]%`*+”’]*$")
_NOTHING = {"", "none", "na", "null", "nil", "unknown", "notspecified", "notstated", "notapplicable", "string"}


@dataclass(eq=False)
class Piece:
    """Some of a model's words, on one line of a file. A repair replaces `text`."""

    text: str

    def __bool__(self) -> bool:
        return bool(self.text)


def plain(value: Any, most_tokens: int = 400) -> str:
    """One line that opens no heading, list, table, fence, link, tag or template mark, and has no bold name."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        value = " ".join(plain(part, most_tokens) for part in value if isinstance(part, str))
    if not isinstance(value, str):
        return ""
    text, before = clean_line(encodable(value[:_LONGEST])), None
    while text != before:  # taking one thing out can put another together
        before = text
        text = _ADDRESS.sub("(address left out)", _LINK.sub(r"\1", text)).replace("](", "] (")
        text = re.sub(r"`{3,}|~{3,}", "", _BOLD.sub(r"\1", text)).replace("[[TO", "[ [TO").strip()
        text = text[opening.end() :] if (opening := _OPENING_MARKUP.match(text)) else text
    text = _CODE_OR_TAG.sub(lambda found: found[1] or "&lt;", text.replace("<!--", "&lt;!--"))
    return "" if fold(text) in _NOTHING else within(text, most_tokens)


def within(text: str, most_tokens: int) -> str:
    """Whole sentences where it can be, and each only once."""
    kept = ""
    for sentence in dict.fromkeys(split_sentences(text)):
        if estimate_tokens(longer := f"{kept} {sentence}".strip()) > most_tokens:
            return kept or clipped(sentence, most_tokens)
        kept = longer
    return kept


def clipped(text: str, most_tokens: int) -> str:
    while (tokens := estimate_tokens(text)) > max(most_tokens, 1):
        text = text[: len(text) * most_tokens // tokens - 2].rstrip() + "…"
    return text


def sentence(text: str) -> str:
    return f"{text}." if _UNENDED.search(text[-8:]) else text


def field(reply: Any, key: str) -> Any:
    """`Core idea` and `coreIdea` will do for `core_idea`."""
    if not isinstance(reply, dict):
        raise ValueError(f'the reply must be a JSON object with "{key}"')
    return next((value for name, value in reply.items() if fold(name) == fold(key)), None)


def required(reply: Any, key: str, most_tokens: int = 400) -> str:
    if not (text := plain(field(reply, key), most_tokens)):
        raise ValueError(f'"{key}" must be text, and not empty')
    return text


def listed(reply: Any, key: str) -> list[Any]:
    """The key must be there, so that an answer to some other question is not taken for "none"."""
    value = reply if isinstance(reply, list) else field(reply, key)
    if value is None and not any(fold(name) == fold(key) for name in reply):
        raise ValueError(f'the reply must have "{key}", a list')
    return value if isinstance(value, list) else [value] if value else []


def lines_of(reply: Any, key: str, most: int, most_tokens: int = 120, *, least: int = 0) -> list[str]:
    texts = list({fold(text): text for value in listed(reply, key) if (text := plain(value, most_tokens))}.values())
    if len(texts) < least:
        raise ValueError(f'"{key}" must be a list of {least} or more different texts')
    return texts[:most]


def number(value: Any) -> int | None:
    found = re.match(r"\s*(\d{1,6})\b", str(value)) if isinstance(value, str | int | float) else None
    return int(found[1]) if found else None


def is_yes(value: Any) -> bool:
    return value is True or (isinstance(value, str) and fold(value) in ("true", "yes"))
