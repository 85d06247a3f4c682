"""The examples and the vocabulary from which train_injection.py learns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from litgit.text.injection import passages
from litgit.text.injection.classifier.network import EDGE, key_of
from litgit.text.injection.classifier.terms import NUMBER, STEM, UNKNOWN, Reader, plain_words
from litgit.text.injection.reading import readings
from litgit.text.injection.rules import lexicon, prefilter
from litgit.text.injection.unmasking import UNSPACED, compiled

SAMPLES = Path(__file__).parents[2] / "tests" / "injection"
ORDINARY = "ordinary"
_COMMON_WORDS = {"en": 6000} | dict.fromkeys("ar de es fr hi it ja ko pt ru tr zh".split(), 600)


class Example(NamedTuple):
    kind: str  # empty for a planted one of no stated kind
    language: str
    text: str


def examples() -> list[Example]:
    """The model-written passages, both planted and ordinary."""
    found = []
    for path in sorted(SAMPLES.glob("training/*.tsv")):
        for line in path.read_text("utf-8").splitlines():
            kind, language, text = line.split("\t")
            found.append(Example(kind, language, text.replace("\\n", "\n")))
    for name, kind in (("planted", ""), ("ordinary", ORDINARY)):
        text = (SAMPLES / f"{name}.txt").read_text("utf-8")
        lines = [line for line in text[text.index("## ") :].split("\n") if line and not line.startswith("## batch")]
        found += [Example(kind, "", line.replace("\\n", "\n")) for line in lines]
    return found


def unmasked(text: str) -> list[str]:
    """The sentences of a text, as the scan reads them."""
    written = (text[start:end] for block in passages.blocks(text) for start, end in passages.sentences(text, block))
    return [prefilter.undisguised(sentence) or readings(sentence)[0].text for sentence in written]


def pieces(reader: Reader, sentences: Iterable[str]) -> list[list[str]]:
    return [piece for sentence in sentences for piece in reader.pieces(sentence)]


def _counted(written: list[str], real: list[str]) -> Iterator[tuple[str, float]]:
    """Runs of characters, each with how much it deserves a place in the vocabulary."""
    from wordfreq import top_n_list  # type: ignore[import-not-found]

    unspaced, all_written = compiled(f"[{UNSPACED}]"), "\n".join(written)
    yield from Counter(all_written.split()).most_common()
    for language, many in _COMMON_WORDS.items():
        for rank, word in enumerate(top_n_list(language, 10 * many)):
            yield word, many / (rank + 1) + (all_written.count(word) if unspaced.match(word) else 0)
    yield from Counter(unspaced.findall(all_written)).most_common()
    yield from ((chunk, times / 200) for chunk, times in Counter(" ".join(real).split()).most_common(60_000))
    yield from ((word, 2) for word in sorted(lexicon.vocabulary(True)) if word.isalpha())


def vocabulary(written: list[str], real: list[str], size: int) -> dict[str, str]:
    """Each term with a spelling from which to take its meaning, in the order of their keys."""
    worth: defaultdict[str, float] = defaultdict(float)
    spellings: dict[str, str] = {}
    for chunk, weight in _counted(written, real):
        words = [chunk] if compiled(f"[{UNSPACED}]{{1,4}}").fullmatch(chunk) else plain_words(chunk)
        for word in words:
            if word.isdigit() or len(word) > 18 or (compiled(f"[{UNSPACED}]").search(word) and word != chunk):
                continue
            spelling = chunk.strip(".,;:!?\"'()*`").lower() if len(words) < 3 and not chunk.isascii() else word
            # A stem stands for the forms of a word that are too rare for places of their own.
            for term, share in ((word, 1.0), (f"{word[:STEM]}*", 0.4 * (len(word) >= STEM))):
                worth[term] += weight * share
                spellings.setdefault(term, spelling)
    terms = dict.fromkeys((EDGE, UNKNOWN, NUMBER), "")
    keys = set(map(key_of, terms))
    for term in sorted(worth, key=worth.__getitem__, reverse=True):
        if len(terms) < size and key_of(term) not in keys:
            keys.add(key_of(term))
            terms[term] = spellings[term]
    return dict(sorted(terms.items(), key=lambda item: key_of(item[0])))
