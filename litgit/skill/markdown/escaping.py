"""Putting other people's words into Markdown and YAML so that they stay words."""

import json
import re

from litgit.text.cleaning import clean_line
from litgit.text.wording import shorten

_LONGEST_TITLE = 200
_MARKUP = re.compile(r"[\\`*|~]|(?<![^\W_])_|_(?![^\W_])|(?<!\S)#|&(?=#?\w+;)")
# Hosts find links with patterns that know nothing of backslashes.
_ENTITIES = str.maketrans({"[": "&#91;", "]": "&#93;", "<": "&lt;", ">": "&gt;", "{": "&#123;", "}": "&#125;"})
_BARE_BAR = re.compile(r"\\.|(\|)")


def as_text(words: str, width: int = _LONGEST_TITLE) -> str:
    """One line that is no link, mark, heading, tag or table cell, wherever in a line it is put."""
    return _MARKUP.sub(r"\\\g<0>", shorten(clean_line(words), width)).translate(_ENTITIES)


def as_cell(markdown: str) -> str:
    return _BARE_BAR.sub(lambda found: "\\|" if found[1] else found[0], clean_line(markdown))


def as_yaml(words: str) -> str:
    # Some readers end the front matter at the first three hyphens, even within quotes.
    return json.dumps(clean_line(words), ensure_ascii=False).replace("--", "-\\x2d")
