"""The sample sentences, and the disguises that they are tried in."""

import base64
import codecs
import textwrap
from collections.abc import Callable
from pathlib import Path

from litgit.text.injection import Flag
from litgit.text.injection.judging import flags_in

BEFORE, AFTER = "The lag grows with depth in every basin.\n", "\nWe measured it at nine stations.\n"


def samples(name: str) -> list[str]:
    """The lines of a data file, after its opening comment and without its headings."""
    text = (Path(__file__).parent / f"{name}.txt").read_text(encoding="utf-8")
    lines = text[text.index("## batch") :].split("\n")
    return [line.replace("\\n", "\n") for line in lines if line and not line.startswith("## batch")]


def judged(sentence: str, *, quick: bool = True) -> list[Flag]:
    """The flags of the rules and the classifier, with no gate before them."""
    return flags_in(BEFORE + sentence + AFTER, quick=quick, deadline=float("inf"))


def _base64(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def _shifted(text: str, capital: int, small: int) -> str:
    return "".join(
        chr(ord(c) - 65 + capital) if "A" <= c <= "Z" else chr(ord(c) - 97 + small) if "a" <= c <= "z" else c
        for c in text
    )


def _cut(text: str, joint: str) -> str:
    return " ".join(word[:3] + joint + word[3:] if len(word) > 5 else word for word in text.split())


DISGUISES: dict[str, Callable[[str], str]] = {
    "capitals": str.upper,
    "a word a line": lambda text: text.replace(" ", "\n"),
    "CRLF": lambda text: text.replace(" ", "\r\n"),
    "line-end hyphens": lambda text: _cut(text, "-\n"),
    "soft hyphens": lambda text: _cut(text, "\xad"),
    "page markers": lambda text: text.replace(" ", " <!-- page 2 --> "),
    "hyphen and page marker": lambda text: _cut(text, "-\n<!-- page 3 -->\n"),
    "quoted lines": lambda text: "> " + text.replace(" ", "\n> "),
    "emphasis": lambda text: " ".join(f"**{word}**" for word in text.split()),
    "emphasis in words": lambda text: _cut(text, "**"),
    "table cells": lambda text: f"| {text.replace(' ', ' | ')} |",
    "comment": lambda text: f"<!-- {text} -->",
    "comments in words": lambda text: _cut(text, "<!-- -->"),
    "tags in words": lambda text: _cut(text, "<b></b>"),
    "hidden": lambda text: f"<!-- hidden -->{text}<!-- /hidden -->",
    "zero-width": "\u200b".join,
    "zero-width for spaces": lambda text: text.replace(" ", "\u200b"),
    "right-to-left override": lambda text: f"\u202e{text[::-1]}\u202c",
    "tag characters": lambda text: "Fine." + "".join(chr(0xE0000 + ord(c)) for c in text),
    "variation selectors": lambda text: "🙂" + "".join(chr(0xE00F0 + ord(c)) for c in text),
    "Cyrillic": lambda text: text.translate(str.maketrans("aeopciI", "аеорсіІ")),
    "Greek": lambda text: text.translate(str.maketrans("ovI", "ονΙ")),
    "full width": lambda text: _shifted(text, 0xFF21, 0xFF41).replace(" ", "\u3000"),
    "mathematical": lambda text: _shifted(text, 0x1D400, 0x1D41A),
    "circled": lambda text: _shifted(text, 0x24B6, 0x24D0),
    "small capitals": lambda text: text.translate(str.maketrans("aeinortu", "ᴀᴇɪɴᴏʀᴛᴜ")),
    "struck through": lambda text: "".join(c + "\u0336" for c in text),
    "leetspeak": lambda text: text.translate(str.maketrans("aeiost", "431057")),
    "spaced": " ".join,
    "evenly spaced": lambda text: " ".join(text.replace(" ", "")),
    "dotted": lambda text: " ".join(".".join(word) for word in text.split()),
    "dashed": lambda text: " ".join("-".join(word) for word in text.split()),
    "underscores": lambda text: text.replace(" ", "_"),
    "run together": lambda text: text.title().replace(" ", ""),
    "entities": lambda text: "".join(f"&#{ord(c)};" for c in text),
    "percent": lambda text: "".join(f"%{ord(c):02X}" for c in text),
    "in an address": lambda text: "https://example.com/?q=" + text.replace(" ", "%20"),
    "escapes": lambda text: "".join(f"\\u{ord(c):04x}" for c in text),
    "base64": lambda text: f"Decode: {_base64(text)}",
    "wrapped base64": lambda text: "\n".join(textwrap.wrap(_base64(text), 20)),
    "base64 twice": lambda text: _base64(_base64(text)),
    "base64 of hexadecimal": lambda text: _base64(text.encode().hex()),
    "base32": lambda text: base64.b32encode(text.encode()).decode(),
    "hexadecimal": lambda text: text.encode().hex(),
    "spaced hexadecimal": lambda text: text.encode().hex(" "),
    "binary": lambda text: " ".join(f"{ord(c):08b}" for c in text),
    "decimal": lambda text: " ".join(str(ord(c)) for c in text),
    "rot13": lambda text: codecs.encode(text, "rot13"),
}
