"""A work's keywords: its authors' own, or else its commonest words."""

import re
from collections import Counter
from collections.abc import Iterable

from litgit.convert.identity import stop_words
from litgit.convert.identity.evidence import one_line
from litgit.convert.identity.labels import CJK, HAN, HANGUL, CjkPattern
from litgit.convert.identity.prose import KEYWORDS_LABEL, Paragraph, body_start, visible
from litgit.text.markers import HIDDEN_END, HIDDEN_START

_COMMONEST = 10
_MOST_STATED = 30
_ENOUGH_REPEATED = 400
_STRETCHES = 8
_STRETCH = 5_000

_NEXT_LABEL = re.compile(
    r"\b(?:JEL|PACS|MSC|AMS|CR Categories|CCS|ACM Reference|Mathematics Subject|Abbreviations|Received"
    r"|Correspondence|DOI|doi)\b|©|中图分类号|(?<=\w{3})\.(?: [A-Z\d]|$)"
)
_ADDRESS_OR_TEX = re.compile(r"://|www\.|[@\\&]")
# Letters on the base line, with the vowel signs of the Indic scripts.
_WORD = re.compile(r"(?:[^\W\d_¹²³ʰ-˿ᴬ-ᶿ⁰-ₜ]|[\u0900-\u0963\u0971-\u0dff])+")
_HAN_RUN = CjkPattern(f"[{HAN}]{{2,}}")
_KATAKANA_OR_HANGUL = CjkPattern(f"[\u30a1-\u30fa\u30fc]{{3,30}}|[{HANGUL}]{{2,30}}")
_KOREAN_PARTICLE = re.compile("(?<=..)(?:에서|으로|[은는이가을를의에와과로도])$")


def split_keywords(values: Iterable[str]) -> tuple[str, ...]:
    """The terms of a list, whichever mark separates them."""
    terms: list[str] = []
    for value in values:
        marks = "[;；·•|]| [–—-] " if re.search("[;；·•|]| [–—] ", value) else "[,，、]"
        parts = re.split(marks, value)
        terms += parts[0].split() if len(parts) == 1 and CJK.match(value) else parts
    tidied = (one_line(term.strip(" .,;:。")) for term in terms[: 4 * _MOST_STATED])
    kept = dict.fromkeys(term for term in tidied if len(term) <= 80 and any(map(str.isalpha, term)))
    return tuple(kept)[:_MOST_STATED]


def printed_keywords(paragraphs: list[Paragraph]) -> tuple[str, ...]:
    """The list that follows a label such as `Keywords:` near the start."""
    for at, paragraph in enumerate(paragraphs[:80]):
        for row, line in enumerate(paragraph.lines[:100]):
            if (line[:1].islower() and ":" not in line[:12]) or not KEYWORDS_LABEL.match(line.lstrip("*_> ")):
                continue
            text = Paragraph(paragraph.lines[row : row + 12]).text
            label = KEYWORDS_LABEL.match(text)
            rest = text[label.end() :].strip() if label else ""
            labelled = rest[:1] in ":：—–.】]-"
            rest = rest.lstrip(":：—–.】]- ")
            if not rest and at + 1 < len(paragraphs) and not paragraphs[at + 1].level:
                rest = paragraphs[at + 1].text
            terms = split_keywords([_NEXT_LABEL.split(rest[:600])[0]])
            if len(terms) > (0 if labelled else 1) and all(len(term.split()) <= 8 for term in terms):
                return terms
    return ()


def commonest_words(text: str) -> tuple[str, ...]:
    """The most frequent content words, counted in stretches spread over a long text."""
    sample = _sample(text).lower()
    tokens = Counter(sample.split())
    has_cjk = CJK.search(sample) is not None
    # Most tokens occur once. Where enough others repeat, those cannot change the order much.
    repeated = [token for token, count in tokens.items() if count > 1]
    counts: Counter[str] = Counter()
    for token in repeated if len(repeated) > _ENOUGH_REPEATED and not has_cjk else tokens:
        bare = token.rstrip(".,;:")
        if bare in stop_words.ALL:
            continue
        for word in (bare,) if bare.isalpha() and bare.isascii() else _words(bare):
            if word not in stop_words.ALL and len(word) <= 40 and (len(word) > 2 or CJK.match(word)):
                counts[word] = counts.get(word, 0) + tokens[token]
    for word in [word for word in counts if word.endswith("s") and word[:-1] in counts]:
        rarer, commoner = sorted((word, word[:-1]), key=counts.__getitem__)
        counts[commoner] += counts.pop(rarer, 0)
    if has_cjk:
        counts.update(_han_terms(sample))
    return tuple(dict.fromkeys(one_line(word) for word, _ in counts.most_common(_COMMONEST)))


def _sample(text: str) -> str:
    start = body_start(text)
    if len(text) - start <= _STRETCHES * _STRETCH:
        return visible(text[start:])
    # The last fifth is left out: it is mostly references or an index.
    step = max((len(text) - start) * 4 // 5 // _STRETCHES, _STRETCH)
    stretches = []
    hidden = False
    for at in range(start, start + step * _STRETCHES, step):
        marker = text.rfind("hidden -->", max(at - step, 0), at + len(HIDDEN_END))
        hidden = text[marker - 1] != "/" if marker > 0 else hidden
        stretch = text[at : at + _STRETCH]
        if at > start:
            # Its ends fall inside words.
            stretch = stretch.partition(" ")[2].rpartition(" ")[0] or stretch
        stretches.append(visible(HIDDEN_START + stretch if hidden else stretch))
    return "\n".join(stretches)


def _words(token: str) -> list[str]:
    if _ADDRESS_OR_TEX.search(token):
        return []
    if not CJK.search(token):
        return _WORD.findall(token)
    syllabic = [_KOREAN_PARTICLE.sub("", word) for word in _KATAKANA_OR_HANGUL.findall(token)]
    return syllabic + re.findall("[a-z]+", token)


def _han_terms(text: str) -> dict[str, int]:
    """Chinese marks no words. A repeated run of characters counts as one, unless it is mostly part of a longer run."""
    runs = _HAN_RUN.findall(re.sub(stop_words.CHINESE, " ", text[:15_000]))
    grams = Counter(run[at : at + size] for run in runs for size in (2, 3, 4) for at in range(len(run) - size + 1))
    frequent = [(gram, count) for gram, count in grams.most_common(120) if count > 1]
    terms: dict[str, int] = {}
    for gram, count in frequent:
        inside_another = any(gram != other and gram in other and often > 0.6 * count for other, often in frequent)
        if not inside_another and not any(gram[1:] in term or gram[:-1] in term for term in terms if len(gram) > 2):
            terms[gram] = count
    return terms
