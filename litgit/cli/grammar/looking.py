"""Commands that show what the corpus holds."""

from argparse import ArgumentParser

from litgit.cli.grammar.shared import SOURCE, Command, add_source, at_least, number_range


def _list(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="WORD", help="each must be in the id, key, title, authors, year or DOI"
    )


def _toc(parser: ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("--depth", type=at_least(1), metavar="N", help="list only so many levels")
    parser.add_argument("--chunks", action="store_true", help="list the chunks, of at most 4,000 lines, instead")


def _read(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=f"{SOURCE}; or a location, id:L12-L40")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--section", metavar="TITLE", help="words of its title, or its number, as in 2.1")
    part.add_argument("--lines", type=number_range, metavar="RANGE", help="as in 120-180")
    part.add_argument("--pages", type=number_range, metavar="RANGE", help="the file's pages, counted from 1")
    part.add_argument("--chunk", type=at_least(1), metavar="N", help="as numbered by `toc --chunks`")
    budget = "print at most so many (default: 4000; 0: all)"
    parser.add_argument("--max-tokens", type=at_least(0), default=4000, metavar="N", help=budget)
    parser.add_argument("--skip", type=at_least(0), default=0, metavar="N", help="start N characters into the line")
    parser.add_argument("-n", "--numbers", action="store_true", help="put each line's number before it")


COMMANDS: tuple[Command, ...] = (
    Command(
        "status",
        "say what the corpus holds, and what needs attention",
        "Shows how many sources have text, whether commits are guarded, what is not\n"
        "committed, and which optional programs this machine has.",
        ("", "--json"),
        lambda parser: None,
    ),
    Command(
        "list",
        "list the sources",
        "With --json, prints their whole records.",
        ("", "holm 1998"),
        _list,
        "list_",
    ),
    Command(
        "show",
        "show one source's record",
        "Also says where each field came from, and what is missing from the text.",
        ("holm_1998", "10.5555/tides.1998"),
        add_source,
    ),
    Command(
        "toc",
        "list a source's sections, with lines, pages and tokens",
        "A section's figures include its subsections.",
        ("holm_1998", "holm_1998 --chunks"),
        _toc,
    ),
    Command(
        "read",
        "print a section, lines or pages of a source's text",
        "Where the token budget cuts the text, the last line is the command for the next piece.",
        ("holm_1998 --section methods", "holm_1998:L120-L180 -n", "holm_1998 --pages 3-4 --max-tokens 1000"),
        _read,
    ),
)
