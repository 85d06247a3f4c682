"""The sentences that cite each work."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from litgit.expand.printed.markers import STYLES, label_key, markers_in
from litgit.expand.printed.reference import Printed
from litgit.expand.printed.words import ANY_YEAR, YEAR
from litgit.expand.printed.works import CitedWork
from litgit.text.folding import fold
from litgit.text.names import PARTICLES, family_name
from litgit.text.sentences import UNSPACED, ends_in_stop, sentence_starts

_MOST = 2
_LONGEST = 500
_DATE = re.compile(rf"({ANY_YEAR.pattern})([a-z](?:, ?[a-z]\b){{0,5}})?(?![\w])")
_EARLIER_DATES = re.compile(rf"(?:{YEAR}[a-z]?(?:: ?[\d–-]+)?[,;] ?)+$")
_TOKEN = re.compile(r"et\.? al\b\.?|and colleagues|u\. ?a\.|[^\W\d_][\w'’-]*|[^\s,]")
_AND = frozenset(("and", "&", "und", "et", "y", "e", "/", "και", "и"))
_OTHERS = ("et al", "et. al", "and colleagues", "u.")
# How a text may cite the entries that have each kind of label, the likeliest first.
_STYLES_OF_LABEL = {"plain": list(STYLES), "bracket": ["bracket", "raised"], "raised": ["raised"], "note": ["bracket"]}


class _Mention(NamedTuple):
    line: int  # from 0
    offset: int
    works: list[Printed]


def add_contexts(works: list[CitedWork], lines: list[str]) -> None:
    """Give each work the first sentences that cite it."""
    body = list(lines)
    for work in works:
        body[work.entry.line - 1 : work.entry.last] = [""] * (work.entry.last - work.entry.line + 1)
    body = ["" if "\t" in line or line.startswith(("#", "|")) else line for line in body]
    mentions = list(_by_label(works, body))
    if _reach(mentions) * 10 < len(works) * 9:
        mentions += _by_name(works, body)
    for mention in sorted(mentions, key=lambda mention: mention[:2]):
        wanting = [printed for printed in mention.works if len(printed.contexts) < _MOST]
        sentence = _sentence(body, mention.line, mention.offset) if wanting else None
        for printed in wanting:
            if sentence and sentence not in printed.contexts:
                printed.contexts.append(sentence)


def _by_label(works: list[CitedWork], body: list[str]) -> Iterator[_Mention]:
    kinds: dict[str, dict[str, list[CitedWork]]] = {}
    for work in works:
        if (label := work.entry.label) and label.name:
            name = f"^{label.name}" if label.kind == "note" else label_key(label.name)
            kinds.setdefault(label.kind, {}).setdefault(name, []).append(work)
    for kind, labelled in kinds.items():
        styles = _STYLES_OF_LABEL[kind]
        if "raised" in kinds and kind != "raised":
            styles = [style for style in styles if style != "raised"]
        # A text cites in one way. In the others, such numbers are powers, equations or items.
        best: list[_Mention] = []
        for style in styles:
            found = list(_marked(style, labelled, body))
            is_convincing = style == styles[0] or _reach(found) * 3 >= len(labelled)
            if is_convincing and _reach(found) > _reach(best):
                best = found
            if _reach(best) * 2 > len(labelled):
                break
        yield from best


def _reach(mentions: list[_Mention]) -> int:
    return len({id(printed) for mention in mentions for printed in mention.works})


def _marked(style: str, labelled: dict[str, list[CitedWork]], body: list[str]) -> Iterator[_Mention]:
    for at, offset, names in markers_in(body, style, labelled):
        if cited := [printed for name in names if name in labelled for printed in _nearest(labelled[name], at + 1)]:
            yield _Mention(at, offset, cited)


def _nearest(works: list[CitedWork], line: int) -> list[Printed]:
    """Where chapters number afresh, a marker belongs to the next list. An appendix may cite the only one."""
    at = bisect_left(works, line, key=lambda work: work.entry.line)
    if at == len(works):
        first = works[0].entry
        if first is not works[-1].entry or first.label is None or first.label.kind == "raised":
            return []
        at = 0
    return [work.printed for work in works[at : at + 20] if work.entry is works[at].entry]


def _by_name(works: list[CitedWork], body: list[str]) -> Iterator[_Mention]:
    named: dict[tuple[str, int], list[Printed]] = {}
    for work in works:
        printed = work.printed
        if printed.authors and printed.year and not work.is_repeat:
            alike = named.setdefault((_last_word(family_name(printed.authors[0])), printed.year), [])
            if len(alike) < 30 and not any(other is printed for other in alike):
                alike.append(printed)
    years = {year for _, year in named}
    for at, line in enumerate(body):
        for date in _DATE.finditer(line):
            if int(date[1]) not in years:
                continue
            before = line[max(0, date.start() - 120) : date.start()]
            if date.start() < 60 and at and not ends_in_stop(body[at - 1]):
                before = f"{body[at - 1][-60:]} {before}"
            names, has_others = _names_before(before)
            for letter in re.findall("[a-z]", date[2] or "") or [""]:
                if cited := _meant(named, names, has_others, int(date[1]), letter):
                    yield _Mention(at, date.start(), [cited])


@lru_cache(maxsize=4096)
def _last_word(name: str) -> str:
    return fold(re.sub(r"['’]s?$", "", name).rpartition(" ")[2]).replace(" ", "")


def _names_before(text: str) -> tuple[list[str], bool]:
    """The words that may be authors, with `&` for each conjunction, and whether `et al.` follows them."""
    if text[-3:-2].isdigit() or text[-4:-3].isdigit() or text[-2:-1].isdigit():
        text = _EARLIER_DATES.sub("", text)
    tokens = _TOKEN.findall(text.rpartition(";")[2].rstrip(" ([,")[-80:])
    if tokens[-2:] in (["’", "s"], ["'", "s"]):
        del tokens[-2:]
    has_others = bool(tokens) and tokens[-1].startswith(_OTHERS)
    names = []
    for token in reversed(tokens[: len(tokens) - has_others][-14:]):
        if token in _AND:
            names.append("&")
        elif not token.islower() and token[0].isalpha():
            names.append(_last_word(token))
        elif token not in PARTICLES:
            break
    return names[::-1], has_others


def _meant(
    named: dict[tuple[str, int], list[Printed]], names: list[str], has_others: bool, year: int, letter: str
) -> Printed | None:
    """The one work that fits. Where two do, the sentence goes to neither."""
    for at, name in enumerate(names):
        if at > 1 and names[at - 1] == "&" and not has_others:
            break  # a later author of some other work
        others = [other for other in names[at + 1 :] if other != "&"]
        fitting = [printed for printed in named.get((name, year), ()) if _fits(printed, others, has_others)]
        if len(fitting) > 1 or letter:
            lettered = [printed for printed in fitting if re.search(rf"{year}{letter}\b", printed.text)]
            fitting = lettered or ([] if any(re.search(rf"{year}[a-z]\b", p.text) for p in fitting) else fitting)
        if len(fitting) > 1 and has_others:
            fitting = [printed for printed in fitting if len(printed.authors) > 2]
        if len(fitting) == 1:
            return fitting[0]
    return None


def _fits(printed: Printed, others: list[str], has_others: bool) -> bool:
    has_more = len(printed.authors) > len(others) + 1 or " et al" in printed.text or " and others" in printed.text
    if not others:
        return has_more == has_others
    words = {_last_word(word) for author in printed.authors[1:8] for word in family_name(author).split()}
    return words.issuperset(others) and (has_others or not has_more)


def _sentence(body: list[str], at: int, offset: int) -> str | None:
    """The sentence around the offset, though a person may have wrapped it or put a whole paragraph on the line."""
    start = max(0, offset - _LONGEST)
    text, offset = body[at][start : offset + _LONGEST], offset - start
    for earlier in range(at - 1, max(at - 5, -1), -1):
        if (
            offset >= _LONGEST
            or not body[earlier].strip()
            or ends_in_stop(body[earlier])
            or _is_item(body[earlier + 1])
        ):
            break
        before = body[earlier][-_LONGEST:]
        text, offset = f"{before} {text}", offset + len(before) + 1
    for later in body[at + 1 : at + 5]:
        if len(text) - offset >= _LONGEST or not later.strip() or ends_in_stop(text) or _is_item(later):
            break
        text = f"{text} {later[:_LONGEST]}"
    if len(text) < _LONGEST and ". " not in text.replace("al. ", ""):
        return _if_worded(" ".join(text.split()).removeprefix("- "))
    offset = len(" ".join(text[: offset + 1].split())) - 1
    text = " ".join(text.split())
    starts = [0, *sentence_starts(text), len(text)]
    index = bisect_left(starts, offset + 1)
    first, last = starts[index - 1], starts[min(index, len(starts) - 1)]
    left = max(first, min(offset - _LONGEST // 2, last - _LONGEST))
    right = min(last, left + _LONGEST)
    sentence = (
        ("…" if left > first else "") + text[left:right].strip().removeprefix("- ") + ("…" if right < last else "")
    )
    return _if_worded(sentence)


def _if_worded(sentence: str) -> str | None:
    """A line of authors with their affiliations' marks is no sentence."""
    is_worded = sum(map(str.islower, sentence.split())) > 1 or UNSPACED.search(sentence)
    return sentence if is_worded else None


def _is_item(line: str) -> bool:
    return re.match(r" *(?:[-*+•]|\d{1,3}[.)]) ", line[:20]) is not None
