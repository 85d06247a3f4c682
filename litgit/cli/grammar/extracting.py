"""Getting the text out of books."""

import re
from argparse import ArgumentParser, ArgumentTypeError

from litgit.cli.grammar.importing import add_reading
from litgit.cli.grammar.shared import Command, add_jobs

BOOK = "a file, a folder, a glob, a corpus's source, a git URL, or an earlier extract's folder"


def add_book_inputs(parser: ArgumentParser) -> None:
    """The flags that go with the positional `inputs`."""
    urls = "one more book: the pages at these addresses, one a line, in order"
    parser.add_argument("--urls-from", action="append", default=[], metavar="FILE", help=urls)
    parser.add_argument(
        "--as-book", action="store_true", help="take a folder as one book, even if it declares no order"
    )
    add_jobs(parser)
    add_reading(parser)


def add_mode(parser: ArgumentParser) -> None:
    mode = "text or technical, for all books or for one (default: by its share of code and tables)"
    parser.add_argument("--mode", action="append", default=[], type=_mode, metavar="[BOOK=]MODE", help=mode)


def add_budget_options(parser: ArgumentParser) -> None:
    add_mode(parser)
    depth = "reference is for look-up alone; otherwise study (default)"
    parser.add_argument("--depth", choices=("study", "reference"), default="study", help=depth)
    sections = "the book's own count of top-level sections, where litgit miscounts"
    parser.add_argument("--sections", action="append", default=[], type=_sections, metavar="[BOOK=]N", help=sections)


def add_price_options(parser: ArgumentParser) -> None:
    parser.add_argument("--price-in", type=_price, metavar="PRICE", help="of a million tokens that the model reads")
    parser.add_argument("--price-out", type=_price, metavar="PRICE", help="of a million tokens that the model writes")


def _mode(word: str) -> str:
    book, sign, mode = word.rpartition("=")
    if mode.strip().lower() not in ("text", "technical"):
        raise ArgumentTypeError(f"{word!r} is not text, technical, BOOK=text or BOOK=technical")
    return f"{book.strip()}{sign}{mode.strip().lower()}"


def _sections(word: str) -> str:
    book, sign, count = word.rpartition("=")
    if not count.strip().isdecimal() or len(count) > 9 or not 0 < int(count) < 10_000:
        raise ArgumentTypeError(f"{word!r} is not N or BOOK=N, with N from 1 to 9999")
    return f"{book.strip()}{sign}{int(count)}"


def _price(word: str) -> float:
    # `1,500` is one and a half in some countries, so it is not guessed at.
    found = re.fullmatch(r"[$€£¥]? ?(\d{1,9}(?:\.\d{0,9}|,\d{1,2})?|\.\d{1,9}) ?[$€£¥]?", word.strip())
    if not found:
        raise ArgumentTypeError(f"{word!r} is not a price such as 3 or 0.25")
    return float(found[1].replace(",", "."))


def _skill(parser: ArgumentParser) -> None:
    library = "a library's folder, or its name in the corpus (default: the one around the working directory)"
    parser.add_argument("paths", nargs="*", metavar="LIBRARY", help=library)


def _extract(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=BOOK)
    parser.add_argument("-o", "--out", dest="output", metavar="DIR", help="default: a new temporary folder")
    parser.add_argument("--force", action="store_true", help="replace an earlier extract in that folder")
    parser.add_argument("--check", action="store_true", help="say which formats this machine can read")
    parser.add_argument("-n", "--dry-run", action="store_true", help="print the order of reading, and write nothing")
    parser.add_argument("--show-unreached", action="store_true", help="list the files that a book's order leaves out")
    add_mode(parser)
    add_book_inputs(parser)


COMMANDS: tuple[Command, ...] = (
    Command(
        "skill",
        "say how books become a skill library, where one stands, and what to run next",
        "A library is one SKILL.md that an agent always loads, and a dense reference for each book.\n"
        "The steps are extract, plan, new, draft, check, evaluate and add; ledger accounts for the\n"
        "reading. This changes and sends nothing.",
        ("", "tide-expert"),
        _skill,
    ),
    Command(
        "skill extract",
        "write books' texts to a work folder, each behind a fence",
        "Writes full_text.txt and metadata.json. A folder or a git repository that declares an\n"
        "order (Sphinx, Jupyter Book, mdBook or MkDocs) is one book; any other folder is many.\n"
        "The other skill commands take the work folder in place of the books.\n\n"
        "A book that fails is listed under `failures`, the rest go on, and the exit status is 1.\n"
        "It is 1 too if a page that a book lists is missing.",
        (
            "tides.pdf 'books/*.epub' holm_1998",
            "handbook/ --dry-run --show-unreached",
            "--urls-from chapters.txt --out work",
            "--check",
        ),
        _extract,
        "skill_extract",
    ),
)
