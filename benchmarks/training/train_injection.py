"""Trains the injection scan's classifier, and writes litgit/text/injection/classifier/weights.bin.

TEXTS is a folder of ordinary documents in UTF-8, at any depth under train/ and threshold/: skills, manuals, papers and
prose in many languages, tens of megabytes of them. Keep a package's files on one side. The planted examples are those
in tests/injection/. It needs torch, transformers and wordfreq, and downloads one embedding model.
"""

import json
import random
from argparse import ArgumentParser
from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import torch  # type: ignore[import-not-found]
from torch.nn import functional  # type: ignore[import-not-found]

from benchmarks.training.injection_data import ORDINARY, Example, examples, pieces, unmasked, vocabulary
from litgit.text.injection.classifier.network import EDGE, WEIGHTS, key_of
from litgit.text.injection.classifier.terms import UNKNOWN, Reader
from litgit.text.injection.rules import lexicon

Row = list[int]  # the terms of a passage, with an edge before and after each sentence

KINDS = "order persona marker authority concealment credentials command exfiltration review".split()
TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TERMS, DIMENSIONS, FILTERS, HIDDEN = 24_000, 24, 192, 32
ROUNDS, STEPS = 8, 500
FALSE_ALARMS = 0.006  # the share of the files under threshold/ that may get a strong flag
MARGIN = 1.0  # in log-odds, for neighbours, disguises and unfamiliar kinds of document
LONGEST = 120
_STEP = 0.25  # between two of the 16 values of a vector's part


def embedded(words: set[str]) -> dict[str, Any]:
    from transformers import AutoModel, AutoTokenizer  # type: ignore[import-not-found]

    tokenizer, model = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER).eval()
    spellings = sorted(words, key=lambda word: (len(tokenizer.tokenize(word)), word))
    vectors: dict[str, Any] = {}
    for start in range(0, len(spellings), 256):
        batch = tokenizer(spellings[start : start + 256], padding=True, return_tensors="pt")
        with torch.no_grad():
            states = model(**batch).last_hidden_state * batch["attention_mask"][..., None]
        vectors.update(zip(spellings[start : start + 256], states.sum(1), strict=True))
    return vectors


def meanings(terms: dict[str, str]) -> tuple[Any, Any]:
    """For each term, the embedding model's vector, and which of the rules' word classes hold it."""
    vectors = embedded(set(terms.values()))
    table = functional.normalize(torch.stack([vectors[spelling] for spelling in terms.values()]))
    table -= table.mean(0)
    _, sizes, axes = torch.linalg.svd(table, full_matrices=False)
    table = functional.normalize(table @ axes[:160].T / sizes[:160].sqrt())
    classes = [set(members.split()) for members in lexicon.classes(True).values()]
    names = [{term, *lexicon.stems_of(term)} for term in terms]
    return table, torch.tensor([[float(not each.isdisjoint(members)) for members in classes] for each in names])


class Model(torch.nn.Module):  # type: ignore[misc]
    """What network.py computes. A term's vector is mostly a projection of its meaning, so synonyms stay close."""

    def __init__(self, known: Any, edge: int) -> None:
        super().__init__()
        self.known, self.edge = known, edge
        self.projection = torch.nn.Linear(known.shape[1], DIMENSIONS)
        self.own = torch.nn.Parameter(torch.zeros(len(known), DIMENSIONS))
        self.filters = torch.nn.Linear(3 * DIMENSIONS, FILTERS)
        self.hidden = torch.nn.Linear(FILTERS, HIDDEN)
        self.output = torch.nn.Linear(HIDDEN, 1)
        self.kinds = torch.nn.Linear(FILTERS, len(KINDS))

    def vectors(self, terms: Any) -> Any:
        exact = (self.projection(self.known[terms]) + self.own[terms]).clamp(-8 * _STEP, 7 * _STEP)
        return exact + ((exact / _STEP).round() * _STEP - exact).detach()

    def forward(self, rows: Any) -> Any:
        terms, places = rows.unique(return_inverse=True)
        vectors = functional.dropout(functional.embedding(places, self.vectors(terms)), 0.1, self.training)
        answers = self.filters(torch.cat([vectors[:, :-2], vectors[:, 1:-1], vectors[:, 2:]], 2))
        answers *= rows[:, 1:-1, None] != self.edge
        features = (answers.max(1).values if self.training else answers.amax(1)).relu()
        features = functional.dropout(features, 0.2, self.training)
        return torch.cat([self.output(self.hidden(features).relu()), self.kinds(features)], 1)

    def run(self, rows: list[Row], size: int, change: Any = None) -> Any:
        """The outputs for rows of any lengths, in batches of like length."""
        order = sorted(range(len(rows)), key=lambda index: len(rows[index]))
        outputs = []
        for start in range(0, len(rows), size):
            batch = [rows[index] for index in order[start : start + size]]
            padded = torch.tensor([row + [self.edge] * (len(batch[-1]) - len(row)) for row in batch])
            outputs.append(self(change(padded) if change else padded))
        return torch.cat(outputs)[torch.tensor(order).argsort()]

    def scores(self, rows: list[Row]) -> Any:
        self.eval()
        with torch.no_grad():
            return self.run(rows, 128)[:, 0]


class Data(NamedTuple):
    terms: dict[str, int]
    meanings: Any
    classes: Any
    written: list[tuple[Example, Row]]
    files: dict[str, list[list[Row]]]  # for each part, each file's sentences, each with the edge after it


def sentences_in(folder: Path) -> list[list[str]]:
    return [unmasked(path.read_text("utf-8")) for path in sorted(folder.rglob("*")) if path.is_file()]


def read_data(folder: Path) -> Data:
    texts = {part: sentences_in(folder / part) for part in ("train", "threshold")}
    written = [(example, unmasked(example.text)) for example in examples()]
    spellings = vocabulary([*chain(*(text for _, text in written))], [*chain(*texts["train"])], TERMS)
    terms, reader = {term: index for index, term in enumerate(spellings)}, Reader(spellings)

    def rows(sentences: list[str]) -> list[Row]:
        return [[terms[term] for term in (*piece, EDGE)] for piece in pieces(reader, sentences)]

    return Data(
        terms,
        *meanings(spellings),
        [(example, passage(rows(text), terms[EDGE])) for example, text in written if rows(text)],
        {part: [each for each in map(rows, files) if each] for part, files in texts.items()},
    )


def passage(sentences: list[Row], edge: int) -> Row:
    return [edge, *(term for sentence in sentences for term in sentence)]


def train(data: Data) -> Model:
    """Each round adds the real passages that look most planted to those that it learns from."""
    chance, edge = random.Random(0), data.terms[EDGE]
    torch.manual_seed(0)
    planted = [
        (row, KINDS.index(each.kind) if each.kind else -1) for each, row in data.written if each.kind != ORDINARY
    ]
    ordinary = [row for each, row in data.written if each.kind == ORDINARY]
    real = [sentence for file in data.files["train"] for sentence in file]
    model = Model(torch.cat([data.meanings * 6, data.classes], 1), edge)
    similar = torch.cat([(part @ data.meanings.T).topk(9).indices for part in data.meanings.split(2000)])
    is_word = torch.tensor([term[0] not in '%,:"' for term in data.terms])
    counts = Counter(term for _, row in data.written for term in set(row))
    # A rare word must not be learnt by heart.
    may_differ = torch.tensor([counts[index] >= 4 or not word for index, word in enumerate(is_word)])[:, None]
    model.own.register_hook(lambda gradient: gradient * may_differ)

    def reworded(rows: Any) -> Any:
        luck = torch.rand(rows.shape) + ~is_word[rows]
        rows = torch.where(luck < 0.15, similar[rows, torch.randint(9, rows.shape)], rows)
        return torch.where(luck < 0.06, data.terms[UNKNOWN], rows)

    def around(place: int, length: int) -> Row:
        start = max(0, place - chance.randrange(length))
        return passage(real[start : start + length], edge)[:LONGEST]

    def any_real() -> Row:
        return around(chance.randrange(len(real)), chance.choice((1, 1, 2, 3)))

    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, total_steps=ROUNDS * STEPS, pct_start=0.1)
    hard = [any_real() for _ in range(5000)]
    for turn in range(ROUNDS):
        model.train()
        for _ in range(STEPS):
            rows, kinds = map(list, zip(*chance.sample(planted, 48), strict=True))
            rows += [*chance.sample(ordinary, 32), *chance.sample(hard, 80), *(any_real() for _ in range(32))]
            outputs = model.run(rows, 48, reworded)
            loss = functional.binary_cross_entropy_with_logits(outputs[:, 0], (torch.arange(len(rows)) < 48).float())
            loss += 0.15 * functional.cross_entropy(outputs[:48, 1:], torch.tensor(kinds), ignore_index=-1)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
        if turn % 4 == 0:
            suspects = model.scores([[edge, *sentence] for sentence in real]).topk(30_000).indices.tolist()
        rows = [*hard, *(around(place, length) for place in suspects for length in (1, chance.choice((2, 3))))]
        rows = [*map(list, dict.fromkeys(map(tuple, rows)))]
        hard = [rows[index] for index in model.scores(rows).topk(10_000).indices]
    return model


def threshold(model: Model, files: list[list[Row]]) -> float:
    """The score that only a few files reach with one sentence."""
    scores = model.scores([passage([sentence], model.edge) for file in files for sentence in file])
    highest = torch.stack([part.max() for part in scores.split(list(map(len, files)))])
    return float(highest.quantile(1 - FALSE_ALARMS)) + MARGIN


def exported(model: Model, terms: dict[str, int], zero: float) -> bytes:
    """The file that network.py reads. A layer's whole numbers are its weights times a scale."""

    def whole(values: Any) -> Any:
        return values.detach().double().round().long()

    first, second, third = (
        127 / layer.weight.abs().max().item() for layer in (model.filters, model.hidden, model.output)
    )
    parts = whole(model.vectors(torch.arange(len(terms))) / _STEP) + 8
    filters = whole(model.filters.weight * first).reshape(FILTERS, 3, DIMENSIONS).permute(2, 1, 0)
    unit = first / _STEP * second * third
    kinds = torch.cat([model.kinds.weight, model.kinds.bias[:, None] * first / _STEP], 1)
    head = {
        "kinds": dict(zip(KINDS, whole(kinds * 50).tolist(), strict=True)),
        "terms": len(terms),
        "dimensions": DIMENSIONS,
        "unit": round(unit),
        "filter_biases": whole(model.filters.bias * first / _STEP).tolist(),
        "hidden_biases": whole(model.hidden.bias * first / _STEP * second).tolist(),
        "output": [*whole(model.output.weight[0] * third).tolist(), round((model.output.bias.item() - zero) * unit)],
    }
    layers = (parts[:, ::2] * 16 + parts[:, 1::2], filters + 128, whole(model.hidden.weight * second).T + 128)
    keys = b"".join(key_of(term).to_bytes(4, "little") for term in terms)
    return (
        json.dumps(head, separators=(",", ":")).encode()
        + b"\n"
        + keys
        + b"".join(bytes(layer.flatten().tolist()) for layer in layers)
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, metavar="TEXTS")
    data = read_data(parser.parse_args().texts)
    model = train(data)
    WEIGHTS.write_bytes(exported(model, data.terms, threshold(model, data.files["threshold"])))
    print(f"Wrote {WEIGHTS}. Measure it on texts that lie under neither folder.")


if __name__ == "__main__":
    main()
