"""Importing a large bibliography against git alone, and how `duplicates` grows with the corpus."""

import argparse
import random
import shutil
import tempfile
from itertools import accumulate
from pathlib import Path

from timing import LITGIT, compare, new_corpus, seconds

ENTRIES = 7166
FEW, MANY = 2_000, 20_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", type=Path, help=f"a bibliography (default: {ENTRIES:,} invented entries)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        importing(arguments.file.resolve() if arguments.file else invented(scratch / "large.bib", ENTRIES), scratch)
        finding_duplicates(scratch)


def importing(file: Path, scratch: Path) -> None:
    def ours(turn: int) -> float:
        return seconds(new_corpus(scratch / f"ours-{turn}"), *LITGIT, "import", file)

    def git_alone(turn: int) -> float:
        bare = scratch / f"git-{turn}"
        shutil.copytree(scratch / f"ours-{turn}" / "sources", bare / "sources")
        seconds(bare, "git", "init", "--quiet")
        return seconds(bare, "git", "add", "sources") + seconds(bare, "git", "commit", "--quiet", "-m", "Add")

    compare(f"import and commit {file.name} / git add and commit of the result", ours, git_alone, turns=5)


def finding_duplicates(scratch: Path) -> None:
    few, many = (new_corpus(scratch / f"records-{count}") for count in (FEW, MANY))
    for corpus, count in ((few, FEW), (many, MANY)):
        seconds(corpus, *LITGIT, "import", invented(scratch / f"{count}.bib", count))
        seconds(corpus, *LITGIT, "list")  # fills the catalog's cache
    compare(
        f"duplicates among {MANY:,} records / among {FEW:,}",
        lambda _: seconds(many, *LITGIT, "duplicates"),
        lambda _: seconds(few, *LITGIT, "duplicates"),
        turns=3,
    )


def invented(path: Path, count: int) -> Path:
    """Seeded entries, whose words are spread as unevenly as real ones. A fifth are copies; some are editorials."""
    draw = random.Random(1)
    lexicon = ["".join(draw.choices("etaoinshrdlucmfwyp", k=draw.randint(3, 11))) for _ in range(30_000)]
    weights = list(accumulate(1 / rank for rank in range(10, len(lexicon) + 10)))

    def words(count: int) -> list[str]:
        return draw.choices(lexicon, cum_weights=weights, k=count)

    works: list[dict[str, str]] = []
    while len(works) < count:
        year, page = draw.randint(1980, 2025), draw.randint(2, 2000)
        title = f"{' '.join(words(draw.randint(4, 12)))} in {{{words(1)[0].upper()}}}".capitalize()
        work = {
            "title": "Editorial" if draw.random() < 0.02 else title,
            "author": " and ".join(f"{name.title()}, {words(1)[0].title()}" for name in words(draw.randint(1, 7))),
            "year": str(year),
            "journal": f"Journal of {draw.choice(lexicon[:400]).title()}",
            "volume": str(year - 1970),
            "pages": f"{page}--{page + draw.randint(3, 20)}",
        }
        works.append({**work, "doi": f"10.5555/{len(works)}"})
        if draw.random() < 0.25:
            works.append({**work, "title": work["title"].upper(), "pages": str(page)})
    bodies = ("".join(f"  {name} = {{{value}}},\n" for name, value in work.items()) for work in works[:count])
    path.write_text("".join(f"@article{{key{number},\n{body}}}\n" for number, body in enumerate(bodies)), "utf-8")
    return path


if __name__ == "__main__":
    main()
