"""What a witness saw in the original that a text lacks.

Two engines space, hyphenate and order words differently, so a word counts as lost only on two kinds of evidence: it
stands in the text beside none of its neighbours, and the text has fewer of it than the original.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from litgit.convert.witness import WitnessLine
from litgit.text.folding import fold
from litgit.text.markers import PAGE_MARKER, without_markers

_WORD = re.compile(r"[\u2e80-\u9fff\uac00-\ud7af]|[^\W_\u2e80-\u9fff\uac00-\ud7af]+")
_NUMBER = re.compile(r"(?:(?<![\w)\]])-)?[0-9]+(?:[.,][0-9]+)*")
_SCRIPT_RUN = re.compile("[²³¹⁰-₎]+")
_LEAST_WORDS_IN_ORDER = 6
_NEGATING_STROKE = "\u0338"
_LEAST_WORDS_TO_JUDGE = 5
_LOST_PAGE_SHARE = 0.8


@dataclass(frozen=True)
class Loss:
    page: int | None
    words: list[str]
    line: str  # as the witness has it


@dataclass
class Comparison:
    words: int = 0  # that the witness saw
    lost_pages: list[int] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)
    jumbled: list[Loss] = field(default_factory=list)  # lines whose words are all there, but not side by side
    lost_symbols: dict[str, int] = field(default_factory=dict)
    symbol_pages: list[int] = field(default_factory=list)
    margin_words: int = 0  # left out as running heads, page numbers and stamps
    unchecked_lines: int = 0  # they differ, but the witness could not name all their glyphs
    unchecked_pages: list[int] = field(default_factory=list)  # the witness could not read them

    @property
    def lost_words(self) -> int:
        return sum(len(loss.words) for loss in self.losses)


def compare(
    text: str, pages: Sequence[Sequence[WitnessLine]], *, paged: bool, skip: Collection[int] = ()
) -> Comparison:
    """`skip` names pages whose text layer is known to be worthless."""
    ours, whole = _by_page(text), without_markers(text)
    readable = {n: lines for n, lines in enumerate(pages, 1) if n not in skip and any(fold(x.text) for x in lines)}
    unchecked = [n for n in range(1, len(pages) + 1) if n not in readable and (n in skip or fold(ours.get(n, "")))]
    result = Comparison(unchecked_pages=unchecked)
    surplus = Counter(word for lines in readable.values() for line in lines for _, word in _words(line.text))
    surplus.subtract(word for _, word in _words(whole))
    repeated, symbols = _repeated(readable.values()), {}
    numbers = _numbers(whole)
    everything = "" if ours else fold(whole)
    for number, lines in readable.items():
        # A word may lie across a page's edge, and a note be set ahead of a paragraph that does.
        near = everything or fold("".join(ours.get(n, "") for n in (number - 1, number, number + 1)))
        body = [line for line in lines if not (line.in_margin or _pattern(line.text) in repeated)]
        page = number if paged else None
        losses = _losses(body, page, near, surplus, result)
        cells = [line for line in body if line.is_legible and not any(loss.line == line.text for loss in losses)]
        losses += _changed_cells(cells, page, _numbers(ours[number]) if number in ours else numbers)
        count = sum(len(_words(line.text)) for line in body)
        is_gone = sum(len(loss.words) for loss in losses) >= _LOST_PAGE_SHARE * count
        if paged and count >= _LEAST_WORDS_TO_JUDGE and (is_gone or (ours and not fold(ours.get(number, "")))):
            result.lost_pages.append(number)
        result.words += count
        result.losses += losses
        result.margin_words += sum(len(_missing(_words(x.text), near, surplus)) for x in lines if x not in body)
        symbols[number] = _symbols(" ".join(line.text for line in body if line.is_legible))
    short = sum(symbols.values(), Counter[str]()) - _symbols(whole)
    result.lost_symbols = {("≠ (the stroke)" if s == _NEGATING_STROKE else s): n for s, n in short.most_common()}
    result.symbol_pages = [n for n in symbols if n in ours and (symbols[n] - _symbols(ours[n])).keys() & short.keys()]
    return result


def _losses(
    lines: Sequence[WitnessLine], page: int | None, near: str, surplus: Counter[str], result: Comparison
) -> list[Loss]:
    losses = []
    for line in lines:
        if missing := _missing(_words(line.text), near, surplus):
            if line.is_legible:
                losses.append(Loss(page, missing, line.text))
            else:
                result.unchecked_lines += 1
        elif line.is_legible and _is_jumbled(line.text, near):
            result.jumbled.append(Loss(page, [], line.text))
    return losses


def _is_jumbled(line: str, near: str) -> bool:
    """Only prose is judged: no two engines agree on the order of a formula."""
    words = [folded for _, folded in _words(line)]
    if sum(len(word) > 2 and word.isalpha() for word in words) < max(_LEAST_WORDS_IN_ORDER, 0.6 * len(words)):
        return False
    adjacent = sum(first + second in near or (first + second)[::-1] in near for first, second in pairwise(words))
    return adjacent < len(words) / 4


def _changed_cells(lines: Sequence[WitnessLine], page: int | None, available: Counter[str]) -> list[Loss]:
    """A number that stands alone, as in a table, has no neighbours to vouch for it: it must be there, with its sign."""
    losses = []
    for line in lines:
        cell = line.text.replace("−", "-")
        if _NUMBER.fullmatch(cell) and len(cell) > 1:
            available[cell] -= 1
            losses += [Loss(page, [line.text], line.text)] if available[cell] < 0 else []
    return losses


def _numbers(text: str) -> Counter[str]:
    """With scripts both joined to their base and apart from it, since the witness may have either."""
    readings = (unicodedata.normalize("NFKC", words) for words in (text, _SCRIPT_RUN.sub(r" \g<0> ", text)))
    joined, apart = (Counter(_NUMBER.findall(words.replace("−", "-"))) for words in readings)
    return joined | apart


def _by_page(text: str) -> dict[int, str]:
    pieces = PAGE_MARKER.split(text)
    pages: defaultdict[int, str] = defaultdict(str)
    for number, words in zip(pieces[1::3], pieces[3::3], strict=True):
        pages[int(number)] += without_markers(words)
    return dict(pages)


def _words(text: str) -> list[tuple[str, str]]:
    """Each as written, and folded."""
    return [(word, folded) for word in _WORD.findall(unicodedata.normalize("NFC", text)) if (folded := fold(word))]


def _missing(words: list[tuple[str, str]], near: str, surplus: Counter[str]) -> list[str]:
    folded = [word for _, word in words]
    joined = "".join(folded)
    # pdfminer gives right-to-left and upside-down lines backwards.
    if joined in near or joined[::-1] in near:
        return []
    paired = [False, *(first + second in near for first, second in pairwise(folded)), False]
    missing = []
    for at, (written, word) in enumerate(words):
        if not (paired[at] or paired[at + 1]) and surplus[word] > 0:
            surplus[word] -= 1
            missing.append(written)
    return missing


def _repeated(pages: Collection[Sequence[WitnessLine]]) -> set[str]:
    """Running heads that lie further in than the margin."""
    counts = Counter(pattern for lines in pages for pattern in {_pattern(line.text) for line in lines})
    return {pattern for pattern, count in counts.items() if count >= max(3, len(pages) // 20) and len(pattern) > 8}


def _pattern(line: str) -> str:
    return re.sub(r"\d+", "", fold(line))


def _symbols(text: str) -> Counter[str]:
    """Signs that folding ignores, and whose loss changes a statement. `≠` counts as `=` and a stroke."""
    counts = Counter(unicodedata.normalize("NFKD", text))
    return Counter(
        {s: n for s, n in counts.items() if unicodedata.category(s) == "Sm" or s in f"%‰°{_NEGATING_STROKE}"}
    )
