"""What is done to every text, whichever reader made it."""

import re
import unicodedata
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from litgit.text.invisible import INVISIBLE, reveal_invisible
from litgit.text.markers import ANY_MARKER, HIDDEN_END, HIDDEN_START, defuse_markers
from litgit.text.rare_characters import rare_characters

_AROUND_MARKERS = re.compile(f"({ANY_MARKER.pattern})")


class Finished(NamedTuple):
    text: str
    removed_characters: int
    hidden_lines: tuple[int, ...]


def finish_text(text: str, substitutions: Mapping[str, str]) -> Finished:
    """Apply the corpus's glyph repairs, and remove or reveal what is invisible. No line is added or lost."""
    removed = 0
    if substitutions or INVISIBLE.search(rare_characters(text)):
        # Between the markers only, so that no repair can damage one, and whatever closes up into one is defused.
        pieces = _AROUND_MARKERS.split(text)
        is_hidden = False
        for at in range(0, len(pieces), 2):
            is_hidden = at > 0 and (pieces[at - 1] == HIDDEN_START or (is_hidden and pieces[at - 1] != HIDDEN_END))
            words = defuse_markers(substitute(pieces[at], substitutions))
            pieces[at], count = reveal_invisible(words, already_hidden=is_hidden)
            removed += count
        text = "".join(pieces)
    # Piece by piece, or a stroke after a marker would turn its `>` into `≯`.
    if not is_composed(text):
        text = "".join(unicodedata.normalize("NFC", piece) for piece in _AROUND_MARKERS.split(text))
    lines = text.split("\n") if HIDDEN_START in text else []
    return Finished(text, removed, tuple(number for number, line in enumerate(lines, 1) if HIDDEN_START in line))


def is_composed(text: str) -> bool:
    """Whether the text is in NFC. Line by line, as one doubtful mark makes Python normalise all that it gets."""
    return text.isascii() or all(map(partial(unicodedata.is_normalized, "NFC"), text.split("\n")))


def substitute(text: str, substitutions: Mapping[str, str]) -> str:
    """In one pass, longest first, so that no repair feeds another."""
    if not substitutions:
        return text
    pattern = "|".join(map(re.escape, sorted(substitutions, key=len, reverse=True)))
    return re.sub(pattern, lambda found: substitutions[found[0]], text)
