"""How many phrases `find` recovers from badly scanned text, and how often it finds one that is not there.

Takes a folder of clean .txt files. Four in five are damaged by a seeded model of OCR errors and searched; the absent
phrases come from the rest. The model is an invention: its figures compare methods, and promise nothing of real scans.
"""

import argparse
import json
import random
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import new_corpus
from litgit.corpus.corpus import open_corpus
from litgit.search.phrases.aligning import nearest
from litgit.search.phrases.finder import Finder
from litgit.text.folding import fold, fold_to_bytes

_TOP = 5
_MISREAD = {
    "a": "n u o s e i", "b": "h li o", "c": "e o r t", "d": "cl il a l", "e": "o c a s r", "f": "t l i r",
    "g": "s e c p", "h": "b li n l ii", "i": "l t 1 j !", "k": "h lc t", "l": "i 1 t I", "m": "in rn n ni",
    "n": "u a ii m o", "o": "e a c u n", "p": "n r i", "r": "i t n c", "s": "a e i n 3", "t": "l i f r c",
    "u": "n ii a o", "v": "y r", "w": "v vv n", "y": "v j r",
}  # fmt: skip
_ANY_LETTER = "eeettaaooiiinnssrrhllldcumfwgypbvkj"


class Query(NamedTuple):
    phrase: str
    source: str | None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--queries", type=int, default=1000, help="present phrases, and as many absent ones")
    parser.add_argument("--noise", type=float, default=0.037, help="the median text's chance of an error at a letter")
    arguments = parser.parse_args()
    texts, queries = noisy_set(arguments.folder, random.Random(arguments.seed), arguments.queries, arguments.noise)
    folded = {source: fold_to_bytes(text) for source, text in texts.items()}
    with tempfile.TemporaryDirectory() as scratch:
        finder = Finder(open_corpus(write_corpus(Path(scratch) / "corpus", texts)))
        report("folding alone", queries, lambda q: [h.id for h in finder.find([q], limit=_TOP, exact=True).hits])
        report("one edit in five", queries, one_in_five(folded))
        report("litgit find", queries, lambda q: [hit.id for hit in finder.find([q], limit=_TOP).hits])


def noisy_set(folder: Path, draw: random.Random, count: int, noise: float) -> tuple[dict[str, str], list[Query]]:
    files = [words for path in sorted(folder.glob("*.txt")) if len(words := path.read_text("utf-8").split()) > 9]
    if len(files) < 5:
        raise SystemExit(f"{folder} holds fewer than five .txt files of ten words or more")
    draw.shuffle(files)
    held_out, clean = files[::5], {f"t{number}": words for number, words in enumerate(files) if number % 5}
    texts = {source: damaged(words, draw, noise) for source, words in clean.items()}
    present = [Query(run_of(clean[source], draw), source) for source in draw.choices(list(clean), k=count)]
    everything = fold(" ".join(word for words in clean.values() for word in words))
    absent = [Query(run_of(words, draw), None) for words in draw.choices(held_out, k=count)]
    return texts, [q for q in present if fold(q.phrase)] + [q for q in absent if fold(q.phrase) not in everything]


def run_of(words: list[str], draw: random.Random) -> str:
    length = draw.randint(5, 9)
    start = draw.randrange(len(words) - length + 1)
    return " ".join(words[start : start + length])


def damaged(words: list[str], draw: random.Random, noise: float) -> str:
    """Texts differ in quality, and so do lines; a smudge ruins several letters running."""
    quality, lines = noise * draw.lognormvariate(0, 0.6), []
    for start in range(0, len(words), 8):
        rate, line, in_smudge = quality * draw.lognormvariate(-0.2, 1.0), "", False
        for character in " ".join(words[start : start + 8]):
            in_smudge = draw.random() < (max(rate, 0.27) if in_smudge else rate)
            line += misread(character, draw) if in_smudge else character
        lines.append(line + "\n")
    return "".join(lines)


def misread(character: str, draw: random.Random) -> str:
    """About half of the errors are look-alikes. The rest follow no pattern that a search could know."""
    chance = draw.random()
    if chance < 0.5 and character.lower() in _MISREAD:
        return draw.choice(_MISREAD[character.lower()].split())
    if chance < 0.72:
        return draw.choice(_ANY_LETTER)
    return draw.choice(("", ".", "'")) if chance < 0.9 else character + draw.choice(_ANY_LETTER)


def write_corpus(folder: Path, texts: dict[str, str]) -> Path:
    new_corpus(folder)
    for source, text in texts.items():
        (folder / "sources" / source).mkdir(parents=True)
        record = {"id": source, "bib_key": source, "title": source, "authors": [], "fulltext": "yes"}
        (folder / "sources" / source / "source.json").write_text(json.dumps(record), "utf-8")
        (folder / "sources" / source / "text.md").write_text(text, "utf-8")
    return folder


def one_in_five(folded: dict[str, bytes]) -> Callable[[str], list[str]]:
    everything = b"#".join(folded.values())
    sources = list(folded)

    def search(phrase: str) -> list[str]:
        matches = nearest(everything, fold(phrase).encode(), len(fold(phrase)) // 5)[:_TOP]
        return [sources[everything.count(b"#", 0, (match.start + match.end) // 2)] for match in matches]

    return search


def report(name: str, queries: list[Query], search: Callable[[str], list[str]]) -> None:
    found = [query.source in search(query.phrase) for query in queries if query.source]
    false = [bool(search(query.phrase)) for query in queries if not query.source]
    print(f"{sum(found) / len(found):6.1%} found  {sum(false) / len(false):5.1%} false hits  {name}")


if __name__ == "__main__":
    main()
