"""The markup of a text, carried over to that text after someone has edited it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from litgit.bibliography.latex import symbols
from litgit.bibliography.latex.escaping import escaped, is_balanced
from litgit.bibliography.latex.plain import text_of, to_plain
from litgit.bibliography.latex.rewriting import says_more
from litgit.bibliography.latex.tree import Node, pieces

_WORD = re.compile(r"[^\W_]+|\S")
_WRAPPER = re.compile(rf"((?:\\(?:{'|'.join([*symbols.STYLES, *symbols.QUOTES])})\s*)?\{{)(.*)\}}", re.DOTALL)
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\s*$")
# Comparing is quadratic, or worse, in the words between the first change and the last.
_MOST_WORDS, _LONGEST_SLIP = 1000, 60
# How much must stay for a word to be the same word mended, and a phrase the same phrase.
_ALIKE = 0.6


class _Stretch(NamedTuple):
    source: str
    start: int
    end: int


def carried(latex: str, plain: str) -> str:
    """LaTeX for `plain`, with the markup of each stretch of `latex` that is still there."""
    form = _carried(latex, plain)
    return form if to_plain(form) == plain and is_balanced(form) else escaped(plain, ascii_only=False)


def lost_markup(old: str, new: str, is_title: bool) -> list[str]:
    """The marked-up stretches of one form, as written, to which nothing in the other answers."""
    kept = [to_plain(stretch.source) for stretch in _stretches(new)[1]]
    plain, stretches = _stretches(old)
    return [
        source
        for source, _, end in stretches
        if says_more(source + plain[end : end + 1], is_title) and not any(_answers(source, text) for text in kept)
    ]


def _answers(source: str, text: str) -> bool:
    return to_plain(source) == text or (bool(_WRAPPER.fullmatch(source)) and _are_alike(to_plain(source), text))


def _stretches(latex: str) -> tuple[str, list[_Stretch]]:
    """The text, and where in it each marked-up piece stands."""
    texts, stretches, at = [], [], 0
    for source, tree in pieces(latex):
        texts.append(text := text_of(tree))
        if any(isinstance(part, Node) for part in tree):
            start = at + len(text) - len(text.lstrip())
            stretches.append(_Stretch(source, start, start + len(text.strip())))
        at += len(text)
    return "".join(texts), stretches


def _carried(latex: str, plain: str) -> str:
    text, stretches = _stretches(latex)
    written, at = [], 0
    for source, start, end in sorted(_placed(text, stretches, plain), key=lambda stretch: stretch[1:]):
        if start >= at:
            is_open = end > start and _ENDS_IN_COMMAND.search(source[-40:])
            written += [escaped(plain[at:start], ascii_only=False), f"{source.rstrip()}{{}}" if is_open else source]
            at = end
    return "".join([*written, escaped(plain[at:], ascii_only=False)])


def _placed(old: str, stretches: list[_Stretch], new: str) -> Iterator[_Stretch]:
    starts, ends = _places(old, new)
    for source, start, end in stretches:
        text, first, last = to_plain(source), starts.get(start), ends.get(end)
        now = new[first:last] if first is not None and last is not None else ""
        if not text:  # a declaration, or a key to sort by
            yield from [_Stretch(source, first, first)] if first is not None else []
        elif first is not None and now == text:
            yield _Stretch(source, first, first + len(now))
        elif len(moved := [*re.finditer(rf"(?<!\w){re.escape(text)}(?!\w)", new)]) == 1 and _is_telling(text, old):
            yield _Stretch(source, *moved[0].span())
        elif wrapper := _WRAPPER.fullmatch(source):
            if first is not None and _are_alike(text, now):
                inner = now[1:-1] if wrapper[1][1:-1].strip() in symbols.QUOTES else now
                mended = f"{wrapper[1]}{_carried(wrapper[2], inner)}}}"
                yield from [_Stretch(mended, first, first + len(now))] if to_plain(mended) == now else []
            else:
                yield from (inner for inner in _placed(*_stretches(wrapper[2]), new) if inner.end > inner.start)


def _is_telling(text: str, old: str) -> bool:
    """Whether, found elsewhere, it must be the same stretch: a lone `a` may be a variable or an article."""
    return len(text) > 1 and old.count(text) == 1


def _places(old: str, new: str) -> tuple[dict[int, int], dict[int, int]]:
    """Where what started at a place of the old text starts in the new, and likewise where it ends."""
    before, after = list(_WORD.finditer(old)), list(_WORD.finditer(new))
    starts: dict[int, int] = {}
    ends: dict[int, int] = {}
    for was, now, is_same in _paired(before, after):
        if is_same:
            places = {was.start() + step: now.start() + step for step in range(len(was[0]) + 1)}
        else:
            places = {was.start(): now.start(), was.end(): now.end()}
            shared = _shared(was[0], now[0]) if _are_alike(was[0], now[0]) else 0
            places = {was.start() + step: now.start() + step for step in range(shared + 1)} | places
        starts |= {place: to for place, to in places.items() if place < was.end()}
        ends |= {place: to for place, to in places.items() if place > was.start()}
    return starts, ends


def _paired(
    before: list[re.Match[str]], after: list[re.Match[str]]
) -> Iterator[tuple[re.Match[str], re.Match[str], bool]]:
    """The words that stayed, and the first and last of each run that was replaced."""
    old, new = [word[0] for word in before], [word[0] for word in after]
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    runs = [("equal", 0, head, 0, head), ("equal", len(old) - tail, len(old), len(new) - tail, len(new))]
    if max(len(old), len(new)) - head - tail <= _MOST_WORDS:
        matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
        runs += [(tag, a + head, b + head, c + head, d + head) for tag, a, b, c, d in matcher.get_opcodes()]
    for tag, first, last, new_first, new_last in runs:
        if tag == "equal" or (tag == "replace" and last - first == new_last - new_first):
            pairs = zip(before[first:last], after[new_first:new_last], strict=True)
        elif tag == "replace":
            pairs = zip((before[first], before[last - 1]), (after[new_first], after[new_last - 1]), strict=True)
        else:
            continue
        yield from ((was, now, tag == "equal") for was, now in pairs if tag == "equal" or _are_alike(was[0], now[0]))


def _shared(one: str | list[str], other: str | list[str]) -> int:
    """How long they start alike."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _are_alike(one: str, other: str) -> bool:
    if max(len(one), len(other)) > _LONGEST_SLIP:
        return SequenceMatcher(None, one.split(), other.split()).quick_ratio() >= _ALIKE
    return SequenceMatcher(None, one, other).ratio() >= _ALIKE
