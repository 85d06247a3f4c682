"""Every command's arguments and help. The reference in the docs is generated from these."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import NamedTuple

_SOURCE = "an id, key, alias or DOI, or the start of an id or key"


class Command(NamedTuple):
    name: str
    summary: str
    details: str
    examples: tuple[str, ...]
    add_arguments: Callable[[ArgumentParser], None]
    module: str | None = None  # under `commands/`, where Python does not allow the name


def add_shared_options(parser: ArgumentParser) -> None:
    shared = parser.add_argument_group("options of every command")
    shared.add_argument("--json", action="store_true", help="print one JSON object")
    shared.add_argument("--corpus", metavar="PATH", help="use this corpus, not the one around the working directory")
    shared.add_argument("--offline", action="store_true", help="forbid the network (no command uses it yet)")


def _at_least(least: int) -> Callable[[str], int]:
    def whole_number(word: str) -> int:
        if not word.isdecimal() or not least <= int(word) < 10**9:
            raise ArgumentTypeError(f"{word!r} is not a whole number of {least} or more")
        return int(word)

    return whole_number


def number_range(word: str) -> tuple[int, int | None]:
    """`12`, `12-40`, `L12-L40`, or `12-` for all the rest."""
    found = re.fullmatch(r"L?(\d{1,9})(?:\s*([-–])\s*(?:L?(\d{1,9}))?)?", word.strip())
    if not found or not 0 < int(found[1]) <= int(found[3] or found[1]):
        raise ArgumentTypeError(f"{word!r} is not a range such as 12, 12-40 or 12-, counted from 1")
    return int(found[1]), int(found[3]) if found[3] else None if found[2] else int(found[1])


def _add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("-j", "--jobs", type=_at_least(1), metavar="N", help="worker processes (default: one per core)")


def _add_reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading PDF and DjVu")
    ocr = "auto reads pages with no text, or with gibberish (default)"
    group.add_argument("--ocr", choices=("auto", "never", "always"), default="auto", help=ocr)
    group.add_argument("--lang", metavar="LANG", help="tesseract's languages for OCR, as in deu or deu+eng")
    group.add_argument("--password", help="open locked PDFs with this; it is not stored")
    group.add_argument("--engine", choices=("pdfium", "pdfminer"), default="pdfium", help="default: pdfium")


def _add_copy(parser: ArgumentParser) -> None:
    parser.add_argument("--copy", action="store_true", help="copy originals into pdfs/, instead of linking to them")


def _init(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", metavar="DIR", help="where to make it (default: here)")
    parser.add_argument("--name", help="what to call it (default: the folder's name)")
    parser.add_argument("--from", dest="paths", nargs="+", action="extend", metavar="PATH", help="import these next")
    _add_copy(parser)
    _add_reading(parser)


def _import(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder or a glob")
    _add_copy(parser)
    parser.add_argument("-n", "--dry-run", action="store_true", help="convert and show the plan, but change nothing")
    parser.add_argument("--no-commit", action="store_true", help="write the files, and leave them for `litgit commit`")
    parser.add_argument("--commit-each", action="store_true", help="make one commit for each source")
    parser.add_argument("--branch", metavar="NAME", help="commit on this branch, new or not, and stay on it")
    _add_jobs(parser)
    _add_reading(parser)
    group = parser.add_argument_group("the record, in place of what litgit would propose")
    group.add_argument("--title", help="the title")
    group.add_argument("--author", action="append", metavar="NAME", help='as "Family, Given"; once for each author')
    group.add_argument("--year", type=int, help="the year of publication")
    group.add_argument("--type", metavar="TYPE", help="paper, book, chapter, thesis, report...")
    group.add_argument("--parent", metavar="SOURCE", help="the source that holds this one")
    group.add_argument("--pages", metavar="RANGE", help="its pages in that book or journal; the whole file is read")
    group.add_argument("-i", "--interactive", action="store_true", help="accept or edit each file's fields and chunks")


def _convert(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=_SOURCE)
    parser.add_argument("--from", dest="file", metavar="FILE", help="take the text from an outside converter's output")
    parser.add_argument("-n", "--dry-run", action="store_true", help="show what would change, but change nothing")
    parser.add_argument("--diff", action="store_true", help="show all changed lines, not only the first")
    parser.add_argument("--force", action="store_true", help="replace a text despite hand corrections or citations")
    parser.add_argument("--no-commit", action="store_true", help="write the files, and leave them for `litgit commit`")
    _add_jobs(parser)
    _add_reading(parser)


def _audit(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"{_SOURCE} (default: all)")
    parser.add_argument("--all-losses", action="store_true", help="show every line with lost words, not only the first")
    parser.add_argument("--password", help="open locked PDFs with this")
    _add_jobs(parser)


def _relink(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="DIR", help="where to look, subfolders included")
    _add_copy(parser)


def _toc(parser: ArgumentParser) -> None:
    _show(parser)
    parser.add_argument("--depth", type=_at_least(1), metavar="N", help="list only so many levels")
    parser.add_argument("--chunks", action="store_true", help="list the chunks, of at most 4,000 lines, instead")


def _read(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=f"{_SOURCE}; or a location, id:L12-L40")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--section", metavar="TITLE", help="words of its title, or its number, as in 2.1")
    part.add_argument("--lines", type=number_range, metavar="RANGE", help="as in 120-180")
    part.add_argument("--pages", type=number_range, metavar="RANGE", help="the file's pages, counted from 1")
    part.add_argument("--chunk", type=_at_least(1), metavar="N", help="as numbered by `toc --chunks`")
    budget = "print at most so many (default: 4000; 0: all)"
    parser.add_argument("--max-tokens", type=_at_least(0), default=4000, metavar="N", help=budget)
    parser.add_argument("--skip", type=_at_least(0), default=0, metavar="N", help="start N characters into the line")
    parser.add_argument("-n", "--numbers", action="store_true", help="put each line's number before it")


def _commit(parser: ArgumentParser) -> None:
    parser.add_argument("-a", "--all", action="store_true", help="commit edits made by hand to the corpus's files too")
    parser.add_argument("-m", "--message", help="use this message")


def _check(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="only these files or folders, and what depends on them"
    )
    snapshot = parser.add_mutually_exclusive_group()
    snapshot.add_argument("--staged", action="store_true", help="check what is about to be committed, as the hook does")
    snapshot.add_argument("--at", metavar="COMMIT", help="check the corpus as it is in this commit")
    parser.add_argument(
        "--every-corpus", action="store_true", help="with --staged: each corpus that the commit touches"
    )
    parser.add_argument("--only", action="append", metavar="PREFIX", help="keep problems whose code starts so")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("-q", "--quiet", action="store_true", help="say nothing when there is no problem")


def _hooks(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=("install", "uninstall", "status"), default="status")
    parser.add_argument("--shared", action="store_true", help="install even where core.hooksPath lies outside .git")


def _find(parser: ArgumentParser) -> None:
    parser.add_argument("phrases", nargs="*", metavar="PHRASE", help="put quotes around a phrase of several words")
    parser.add_argument("-C", "--context", type=_at_least(0), default=0, metavar="N", help="show N lines around a hit")
    parser.add_argument("-l", "--count", action="store_true", help="show only how many matches each source has")
    parser.add_argument(
        "-f", "--filter", action="append", metavar="TEXT", help="only sources whose id, key or an author holds TEXT"
    )
    parser.add_argument("--limit", type=_at_least(0), default=50, metavar="N", help="most hits (default: 50; 0: all)")
    parser.add_argument("--batch", metavar="FILE", help="answer each line of FILE (- for standard input) on its own")
    parser.add_argument("--color", choices=("auto", "always", "never"), default="auto", help="highlight the matches")


def _scan(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", metavar="DIR", help="where to look (default: the corpus's folder)")


def _list(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="WORD", help="each must be in the id, key, title, authors, year or DOI"
    )


def _show(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=_SOURCE)


_ALL = (
    Command(
        "init",
        "make a corpus",
        "Makes a new git repository, or uses the one around DIR. Adds the hook and a first\n"
        "commit. Files and hooks that are there are kept, and running it again is harmless.",
        ("my-corpus --from ~/papers", 'literature --name "Tides"'),
        _init,
    ),
    Command(
        "import",
        "turn papers and books into sources, and commit them",
        "Reads PDF, DjVu, EPUB, DOCX, HTML, RTF, MOBI, AZW, AZW3, Markdown, reStructuredText,\n"
        "AsciiDoc and plain text.\n\n"
        "Commits only the paths that it wrote: what you have staged stays staged. Originals\n"
        "are never moved or changed. A file that fails is named, and the rest go on.",
        (
            "paper.pdf",
            "~/papers 'notes/**/*.md' --dry-run",
            "new/ --branch add-tides",
            "scan.pdf --lang deu",
            "ch3.pdf --type chapter --parent holm_1998 --pages 45-67",
        ),
        _import,
        "import_",
    ),
    Command(
        "commit",
        "make the commits that are waiting",
        "Finishes an import or init whose commit failed or was put off with --no-commit.\n"
        "Nothing outside the corpus's own files is ever committed.",
        ("", '--all -m "Correct two titles"'),
        _commit,
    ),
    Command(
        "check",
        "look for broken records, references and texts",
        "Prints each problem as `path:line: code message`. Errors give exit status 1;\nwarnings alone give 0.",
        ("", "--staged", "sources/holm_1998_tides_4f2a --only authors"),
        _check,
    ),
    Command(
        "hooks",
        "install, remove or inspect the hooks that check each commit",
        "git does not clone hooks, so each fresh clone needs `litgit hooks install`. A hook\n"
        "that is there already is kept, and runs first.",
        ("install", "status"),
        _hooks,
    ),
    Command(
        "find",
        "find phrases in the texts",
        "Case, accents, spaces, hyphens, line breaks and punctuation are ignored, in every\n"
        "script. Several phrases mean OR. The answer ends with what was not searched.",
        ('"tidal lag" -C 2', '"tidal lag" "phase delay" -l', "bisimulation -f blackburn"),
        _find,
    ),
    Command(
        "status",
        "say what the corpus holds, and what needs attention",
        "Shows how many sources have text, whether commits are guarded, what is not\n"
        "committed, and which optional programs this machine has.",
        ("", "--json"),
        lambda parser: None,
    ),
    Command(
        "scan",
        "list the files in a folder that are not yet imported",
        "Files are known by content, so a renamed one still counts as imported. The exit\n"
        "status is 1 if nothing is new.",
        ("~/Downloads",),
        _scan,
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
        _show,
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
    Command(
        "convert",
        "make a source's text again, and commit it",
        "Shows what changes. A text that has corrections by hand, or whose cited lines would\n"
        "move, is replaced only if you agree or pass --force.",
        ("holm_1998 --ocr always --lang swe --dry-run", "holm_1998 --from better.md"),
        _convert,
    ),
    Command(
        "audit",
        "compare texts with their originals, through a second engine",
        "Reports lost pages, words and symbols, and what it could not check. The exit status\n"
        "is 0 only if every text was checked, and none has lost anything.",
        ("", "holm_1998 --all-losses"),
        _audit,
    ),
    Command(
        "relink",
        "find the originals again by their hashes",
        "A fresh clone has no originals. The exit status is 1 if some are still missing.",
        ("~/papers ~/Downloads",),
        _relink,
    ),
)
COMMANDS = {command.name: command for command in _ALL}
