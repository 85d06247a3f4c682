"""litgit's time as a ratio to a peer's, both measured in this run. Needs ripgrep and poppler's pdftotext."""

import argparse
import random
import shutil
import sys
import tempfile
from pathlib import Path

from timing import LITGIT, compare, new_corpus, seconds

SAMPLES = Path(__file__).resolve().parent.parent / "examples" / "papers"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pdfs", type=Path, default=SAMPLES, help="a folder of PDFs (default: the samples)")
    parser.add_argument("--sources", type=int, default=1000, help="texts of 60 KB to search (default: 1000)")
    arguments = parser.parse_args()
    if missing := [name for name in ("rg", "pdftotext") if not shutil.which(name)]:
        sys.exit(f"Not installed: {', '.join(missing)}. On Debian: sudo apt install ripgrep poppler-utils")
    with tempfile.TemporaryDirectory() as scratch:
        importing(sorted(arguments.pdfs.resolve().glob("*.pdf")), Path(scratch))
        searching_and_committing(arguments.sources, Path(scratch))


def importing(pdfs: list[Path], scratch: Path) -> None:
    def ours(turn: int) -> float:
        corpus = new_corpus(scratch / f"import-{turn}")
        return seconds(corpus, *LITGIT, "import", "--ocr", "never", *pdfs, statuses=(0, 1))

    def theirs(_: int) -> float:
        return sum(seconds(scratch, "pdftotext", "-q", pdf, "out.txt", statuses=(0, 1)) for pdf in pdfs)

    compare(f"import and commit {len(pdfs)} PDFs / a pdftotext loop", ours, theirs, turns=3)


def searching_and_committing(sources: int, scratch: Path) -> None:
    sentences = write_texts(scratch / "texts", sources)
    corpus = new_corpus(scratch / "large")
    seconds(corpus, *LITGIT, "import", scratch / "texts")
    seconds(corpus, *LITGIT, "find", sentences[0])
    phrases = [sentence.split()[2:7] for sentence in sentences]
    searching(corpus, f"{sources:,} texts, phrase present", [" ".join(words) for words in phrases], status=0)
    searching(corpus, f"{sources:,} texts, phrase absent", [" ".join(words)[::-1] for words in phrases], status=1)
    record = next(corpus.glob("sources/*/source.json"))

    def commit(*flags: str) -> float:
        record.write_bytes(record.read_bytes().replace(b'"Volume ', b'"Volume I'))
        seconds(corpus, "git", "add", record)
        return seconds(corpus, "git", "commit", "-qm", "Retitle", *flags)

    compare("commit a record, with the hook / without", lambda _: commit(), lambda _: commit("--no-verify"))


def searching(corpus: Path, label: str, phrases: list[str], status: int) -> None:
    compare(
        f"find in {label} / rg -inF",
        lambda turn: seconds(corpus, *LITGIT, "find", phrases[turn], statuses=(status,)),
        lambda turn: seconds(corpus, "rg", "-inF", phrases[turn], "sources", statuses=(status,)),
    )


def write_texts(folder: Path, count: int) -> list[str]:
    """Seeded nonsense with the word frequencies of prose. Returns sentences that occur in it."""
    draw = random.Random(1)
    words = ["".join(draw.choices("etaoinshrdlucmfwyp", k=draw.randint(2, 10))) for _ in range(20_000)]
    drawn = draw.choices(words, [1 / rank for rank in range(1, len(words) + 1)], k=24 * 20_000)
    sentences = [" ".join(drawn[at : at + 24]).capitalize() + "." for at in range(0, len(drawn), 24)]
    folder.mkdir()
    for number in range(count):
        lines = draw.choices(sentences, k=360)
        (folder / f"{number}.md").write_text(f"# Volume {number}\n\n" + "\n".join(lines) + "\n", "utf-8")
    return lines


if __name__ == "__main__":
    main()
