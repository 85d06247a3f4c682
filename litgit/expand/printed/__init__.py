"""The references that a text prints: finding its lists, splitting them, and taking each entry apart."""

import re
import unicodedata

from litgit.expand.printed.contexts import add_contexts
from litgit.expand.printed.judging import references_among
from litgit.expand.printed.labels import label_at
from litgit.expand.printed.parsing import take_apart, without_markup
from litgit.expand.printed.reference import Printed
from litgit.expand.printed.splitting import entries_in
from litgit.expand.printed.works import CitedWork, works_of
from litgit.text.folding import fold
from litgit.text.markers import HIDDEN_TEXT, without_markers

__all__ = ["Printed", "parse_reference", "references_in"]

_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")


def parse_reference(text: str) -> Printed:
    """One reference, with or without its label. What cannot be read from it is None."""
    text = " ".join(_shown(text)).strip()
    label = label_at(text)
    printed = take_apart(without_markup(text[label.end :] if label else text))[0]
    printed.label = label.name if label else None
    return printed


def references_in(text: str, *, with_contexts: bool = True) -> list[Printed]:
    """The works that a source's text cites in full, in its lists and its notes: each once, in the order of the text.

    Finding the sentences that cite them takes a third of the time.
    """
    lines = _outside_code(_shown(text))
    works = references_among(works_of(entries_in(lines)))
    distinct = _merge_repeats(works)
    if distinct and with_contexts:
        add_contexts(works, lines)
    return distinct


def _shown(text: str) -> list[str]:
    if "<!--" in text:
        text = without_markers(HIDDEN_TEXT.sub("", text).replace("--> ", "-->"))
    text = text.removeprefix("\ufeff").replace("\r", "").replace("\xa0", " ").replace("\xad", "")
    return unicodedata.normalize("NFC", text).split("\n")


def _outside_code(lines: list[str]) -> list[str]:
    kept, fence = [], ""
    for line in lines:
        mark = _FENCE.match(line) if "```" in line or "~~~" in line else None
        kept.append("" if fence or mark else line.rstrip())
        if mark and not fence:
            fence = mark[1]
        elif mark and mark[1].startswith(fence):
            fence = ""
    return kept


def _merge_repeats(works: list[CitedWork]) -> list[Printed]:
    """Point each later mention of a work at the first, and list the first ones."""
    first: dict[tuple[object, ...], Printed] = {}
    for work in works:
        printed = work.printed
        known = (
            (fold(printed.title), printed.year, tuple(printed.authors[:1])) if printed.title else (fold(printed.text),)
        )
        work.printed = first.setdefault((*known, printed.volume, printed.volume and printed.page, printed.doi), printed)
    return list(first.values())
