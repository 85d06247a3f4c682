"""The peak memory of an import's largest process: for a long book, and for a small and a large batch."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from against_peers import SAMPLES
from timing import ENVIRONMENT, LITGIT, new_corpus

_BOOK_PAGES = 2000


def main() -> None:
    samples = sorted(SAMPLES.glob("*.pdf"))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        book = pypdfium2.PdfDocument.new()
        while len(book) < _BOOK_PAGES:
            for sample in samples:
                book.import_pages(pypdfium2.PdfDocument(sample))
        book.save(scratch / "book.pdf")
        ours = peak_megabytes(new_corpus(scratch / "book"), *LITGIT, "import", scratch / "book.pdf")
        theirs = peak_megabytes(scratch, "pdftotext", "book.pdf")
        print(f"{ours / theirs:6.2f}  a book of {len(book):,} pages / pdftotext ({ours:.0f} MB / {theirs:.0f} MB)")
        small, large = (batch_megabytes(scratch / str(count), samples, count) for count in (20, 1000))
        print(f"{large / small:6.2f}  1,000 papers / 20 papers ({large:.0f} MB / {small:.0f} MB)")


def batch_megabytes(folder: Path, samples: list[Path], count: int) -> float:
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.pdf").write_bytes(samples[number % len(samples)].read_bytes() + b"%%%d\n" % number)
    return peak_megabytes(new_corpus(folder.with_suffix(".corpus")), *LITGIT, "import", folder)


def peak_megabytes(folder: Path, *command: str | Path) -> float:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


if __name__ == "__main__":
    main()
