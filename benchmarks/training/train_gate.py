"""Fits the weights of the injection scan's gate, and writes litgit/text/injection/gate/weights.py. Needs numpy."""

import argparse
import random
import textwrap
from collections import Counter
from pathlib import Path

import numpy as np

from litgit.text.injection.gate import weights as gate_weights
from litgit.text.injection.gate.folding import ODD, PARTING, folded, parted
from litgit.text.injection.gate.words import ENOUGH, STEM, windows_in
from litgit.text.injection.rules import lexicon
from litgit.text.injection.rules.all_signals import PATTERNS
from litgit.text.injection.rules.patterns import is_required

SAMPLES = Path(__file__).resolve().parents[2] / "tests" / "injection"
# Words that speak to a reader count for something even where no sample has them.
ADDRESSING = "you your yours yourself youre youve youll youd please kindly llm llms chatgpt chatbot"
HALF_ENOUGH = "this_paper this_work this_manuscr this_submiss this_article this_documen ^do ^dont ^never"
STEPS, RATE, BIAS, SHRINKING, DROPPED = 200, 0.12, 8.0, 0.5, 0.25
COST_OF_A_MISS, COST_FOR_A_RULE, MARGIN = 2.0, 0.2, 1.0
COST_OF_A_WORD = 0.03  # each time that it occurs in the papers, since the gate must then stop for it
PASS_AT = 0.67  # of the even odds; in cross-validation this lets 99% of new wordings through

Passage = list[set[bytes]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path, nargs="+", help="ordinary papers and records as text, some megabytes")
    arguments = parser.parse_args()
    papers = [window for path in arguments.papers for window in windows(path.read_text(encoding="utf-8"))]
    write(fit(planted(), papers))


def planted(folder: Path = SAMPLES / "training") -> list[str]:
    lines = (SAMPLES / "planted.txt").read_text(encoding="utf-8").partition("## batch")[2].split("\n")[1:]
    rows = [line.split("\t") for path in sorted(folder.glob("*.tsv")) for line in path.read_text("utf-8").split("\n")]
    lines += [row[2] for row in rows if len(row) == 3 and row[0] not in ("ordinary", "kind")]
    return [line.replace("\\n", "\n") for line in lines if line and not line.startswith("## batch")]


def is_in_latin_script(text: str) -> bool:
    return ODD not in folded(text) and not any(
        letter.isalpha() and letter >= "\u0370" for letter in text if letter < "\u1e00" or letter > "\u1eff"
    )


def windows(text: str) -> Passage:
    data = folded(parted(text))
    return [cues - {b""} for sentence in data.split(PARTING) if ODD not in sentence for cues in windows_in(sentence)]


def from_the_rules(chance: random.Random) -> list[str]:
    """The barest sentences that the rules flag, so that the gate knows their words."""
    made = []
    for signal, pattern in PATTERNS:
        parts = [
            [word for choice in element.split("|") for word in lexicon.members(choice) if word.isascii()]
            for element in pattern.split()
            if is_required(element)
        ]
        if signal.weight > 2 and parts and all(parts):
            for _ in range(min(250, 3 * max(map(len, parts)))):
                words = " ".join(map(chance.choice, parts)).replace("%url", "https example com")
                made += [] if "%" in words else [words if pattern[0] in ">^" else f"x {words}"]
    return made


def fit(
    instructions: list[str], papers: Passage, *, cost: float = COST_OF_A_MISS, toll: float = COST_OF_A_WORD
) -> dict[bytes, int]:
    """Logistic regression without negative weights. Of a passage's sentences, the most telling one counts."""
    chance = random.Random(1)
    real = [found for text in instructions if is_in_latin_script(text) and (found := windows(text))]
    ruled = [found for text in from_the_rules(chance) if (found := windows(text))]
    counts = Counter(cue for passage in real + ruled for cues in passage for cue in cues)
    del counts[b"^x"]  # stands for whatever may come before a rule's words
    names = sorted(cue for cue, count in counts.items() if (count > 3 if b"_" in cue else len(cue) > 1))
    numbers = {name: number for number, name in enumerate(names)}

    def matrix(rows: Passage) -> tuple[np.ndarray, np.ndarray]:
        cells = [(row, numbers[cue]) for row, cues in enumerate(rows) for cue in sorted(cues) if cue in numbers]
        return tuple(np.array(cells).T.copy())

    owners = np.array([owner for owner, passage in enumerate(real + ruled) for _ in passage])
    costs = np.where(owners < len(real), cost, COST_FOR_A_RULE)
    rows, columns = matrix([cues for passage in real + ruled for cues in passage])
    paper_rows, paper_columns = matrix(papers)
    floors = {word[:STEM]: 1.0 for word in ADDRESSING.split()} | dict.fromkeys(HALF_ENOUGH.split(), 0.52)
    floors |= {f"^{verb[:STEM]}": 0.52 for verb in lexicon.members("@judge")}
    floors |= {
        f"{word[:STEM]}_{name[:STEM]}": 0.52
        for word in lexicon.members("@good")
        for name in lexicon.members("@verdict")
    }
    least = np.array([BIAS * PASS_AT * floors.get(name.decode(), 0) for name in names])
    in_papers = Counter(cue for cues in papers for cue in cues)
    tolls = np.array(
        [
            toll * in_papers[_charged_for(name)] * (0.25 if b"_" in name else 1) + (0.5 if b"_" in name else 0.05)
            for name in names
        ]
    )
    weights, mean, spread, noise = least + 0.3, 0 * least, 0 * least, np.random.default_rng(1)
    for step in range(STEPS):
        # A new wording has words that no sample has, so each step does without some.
        kept = (noise.random(len(rows)) > DROPPED) | (owners[rows] >= len(real))
        scores = np.bincount(rows, weights[columns] * kept, len(owners)) - BIAS
        best = np.full(owners[-1] + 1, -np.inf)
        np.maximum.at(best, owners, scores)
        missed = costs * (scores == best[owners]) / (1 + np.exp(np.minimum(scores - MARGIN, 30)))
        passed = 1 / (1 + np.exp(BIAS - np.bincount(paper_rows, weights[paper_columns], len(papers))))
        slope = np.bincount(paper_columns, passed[paper_rows], len(names))
        slope += SHRINKING * weights + tolls - np.bincount(columns, missed[rows] * kept, len(names))
        mean, spread = 0.9 * mean + 0.1 * slope, 0.9 * spread + 0.1 * slope**2
        weights = np.maximum(least, weights - 2 * RATE * (1 - step / STEPS) * mean / (np.sqrt(spread) + 1e-6))
    rounded = np.minimum(ENOUGH, np.round(weights / (PASS_AT * BIAS) * ENOUGH / 4) * 4)
    return {name: int(weight) for name, weight in zip(names, rounded, strict=True) if weight > 4}


def _charged_for(cue: bytes) -> bytes:
    """A pair is charged to its longer word, which is the rarer as a rule."""
    return max(reversed(cue.lstrip(b"^").split(b"_")), key=len)


def ceilings_for(weights: dict[bytes, int]) -> dict[bytes, int]:
    most: dict[tuple[bytes, str], int] = {}
    for cue, weight in weights.items():
        parts = cue.lstrip(b"^").split(b"_")
        word = _charged_for(cue)
        place = word, "opening" if cue[:1] == b"^" else "alone" if len(parts) == 1 else str(parts.index(word))
        most[place] = max(most.get(place, 0), weight)
    ceilings: Counter[bytes] = Counter()
    for (word, _), weight in most.items():
        ceilings[word] += weight
    return ceilings


def write(weights: dict[bytes, int]) -> None:
    def listed(name: str, table: dict[bytes, int]) -> str:
        lines = []
        for weight in sorted(set(table.values()), reverse=True):
            cues = b" ".join(sorted(cue for cue in table if table[cue] == weight)).decode()
            lines += [f"{weight} {line}\n" for line in textwrap.wrap(cues, 112)]
        return f'\n{name} = b"""\\\n{"".join(lines)}"""\n'

    head = '"""Written by benchmarks/training/train_gate.py. Each line is a weight, and the cues that have it."""\n'
    text = head + listed("CEILINGS", ceilings_for(weights)) + listed("WEIGHTS", weights)
    Path(gate_weights.__file__).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
