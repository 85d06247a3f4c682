"""The options that the `skill` commands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError

from litgit.cli.options.common import add_jobs, at_least
from litgit.cli.options.originals import add_reading

BOOK = "a file, a folder, a glob, a corpus's source, a git URL, or an earlier extract's folder"


def add_draft_options(parser: ArgumentParser) -> None:
    """For any command that may go on to draft. The model's options are not among them."""
    parser.add_argument("-y", "--yes", action="store_true", help="send the books to the model without asking")
    repairs = "rounds of mending what the check finds in each file (default: 2)"
    parser.add_argument("--repairs", type=at_least(0), default=2, metavar="N", help=repairs)
    skip = "go on without a step that the model cannot answer, and record the gap"
    parser.add_argument("--skip-failed", action="store_true", help=skip)
    add_price_options(parser)
    parser.set_defaults(only=[], redo=[], split=[], dry_run=False)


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


def add_library(parser: ArgumentParser) -> None:
    library = "SOURCE is a book of this skill library (default: the one around the working directory, if it has it)"
    parser.add_argument("--library", metavar="LIBRARY", help=library)


def add_slug(parser: ArgumentParser) -> None:
    slug = "name a book's reference reference-SLUG.md (default: from its author and title)"
    parser.add_argument("--slug", action="append", default=[], metavar="[BOOK=]SLUG", help=slug)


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
