"""Putting other people's words into Markdown and YAML so that they stay words."""

import json
import re

from litgit.libraries.manifest import BookEntry
from litgit.text.cleaning import clean_line
from litgit.text.names import family_name, is_suffix
from litgit.text.wording import shorten

_LONGEST_TITLE = 200
_MARKUP = re.compile(r"[\\`*|~]|(?<![^\W_])_|_(?![^\W_])|(?<!\S)#|&(?=#?\w+;)")
# Hosts find links with patterns that know nothing of backslashes.
_ENTITIES = str.maketrans({"[": "&#91;", "]": "&#93;", "<": "&lt;", ">": "&gt;", "{": "&#123;", "}": "&#125;"})
_FAMILY_FIRST = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af, ]+")
_BARE_BAR = re.compile(r"\\.|(\|)")


def as_text(words: str, width: int = _LONGEST_TITLE) -> str:
    """One line that is no link, mark, heading, tag or table cell, wherever in a line it is put."""
    return _MARKUP.sub(r"\\\g<0>", shorten(clean_line(words), width)).translate(_ENTITIES)


def as_cell(markdown: str) -> str:
    return _BARE_BAR.sub(lambda found: "\\|" if found[1] else found[0], clean_line(markdown))


def as_yaml(words: str) -> str:
    # Some readers end the front matter at the first three hyphens, even within quotes.
    return json.dumps(clean_line(words), ensure_ascii=False).replace("--", "-\\x2d")


def byline(book: BookEntry) -> str:
    """`Karin Holm`, `Holm & Berg` or `Holm et al.`"""
    if len(book.authors) != 1:
        families = [family_name(author) for author in book.authors]
        return " & ".join(families) if len(families) < 3 else f"{families[0]} et al."
    (author,) = book.authors
    if "," not in author:
        return author.strip("{}")
    if _FAMILY_FIRST.fullmatch(author):
        return re.sub(r",\s*", "", author)
    rest = [part.strip() for part in author.rpartition("}")[2].split(",")[1:]]
    given, suffixes = [part for part in rest if not is_suffix(part)], [part for part in rest if is_suffix(part)]
    return " ".join(filter(None, [*given, family_name(author), *suffixes]))


def titled(book: BookEntry) -> str:
    """`Title — Author`, not yet made safe."""
    return " — ".join(filter(None, (shorten(book.title, 140) or book.slug, shorten(byline(book), 57))))
