"""Random edits on two sides: the join is symmetric, loses nothing, and is valid however its clashes are settled."""

import json
import random
from copy import deepcopy
from itertools import pairwise

import pytest

from litgit.reconciling.driver import join_versions
from litgit.reconciling.pieces import OURS, THEIRS, Clash, UnjoinableError, count_clashes, reading

RECORD = "sources/a/source.json"
ROUNDS = 150


def both_ways(path, *texts):
    base, ours, theirs = (text.encode() for text in texts)
    pieces, mirrored = join_versions(path, base, ours, theirs), join_versions(path, base, theirs, ours)
    assert [Clash(p.base, p.theirs, p.ours) if isinstance(p, Clash) else p for p in mirrored] == pieces
    return pieces


def any_choice(pieces, chance):
    return [line for piece in pieces for line in reading([piece], chance.choice((OURS, THEIRS)))]


def leaves(fields, within=()):
    found = {}
    for key, value in fields.items():
        found |= leaves(value, (*within, key)) if isinstance(value, dict) else {(*within, key): value}
    return found


def edited_record(base, chance):
    record = deepcopy(base)
    for _ in range(chance.randrange(4)):
        holder = chance.choice([record, record, record["provenance"], record["mine"]])
        key = chance.choice(["title", "year", "note", 'é"', "z"])
        if chance.random() < 0.3:
            holder.pop(key, None)
        else:
            holder[key] = chance.choice(["a", "b", 2, None, "line\u2028end"])
    record["keywords"] = [k for k in "abcde" if (k in base["keywords"]) != (chance.random() < 0.2)]
    return record


def test_records():
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        base = edited_record({"id": "a", "keywords": ["a", "b"], "provenance": {}, "mine": {"z": 2}}, chance)
        sides = [base, edited_record(base, chance), edited_record(base, chance)]
        pieces = both_ways(RECORD, *map(json.dumps, sides))
        assert isinstance(json.loads("\n".join(any_choice(pieces, chance))), dict)
        old, *changed = (leaves(side) for side in sides)
        for side, one, other in ((OURS, *changed), (THEIRS, *reversed(changed))):
            result = leaves(json.loads("\n".join(reading(pieces, side))))
            tags = [set(fields[("keywords",)]) for fields in (old, one, other, result)]
            assert tags[3] == (tags[1] & tags[2]) | ((tags[1] | tags[2]) - tags[0])
            for key in {*old, *one, *other, *result} - {("keywords",)}:
                winner = other if one.get(key, ...) == old.get(key, ...) else one
                assert result.get(key, ...) == winner.get(key, ...), seed


def test_ordered_lists():
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        sides = [list("ABCDE") for _ in range(3)]
        for side in sides[1:]:
            for _ in range(chance.randrange(3)):
                name = side.pop(chance.randrange(len(side))) if chance.random() < 0.6 else chance.choice("XYZ")
                if name not in side and chance.random() < 0.7:
                    side.insert(chance.randrange(len(side) + 1), name)
        pieces = both_ways(RECORD, *(json.dumps({"id": "a", "authors": side}) for side in sides))
        result = json.loads("\n".join(reading(pieces, OURS)))["authors"]
        old, one, other = map(set, sides)
        assert sorted(result) == sorted(one if count_clashes(pieces) else (one & other) | ((one | other) - old))
        if not count_clashes(pieces):
            for first, second in pairwise(result):
                orders = [s.index(first) < s.index(second) for s in sides[1:] if first in s and second in s]
                assert any(orders) or not orders, seed


def as_tsv(columns, rows):
    return "".join("\t".join(cells) + "\n" for cells in [columns, *([r.get(c, "") for c in columns] for r in rows)])


def as_markdown(columns, rows):
    header, *lines = (f"| {line.replace(chr(9), ' | ')} |" for line in as_tsv(columns, rows).splitlines())
    return "\n".join([header, "|" + " --- |" * len(columns), *lines, ""])


def from_table(lines):
    header, *rows = (
        [c.strip() for c in line.strip("|").replace("\t", "|").split("|")] for line in lines if "-" not in line
    )
    assert all(len(row) == len(header) for row in rows)
    return [{name: cell for name, cell in zip(header, row, strict=True) if cell} for row in rows]


FORMATS = {
    "index/a.tsv": (as_tsv, from_table),
    "index/glossary.md": (as_markdown, from_table),
    "index/a.jsonl": (lambda _, rows: "\n".join(map(json.dumps, rows)), lambda lines: list(map(json.loads, lines))),
}


@pytest.mark.parametrize("path", FORMATS)
def test_tables(path):
    write, read = FORMATS[path]
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        base = {key: {"id": key, "n": f"{key}0", "m": "0"} for key in "abcd"}
        sides, texts = [base, deepcopy(base), deepcopy(base)], [write(["id", "n", "m"], base.values())]
        for side in sides[1:]:
            columns = ["id", "n", "m", *chance.sample(["x", "y"], chance.randrange(2))]
            for key in chance.choices("abcdefg", k=3):
                side.setdefault(key, {"id": key})[chance.choice(columns[1:])] = chance.choice("12")
                if chance.random() < 0.2:
                    del side[key]
            order = chance.sample(list(side.values()), len(side)) if chance.random() < 0.2 else side.values()
            texts.append(write(columns, order))
        pieces = both_ways(path, *texts)
        ids = [row["id"] for row in read(any_choice(pieces, chance))]
        assert len(ids) == len(set(ids))
        for side, one, other in ((OURS, *sides[1:]), (THEIRS, sides[2], sides[1])):
            result = {row["id"]: row for row in read(reading(pieces, side))}
            for key in "abcdefg":
                old, mine, yours = (rows.get(key) for rows in (base, one, other))
                if mine and yours:
                    edits = {name: mine.get(name) for name in "nmxy" if mine.get(name) != (old or {}).get(name)}
                    assert result[key] == {name: cell for name, cell in (yours | edits).items() if cell}, seed
                else:
                    assert result.get(key) == (yours if mine == old else mine), seed


def test_prose_and_lists():
    joins = 0
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        base = ["# T", "", "One.", "Two.", "", "## List", "", "- a", "- b", "", "End."]
        sides = [base, list(base), list(base)]
        for number, side in enumerate(sides[1:]):
            for edit in range(2):
                at = chance.randrange(1, len(side))
                side[at : at + chance.randrange(2)] = [chance.choice(["", "- "]) + f"new{number}{edit}"]
        try:
            pieces = both_ways("index/TRAPS.md", *("\n".join(side) + "\n" for side in sides))
        except UnjoinableError:
            continue
        joins += not count_clashes(pieces)
        for side in (OURS, THEIRS):
            lines = "\n".join(reading(pieces, side)).split("\n")
            assert all(lines.count(line) == 1 for line in sides[side] if "new" in line), seed
            assert set(filter(None, lines)) & set(base) <= set(sides[side]), seed
    assert joins > ROUNDS / 2
