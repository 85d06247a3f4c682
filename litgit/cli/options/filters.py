"""The filters that several commands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from litgit.corpus.criteria import QUALITIES, Years

if TYPE_CHECKING:
    from litgit.corpus.selection import Selection


def add_filters(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("filters (repeated, --author and --tag mean all; the others, any)")
    author = "starts of the words of one name; an editor's, if there is no author"
    group.add_argument("--author", action="append", metavar="NAME", help=author)
    years = "as in 1998, 1990-2000, 1990- or -2000"
    group.add_argument("--year", action="append", type=_years, metavar="RANGE", help=years)
    group.add_argument("--tag", action="append", help="one of its keywords or project tags")
    group.add_argument("--type", action="append", help="paper, book, chapter...; or BibLaTeX's, as in inproceedings")
    group.add_argument("--tradition", action="append", metavar="NAME", help="the tradition that its record names")
    quality = f"of the text: {', '.join(QUALITIES)}"
    group.add_argument("--quality", action="append", choices=QUALITIES, metavar="WORD", help=quality)
    text = group.add_mutually_exclusive_group()
    text.add_argument("--stub", dest="has_text", action="store_const", const=False, help="only those without a text")
    text.add_argument("--has-text", action="store_const", const=True, help="only those with one")


def has_filters(arguments: Namespace) -> bool:
    names = ("author", "year", "tag", "type", "tradition", "quality", "has_text")
    return any(getattr(arguments, name) is not None for name in names)


def selection_from(arguments: Namespace) -> "Selection":
    from litgit.corpus.selection import Selection

    return Selection(
        authors=tuple(arguments.author or ()),
        years=tuple(arguments.year or ()),
        tags=tuple(arguments.tag or ()),
        types=tuple(arguments.type or ()),
        traditions=tuple(arguments.tradition or ()),
        qualities=tuple(arguments.quality or ()),
        has_text=arguments.has_text,
    )


def _years(word: str) -> Years:
    if re.fullmatch(r"\d{1,4}", word.strip()):
        return Years(int(word), int(word))
    found = re.fullmatch(r"(\d{1,4})? ?(?:--?|–|\.\.) ?(\d{1,4})?", word.strip())
    if not found or not any(found.groups()):
        raise ArgumentTypeError(f"{word!r} is not a year or a range such as 1998, 1990-2000, 1990- or -2000")
    first, last = (int(end) if end else None for end in found.groups())
    if first is not None and last is not None and first > last:
        raise ArgumentTypeError(f"{word!r} ends before it starts. Write both years in full, the earlier first")
    return Years(first, last)
