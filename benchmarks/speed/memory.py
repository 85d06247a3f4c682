"""The peak memory of an import with its workers: for a long book, and for a small and a large batch."""

import tempfile
from pathlib import Path

import pypdfium2

from benchmarks.timing import LITGIT, PROJECT, new_corpus, run

_BOOK_PAGES = 2000


def main() -> None:
    samples = sorted(PROJECT.glob("examples/papers/*.pdf"))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        book = pypdfium2.PdfDocument.new()
        while len(book) < _BOOK_PAGES:
            for sample in samples:
                book.import_pages(pypdfium2.PdfDocument(sample))
        book.save(scratch / "book.pdf")
        ours = run(new_corpus(scratch / "book"), *LITGIT, "import", scratch / "book.pdf").megabytes
        theirs = run(scratch, "pdftotext", "book.pdf").megabytes
        print(f"{ours / theirs:6.2f}  a book of {len(book):,} pages / pdftotext ({ours:.0f} MB / {theirs:.0f} MB)")
        small, large = (batch_megabytes(scratch / str(count), samples, count) for count in (20, 1000))
        print(f"{large / small:6.2f}  1,000 papers / 20 papers ({large:.0f} MB / {small:.0f} MB)")


def batch_megabytes(folder: Path, samples: list[Path], count: int) -> float:
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.pdf").write_bytes(samples[number % len(samples)].read_bytes() + b"%%%d\n" % number)
    return run(new_corpus(folder.with_suffix(".corpus")), *LITGIT, "import", folder).megabytes


if __name__ == "__main__":
    main()
