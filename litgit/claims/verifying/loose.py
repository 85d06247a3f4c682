"""Quotes that came from lit-tools, and that pass its rule but not litgit's.

Being listed excuses nothing by itself: the old rule is applied again at every check.
"""

import hashlib
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from litgit.claims.matching.quoted_text import LineRange
from litgit.corpus.layout import name_in_source
from litgit.text.markers import HIDDEN_TEXT, without_markers

_BETWEEN_FRAGMENTS = re.compile(r'\.{3,}|…|["“”]')
_SHORTEST_FRAGMENT, _SHORTEST_RUN, _SLACK_LINES, _LEAST_MATCHED = 12, 4, 2, 0.9


class LooseQuotes(NamedTuple):
    hashes: Collection[str]
    substitutions: Mapping[str, str]


def loose_hash(path: str, words: str, obstacle: str | None) -> str:
    """Of these very words in this very file. A card's own folder may be renamed, so that is left out."""
    told = "\n".join([name_in_source(path) or path, obstacle or "", " ".join(words.split())])
    return hashlib.sha256(told.encode(errors="replace")).hexdigest()[:32]


def passes_old_rule(
    words: str, places: Iterable[tuple[str, Sequence[LineRange]]], substitutions: Mapping[str, str]
) -> bool:
    """`places` are the texts cited, each with its lines. A quote of nothing but scraps was never checked, and fails."""
    folded = (_fold(part, substitutions) for part in _BETWEEN_FRAGMENTS.split(words))
    fragments = [fragment for fragment in folded if len(fragment) >= _SHORTEST_FRAGMENT]
    windows = []
    for text, ranges in places:
        lines = without_markers(HIDDEN_TEXT.sub("", text)).split("\n")
        stretches = (lines[max(0, first - 1 - _SLACK_LINES) : last + _SLACK_LINES] for first, last in ranges)
        # The text's glyphs were repaired when it moved in.
        windows += [_fold("".join(stretch), {}) for stretch in stretches]
    return bool(fragments) and all(any(_lies_in(part, window) for window in windows) for part in fragments)


def _fold(text: str, substitutions: Mapping[str, str]) -> str:
    for glyph, replacement in substitutions.items():
        text = text.replace(glyph, replacement)
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


def _lies_in(fragment: str, window: str) -> bool:
    if fragment in window:
        return True
    runs = SequenceMatcher(None, fragment, window, autojunk=False).get_matching_blocks()
    return sum(run.size for run in runs if run.size >= _SHORTEST_RUN) >= _LEAST_MATCHED * len(fragment)
