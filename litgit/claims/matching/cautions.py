"""What a quote that is word for word the source's may still misrepresent."""

import re
from collections.abc import Iterator
from itertools import pairwise

from litgit.claims.matching.edges import EM_DASHES
from litgit.claims.matching.fragments import Gap, Quote, count_words
from litgit.claims.matching.placing import LONGEST_OMISSION, Placer, Span, is_the_sources_own
from litgit.claims.matching.quantities import SCALE_WORD
from litgit.claims.matching.spelling import BREAK, spell_quote
from litgit.text.wording import counted, shorten

# English, German, French, Spanish, Portuguese, Italian, Dutch, Scandinavian, Polish, Russian, Greek, Turkish, Arabic.
_WORDS = (
    "not no never none nor neither nothing nobody nowhere cannot without hardly scarcely barely rarely seldom unable"
    " unlikely fails? failed failing unless lacks? lacked lacking den(?:y|ies|ied) mistakenly erroneously falsely"
    " (?:reject|contradict|debunk|disconfirm)(?:s|ed|ing)? falsif(?:y|ies|ied) myths? misconceptions? fallacy wrongly"
    " (?:refut|disprov|disput)(?:es?|ed|ing)"
    " doubtful untrue impossible infrequently selten wenige guère rarement apenas raramente poc[oa]s редко"
    " nicht kein(?:e[mnrs]?|s)? keineswegs nie niemals nichts niemand weder ohne kaum"
    " ne pas jamais aucune? rien sans ni non nunca jamás ningún ningun[oa] nada nadie tampoco não nem nenhuma? sem"
    " mai nessun[oa]? niente senza né niet geen nooit niets zonder inte ikke ej aldrig aldri ingen"
    " не нет ни никогда нельзя без δεν όχι değil yok لا لم لن ليس לא אין नहीं"
)
_NEGATION = re.compile(
    rf"\b(?:{'|'.join(_WORDS.split())})\b(?!\. ?\d)|\b\w{{0,8}}n't\b|\bn'(?=\w)"
    r"|(?<!\ba )(?<!\bthe )(?<!\bfirst )(?<!\blast )(?<!\bnext )(?<!\bpast )(?<!\bevery )\b(?:few|little)\b"
    r"|\b(?:(?:failure|refus(?:es?|ed)|yet) to|far from|absence of|false that|contrary to"
    r"|(?:evidence|argue[sd]?) against|rule[sd]? out|casts? doubt|rather than|instead of)\b"
    "|[不没沒未無无非않못없]|ない|なかっ|ません|아니",
    re.IGNORECASE,
)
_NEGATING_PART = re.compile(r"(?:un|in|im|il|ir|non|dis|anti|less)-?", re.IGNORECASE)
_SENTENCE_END = re.compile(r"""(?<!\b\w)(?<!\bal)(?<!\bcf)[.!?]["'”’)\]]*(?:\s|$)|[。！？]|\n\s*\n""")
_NEW_SENTENCE = re.compile(
    r"(?<!\b[^\W\d])(?<!\b(?:al|cf|vs|Dr|Mr|Ms|St|Eq|pp))(?<!\b(?:Fig|Mrs|Ref))"
    r"""[.!?]["'”’)\]]*\s++(?![a-z\d(\[])|[。！？]"""
)
_STOPPED = re.compile(r"""[.!?。！？]["'”’)\]]*\s*["'“‘(]?\Z""")
_RESTRICTION = re.compile(r"\b(?:only|except)\b", re.IGNORECASE)
_DASH_BEFORE = re.compile(r"[^\s\d>][^\S\n]+[-‐‑‒–][^\S\n]+\Z")
_OLD_RANGE = re.compile(rf"(\d{{1,9}})[{EM_DASHES}](\d{{1,9}})")
_SENTENCE = 400
_WORDS_JUST_BEFORE = 12


def cautions(placer: Placer, quote: Quote, spans: list[Span]) -> Iterator[str]:
    yield from (span.doubt for span in spans if span.doubt)
    yield from (doubt for span in spans for doubt in _of_numbers(placer, span))
    yield from _of_splices(placer, quote, spans)
    lead = _SENTENCE_END.split(placer.words(spans[0].start - _SENTENCE, spans[0].start))[-1]
    if word := _negation(lead if quote.gaps[0].omits else " ".join(lead.split()[-_WORDS_JUST_BEFORE:])):
        yield f"its sentence has the negation “{word}” before the quote starts"
    yield from _of_insertions(quote.gaps[0])
    for gap, (left, right) in zip(quote.gaps[1:], pairwise(spans), strict=False):
        skipped = placer.words(left.end, right.start)
        if not is_the_sources_own(gap, skipped):
            yield from (*_of_skipping(gap, skipped), *_of_insertions(gap))
    yield from _of_insertions(quote.gaps[-1])
    rest = rest_of_sentence(placer, spans[-1].end)
    if word := _negation(rest if quote.gaps[-1].omits else " ".join(rest.split()[:1])):
        yield f"its sentence has the negation “{word}” after the quote stops"


def rest_of_sentence(placer: Placer, end: int) -> str:
    before = placer.words(end - 4, end)
    text = before + placer.words(end, end + _SENTENCE)
    stop = next((found for found in _SENTENCE_END.finditer(text) if found.end() >= len(before)), None)
    return text[len(before) : stop.start() if stop else None]


def _of_numbers(placer: Placer, span: Span) -> Iterator[str]:
    """A dash that may be a sign or a range. A list's bullet is neither."""
    starts_with_a_number = re.match(r"\.?\d", placer.words(span.start, span.start + 2))
    if starts_with_a_number and _DASH_BEFORE.search(placer.words(span.start - 12, span.start)):
        yield "it leaves out a dash before a number, which may be a minus sign"
    for cut in (span.start, span.end):
        for found in _OLD_RANGE.finditer(placer.text, max(0, cut - 20), cut + 20):
            if found.start() < cut < found.end() and int(found[1]) < int(found[2]):
                yield f"it cuts “{found[0]}”, which may be a range"


def _of_splices(placer: Placer, quote: Quote, spans: list[Span]) -> Iterator[str]:
    for gap, (first, second), (left, right) in zip(
        quote.gaps[1:], pairwise(quote.fragments), pairwise(spans), strict=False
    ):
        skipped = placer.words(left.end, right.start)
        starts_anew = _STOPPED.search(skipped[-20:]) and not second.text[max(0, second.first_letter)].islower()
        if not gap.omits or starts_anew or _STOPPED.search(first.text):
            continue
        lead = placer.words(left.end - 4, left.end)
        if _NEW_SENTENCE.search(lead + skipped + placer.words(right.start, right.start + 1), len(lead)):
            yield "an omission joins parts of different sentences into one"


def _of_skipping(gap: Gap, skipped: str) -> Iterator[str]:
    if word := _negation(skipped[: 10 * LONGEST_OMISSION]):
        yield f"{'an omission' if gap.omits else 'an insertion'} hides the negation “{word}”"
    elif gap.omits and (restriction := _RESTRICTION.search(skipped)) and count_words(skipped) <= _WORDS_JUST_BEFORE:
        yield f"an omission hides the restriction “{restriction[0]}”"
    elif not gap.omits and count_words(skipped) and not gap.ends_a_word:
        yield f"[{' '.join(gap.inserted)}] stands in place of “{shorten(' '.join(skipped.split()), 60)}”"
    if len(skipped) > LONGEST_OMISSION // 2:
        yield f"an omission skips {counted(count_words(skipped), 'word')}"


def _of_insertions(gap: Gap) -> Iterator[str]:
    for words in gap.inserted:
        if _negation(words) or ((gap.starts_a_word or gap.ends_a_word) and _NEGATING_PART.fullmatch(words)):
            yield f"the insertion [{words}] adds a negation"
        elif SCALE_WORD.fullmatch(words.strip()):
            yield f"the insertion [{words}] may change a number"


def _negation(text: str) -> str | None:
    found = _NEGATION.search(spell_quote(text).replace(BREAK, ""))
    return found[0] if found else None
