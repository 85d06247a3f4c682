"""Commands that show what the corpus holds."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError

from litgit.cli.grammar.shared import SOURCE, Command, add_project, add_source, at_least, number_range
from litgit.cli.selecting import add_filters
from litgit.corpus.selection import ORDERS
from litgit.exporting.formats import ALL_FORMATS


def _add_words(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="WORD", help="each must be in the id, key, title, authors, year or DOI"
    )


def _list(parser: ArgumentParser) -> None:
    _add_words(parser)
    orders = f"{', '.join(ORDERS)} (default: id; with --zotero, the best match); unknowns come last"
    parser.add_argument("--sort", choices=ORDERS, default="id", metavar="FIELD", help=orders)
    parser.add_argument("-r", "--reverse", action="store_true", help="sort downwards")
    parser.add_argument("--limit", type=at_least(0), default=0, metavar="N", help="list at most so many (default: all)")
    add_filters(parser)
    group = parser.add_argument_group("searching Zotero too")
    library = "its data folder or an export of it (default: the usual places)"
    group.add_argument("--zotero", nargs="?", const="", metavar="PATH", help=library)
    group.add_argument("--zotero-base", metavar="DIR", help="where Zotero's relative links to files start")
    pick = "import the results with these numbers, as in 1,3-5 or all; with none, ask"
    group.add_argument("--pick", nargs="?", const="", metavar="NUMBERS", help=pick)


def _export(parser: ArgumentParser) -> None:
    _add_words(parser)
    formats = f"{', '.join(ALL_FORMATS)} (default: by the name of -o, or bibtex)"
    parser.add_argument("--format", "--to", choices=ALL_FORMATS, metavar="FORMAT", help=formats)
    parser.add_argument("-o", "--output", metavar="FILE", help="write this file, not standard output")
    cited = "only what these cite: .tex, .aux, .bcf, .bbl, Markdown, Quarto, Typst or Org"
    parser.add_argument("--cited-in", nargs="+", action="extend", metavar="FILE", help=cited)
    macro = "a LaTeX command of your own that records use; it would be written as text"
    parser.add_argument("--macro", action="append", metavar="NAME", help=macro)
    add_project(parser)
    former = parser.add_mutually_exclusive_group()
    aliases = "also write each entry under its former keys and ids"
    former.add_argument("--aliases", action="store_const", const=True, help=aliases)
    no_aliases = "leave out former keys, even those that the file of -o has"
    former.add_argument("--no-aliases", dest="aliases", action="store_const", const=False, help=no_aliases)
    local = "with index.json, also write the texts that may not be shared; in MANIFEST.tsv, measure them"
    parser.add_argument("--with-local", action="store_true", help=local)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing, and fail if the file of -o is stale")
    mode.add_argument("--force", action="store_true", help="overwrite a file that is no earlier export of this corpus")
    add_filters(parser)


def _open(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=f"{SOURCE}; or a location, id:L120")
    parser.add_argument("-p", "--page", type=at_least(1), metavar="N", help="the file's page, counted from 1")
    parser.add_argument("--print", action="store_true", help="print the original's path, and open nothing")


def _completion(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="the shell to print a script for")
    # How the scripts ask: the command line up to the cursor, and the end of it that bash will replace.
    parser.add_argument("--line", help=SUPPRESS)
    parser.add_argument("--replacing", default="", help=SUPPRESS)


def _add_library(parser: ArgumentParser) -> None:
    library = "SOURCE is a book of this skill library (default: the one around the working directory, if it has it)"
    parser.add_argument("--library", metavar="LIBRARY", help=library)


def _toc(parser: ArgumentParser) -> None:
    add_source(parser)
    _add_library(parser)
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
    clean = "leave out page furniture, directives, navigation, quizzes and repeats"
    parser.add_argument("--clean", action="store_true", help=clean)
    filters = "clean with only these, as in pdf,nav: pdf, rst, nav, quiz, repeats, blanks"
    parser.add_argument("--filters", type=_names, metavar="NAMES", help=filters)
    _add_library(parser)
    group = parser.add_argument_group("reading for a skill library")
    ledger = "record the read in this library's ledger (default: that of --library, or the one here)"
    group.add_argument("--ledger", nargs="?", const="", metavar="LIBRARY", help=ledger)
    group.add_argument("--reason", metavar="TEXT", help="why it is read (default: reading)")
    question = "what it is to settle; needed for lines read before, and for --reason verification"
    group.add_argument("--question", metavar="TEXT", help=question)
    group.add_argument("--resolution", metavar="TEXT", help="the answer; or give it later, to `skill ledger --resolve`")


def _names(word: str) -> list[str]:
    if not (names := word.lower().replace(",", " ").split()):
        raise ArgumentTypeError("name at least one")
    return names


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
        "With --json, prints their whole records. Says how many sources a filter could not\n"
        "judge, such as those with no year.",
        ("", "holm 1998", "--year 1990-2000 --tag tides --sort year --reverse", "--stub", "tides --zotero --pick"),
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
        (
            "holm_1998 --section methods",
            "holm_1998:L120-L180 -n",
            "holm_1998 --pages 3-4 --max-tokens 1000",
            "holm-tides --section 2 --clean --ledger tide-expert",
        ),
        _read,
    ),
    Command(
        "open",
        "open a source's original, at a page if the viewer allows",
        "Uses $LITGIT_VIEWER, in which {file} and {page} may stand. Without it, uses the\n"
        "system's opener, or for a page a known viewer that is installed.",
        ("holm_1998", "holm_1998 --page 12", "holm_1998:L120", "holm_1998 --print"),
        _open,
        "open_",
    ),
    Command(
        "export",
        "write a bibliography: BibTeX, BibLaTeX, CSL-JSON, RIS or CSV; or an older tool's index",
        "Exporting again gives the same bytes. The exit status is 1 if a cited key is unknown\n"
        "or a record is unreadable; the rest is still written.",
        (
            "-o references.bib",
            "--cited-in paper.tex --format biblatex -o paper.bib",
            "--cited-in paper.tex --format biblatex -o paper.bib --check",
            "--tag thesis --year 2010- --format csv",
            "-o older/index.json",
            "--format bibmap",
        ),
        _export,
    ),
    Command(
        "completion",
        "print the script with which a shell completes commands and sources",
        'bash, in ~/.bashrc:                   eval "$(litgit completion bash)"\n'
        'zsh, in ~/.zshrc after compinit:      eval "$(litgit completion zsh)"\n'
        "fish, in ~/.config/fish/config.fish:  litgit completion fish | source",
        ("bash", "fish"),
        _completion,
    ),
)
