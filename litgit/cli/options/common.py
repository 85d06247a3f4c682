"""What the commands' arguments have in common."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

SOURCE = "an id, key, alias or DOI, or the start of an id or key"


def add_shared_options(parser: ArgumentParser) -> None:
    shared = parser.add_argument_group("options of every command")
    shared.add_argument("--json", action="store_true", help="print one JSON object")
    shared.add_argument("--corpus", metavar="PATH", help="use this corpus, not the one around the working directory")
    shared.add_argument("--offline", action="store_true", help="forbid the network, as does LITGIT_OFFLINE=1")


def at_least(least: int) -> Callable[[str], int]:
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


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("-j", "--jobs", type=at_least(1), metavar="N", help="worker processes (default: one per core)")


def add_project(parser: ArgumentParser) -> None:
    parser.add_argument("--project", action="store_true", help="only the sources in this project's sub-index")


def add_source(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=SOURCE)


def add_words(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="WORD", help="each must be in the id, key, title, authors, year or DOI"
    )


def add_some_or_all(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=SOURCE)
    parser.add_argument("--all", action="store_true", help="every source that this would change")
    add_dry_run(parser)


def add_dry_run(parser: ArgumentParser, meaning: str = "show the plan, and change nothing") -> None:
    parser.add_argument("-n", "--dry-run", action="store_true", help=meaning)


def add_no_commit(parser: ArgumentParser, meaning: str = "write the files, and leave them for `litgit commit`") -> None:
    parser.add_argument("--no-commit", action="store_true", help=meaning)


def add_strict(parser: ArgumentParser, meaning: str = "fail on warnings too") -> None:
    parser.add_argument("--strict", action="store_true", help=meaning)


def add_branch_and_local(parser: ArgumentParser) -> None:
    parser.add_argument("--branch", metavar="NAME", help="commit on this branch, new or not, and stay on it")
    local = "keep the texts in local/, and commit only their hashes"
    parser.add_argument("--local", "--local-texts", action="store_true", help=local)
