"""How often the fidelity checks miss a planted copy or an invented name, and how often they blame a sound one.

Takes real texts, such as a corpus's sources/*/text.md. What is planted is made by seeded rules, not by a writer.
"""

import argparse
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from litgit.checks.skills.book_index import index_of, stems, visible
from litgit.checks.skills.fidelity import check_copying, check_fidelity
from litgit.libraries.reference import Reference
from litgit.search.ranked.terms import is_unspaced
from litgit.text.folding import fold
from litgit.text.tokens import estimate_tokens

_FEWEST_WORDS = 2000
_KINDS = ("Principle", "Framework", "Rule", "Matrix", "Ladder", "Loop", "Effect")
_FILLERS = ("broadly", "notable", "such", "certain", "overall", "given")
_MISREAD = {"m": "rn", "l": "1", "i": "l", "o": "0", "e": "c", "h": "b", "n": "u", "t": "f", "a": "o"}
_HEADING = re.compile(r"^#{2,6} (?:CHAPTER )?[\dIVX.]*\s*\b([A-Za-z][A-Za-z ,'’-]{5,60})\.?$", re.MULTILINE)

Cases = Iterator[tuple[str, str, str]]  # what is tried, the reference's text, and the book's


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", metavar="ROW", help="print the cases of the rows that start so")
    arguments = parser.parse_args()
    texts = [path.read_text(encoding="utf-8") for path in arguments.texts]
    texts = [text for text in texts if len(text.split()) >= _FEWEST_WORDS]
    # The cases count words by their spaces, and between two spaces of Chinese lies a paragraph.
    texts = [text for text in texts if sum(map(is_unspaced, text)) < len(text) / 100]
    chance = random.Random(arguments.seed)
    print(f"{len(texts)} texts, {sum(map(estimate_tokens, texts)):,} tokens")
    for cases, check in ((copies, copying), (names, naming)):
        rows: dict[str, Counter[str]] = defaultdict(Counter)
        for text in texts:
            others = [other for other in texts if other is not text]
            for row, written, book in cases(text, others, chance):
                verdict = check(written, book)
                rows[row][verdict] += 1
                if arguments.show and row.startswith(arguments.show):
                    print(f"{verdict}\t{written[:200]!r}")
        print("\n| case | tried | error | warning | passed |\n| --- | --- | --- | --- | --- |")
        for row, tally in rows.items():
            shares = " | ".join(f"{tally[verdict] / tally.total():.0%}" for verdict in ("error", "warning", "passed"))
            print(f"| {row} | {tally.total()} | {shares} |")
    speed(texts, chance)


def copying(written: str, book: str) -> str:
    return min((problem.severity for problem in check_copying("r.md", written, {"book": book})), default="passed")


def naming(label: str, book: str) -> str:
    problems = check_fidelity("r.md", Reference(f"## Frameworks & Structure\n- **{label}**: so.\n"), book, None, "")
    return min((problem.severity for problem in problems if problem.code != "skill-density"), default="passed")


def prose_words(text: str) -> list[str]:
    lines = (line for line in visible(text).split("\n") if not line.startswith(("#", "|", "```")))
    return [word for line in lines for word in re.sub(r"[\"“”‘’'*`>]", "", line).split() if fold(word)]


def copies(text: str, others: list[str], chance: random.Random) -> Cases:
    words = prose_words(text)

    def passage(count: int, source: list[str] = words) -> list[str]:
        start = chance.randrange(len(source) * 2 // 3)  # the rest is often a list of references
        return source[start : start + count]

    def edited(step: int) -> list[str]:
        return [chance.choice(_FILLERS) if at % step == step - 1 else word for at, word in enumerate(passage(80))]

    makers: dict[str, Callable[[], list[str]]] = {
        "copy: 80 words": lambda: passage(80),
        "copy: 35 words": lambda: passage(35),
        "copy: 80 words, other case and punctuation": lambda: [f"{fold(word).upper()}," for word in passage(80)],
        "copy: 80 words, every 10th changed": lambda: edited(10),
        "copy: 80 words, every 5th changed": lambda: edited(5),
        "copy: 80 words, every 3rd changed": lambda: edited(3),
        "copy: a quotation of 200 words": lambda: ["“", *passage(200), "”"],
        "sound: a quotation of 40 words": lambda: ["“", *passage(40), "”"],
        "sound: 12 words": lambda: passage(12),
        "sound: 100 of the book's three-word phrases": lambda: [word for _ in range(100) for word in passage(3)],
    }
    for row, make in makers.items():
        for _ in range(10):
            yield row, f"{' '.join(make())}\n", text
    scan = misread(text, chance)
    for _ in range(10):
        yield "copy: 80 words, 2% of the book's letters misread", " ".join(passage(80)), scan
    for other in chance.sample(others, min(10, len(others))):
        yield "sound: 1,000 words of another text", " ".join(passage(1000, prose_words(other))), text


def misread(text: str, chance: random.Random) -> str:
    rate = 0.02 * sum(map(str.isalpha, text)) / sum(map(text.count, _MISREAD))
    return "".join(_MISREAD[letter] if letter in _MISREAD and chance.random() < rate else letter for letter in text)


def phrases(text: str, chance: random.Random, times: range) -> list[str]:
    """Pairs of long words that occur so many times, in a random order."""
    pairs = Counter(re.findall(r"(?=\b([a-z]{5,} [a-z]{5,})\b)", visible(text)))
    found = [pair for pair, count in pairs.items() if count in times and len(stems(pair)) == 2]
    return chance.sample(found, len(found))


def names(text: str, others: list[str], chance: random.Random) -> Cases:
    terms, rare = phrases(text, chance, range(2, 1000))[:10], phrases(text, chance, range(1, 2))[:10]
    for term in terms:
        yield "sound: a phrase of the book, as a name", f"The {term.title()} (2.3)", text
        yield "sound: in the other number", (term[:-1] if term.endswith("s") else f"{term}s").title(), text
        yield "sound: two phrases joined", f"{term.title()} {chance.choice(['and', '/'])} {terms[0].title()}", text
    scan = misread(text, chance)
    for term in rare:
        yield "sound: used once, 2% of the book's letters misread", term.title(), scan
    headless = re.sub(r"(?m)^#.*$", "", text)
    for heading in list(dict.fromkeys(_HEADING.findall(text)))[:10]:
        yield "sound: a heading as a label, the book's headings removed", heading.capitalize(), headless
    folded, words = fold(text), " ".join(terms + rare).split()
    foreign = (phrase for other in chance.sample(others, 3) for phrase in phrases(other, chance, range(2, 1000))[:4])
    for term in (term for term in foreign if fold(term) not in folded):
        yield "invented: another text's phrase, as a name", f"{term.title()} {chance.choice(_KINDS)}", text
        yield "invented: another text's phrase, in lower case", term.capitalize(), text
    for _ in range(10):
        pair = " ".join(chance.sample(words, 2))
        if fold(pair) not in folded:
            yield "invented: two of the book's words, as a name", f"{pair.title()} {chance.choice(_KINDS)}", text
            yield "invented: two of the book's words, in lower case", pair.capitalize(), text


def speed(texts: list[str], chance: random.Random) -> None:
    whole = "\n".join(texts)
    book = (whole * (4_000_000 // len(whole) + 1))[:4_000_000]
    words, terms = prose_words(whole), phrases(whole, chance, range(2, 1000))
    starts = (chance.randrange(len(words) - 3) for _ in range(200 * 14))
    bullets = (
        f"- **{term.title()}{' Ladder' * (number % 10 == 0)}**: "
        + " ".join(word for _ in range(14) for at in [next(starts)] for word in words[at : at + 3])
        for number, term in enumerate(terms[:200])
    )
    reference = Reference("## Frameworks & Structure\n" + "\n".join(bullets))
    index_of.cache_clear()
    began = time.process_time()
    check_fidelity("r.md", reference, book, None, "")
    print(
        f"\n{time.process_time() - began:.1f} s of CPU for a reference of {estimate_tokens(reference.text):,} tokens "
        f"and a book of {estimate_tokens(book):,}"
    )


if __name__ == "__main__":
    main()
