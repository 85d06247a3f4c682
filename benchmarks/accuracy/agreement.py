"""False accepts and misses in telling whether a service's work is the one described, on real records.

    python -m benchmarks.accuracy.agreement graph PAPERS.jsonl     # doi, title, year, authors: each line another work
    python -m benchmarks.accuracy.agreement groups RECORDS.csv...  # each beside a RECORDS.truth.csv with its duplicates

No identifier is compared. `-v` lists the mistakes.
"""

import csv
import json
import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from rapidfuzz import fuzz, process

from litgit.fetching.agreeing import LEAST_SIMILARITY, disagreement, title_similarity
from litgit.fetching.description import Description
from litgit.services.work import Work
from litgit.text.folding import fold

HITS = 10
Pair = tuple[Description, Work]


def described(work: Work) -> Description:
    return Description(work.title, work.authors, work.year)


def with_slip(text: str) -> str:
    at = random.Random(text).randrange(len(text))
    return text[:at] + text[at + 1 :]


def as_cited(name: str) -> str:
    given, _, family = name.rpartition(" ")
    return f"{family}, {given[:1]}."


# How a bibliography may have the very same work.
RENDERINGS: dict[str, Callable[[Description], Description]] = {
    "as it is": lambda one: one,
    "first author, by initial": lambda one: replace(one, authors=tuple(map(as_cited, one.authors[:1]))),
    "a year later": lambda one: replace(one, year=(one.year or 0) + 1),
    "a letter lost": lambda one: replace(one, title=with_slip(one.title or "")),
    "no subtitle": lambda one: replace(one, title=(one.title or "").partition(": ")[0]),
    "title alone": lambda one: Description(one.title),
}


def nearest(works: list[Work]) -> Iterator[tuple[int, int]]:
    """Each work with those that a search for its title would offer if it were missing itself."""
    titles = [fold(work.title or "") for work in works]
    for at, title in enumerate(titles):
        hits = process.extract(title, titles, scorer=fuzz.ratio, limit=HITS + 1, score_cutoff=40)
        starting = (other for other, longer in enumerate(titles) if len(title) > 5 and longer.startswith(title))
        yield from ((at, other) for other in sorted({*(hit[2] for hit in hits), *starting}) if other != at)


def tally(name: str, pairs: list[Pair], *, are_same: bool) -> None:
    wrong = [(one, work, why) for one, work in pairs if ((why := disagreement(one, work)) is None) != are_same]
    plain = sum((title_similarity(one.title, work.title) >= LEAST_SIMILARITY) != are_same for one, work in pairs)
    print(
        f"{name:34}{len(wrong):5} {'missed' if are_same else 'accepted'} of {len(pairs):,}; by similarity alone {plain}"
    )
    for one, work, why in wrong[:40] if "-v" in sys.argv else ():
        print(f"    {one.title} {one.year} {one.authors[:2]}\n      {work.title} {work.year} {work.authors[:2]}: {why}")


def graph(path: Path) -> None:
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    works = [Work(service="openalex", title=r["title"], authors=tuple(r["authors"]), year=r["year"]) for r in rows]
    for name, render in RENDERINGS.items():
        tally(name, [(render(described(work)), work) for work in works], are_same=True)
    others = [(described(works[at]), works[other]) for at, other in nearest(works)]
    tally("the nearest other titles", others, are_same=False)
    tally("the same, by title alone", [(Description(one.title), work) for one, work in others], are_same=False)


def groups(path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    works = [
        Work(
            service="openalex",
            title=row["title"],
            authors=tuple(filter(None, row["author"].split(" and "))),
            year=int(row["year"]) if row["year"].isdecimal() else None,
        )
        for row in rows
    ]
    listed = [line.strip('"').split(";") for line in path.with_suffix(".truth.csv").read_text().splitlines()[1:]]
    place = {row["ID"]: at for at, row in enumerate(rows)}
    same = {(place[a], place[b]) for ids in listed for a in ids for b in ids if a != b and {a, b} <= place.keys()}
    for pairs, are_same in ((sorted(same), True), (sorted(set(nearest(works)) - same), False)):
        tally(path.stem, [(described(works[a]), works[b]) for a, b in pairs], are_same=are_same)


if __name__ == "__main__":
    for name in (word for word in sys.argv[2:] if word != "-v"):
        {"graph": graph, "groups": groups}[sys.argv[1]](Path(name))
