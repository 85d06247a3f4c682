"""Texts that stay on one machine."""

from argparse import ArgumentParser

from litgit.cli.grammar.importing import add_reading
from litgit.cli.grammar.shared import SOURCE, Command, add_jobs


def _add_dry_run(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--dry-run", action="store_true", help="show what would change, but change nothing")


def _some_or_all(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=SOURCE)
    parser.add_argument("--all", action="store_true", help="every source that this would change")
    _add_dry_run(parser)


def _restore(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all local texts)")
    parser.add_argument("--force", action="store_true", help="move a local text that differs to local/earlier/")
    _add_dry_run(parser)
    add_jobs(parser)
    add_reading(parser)


def _record(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=SOURCE)
    _add_dry_run(parser)


COMMANDS: tuple[Command, ...] = (
    Command(
        "local",
        "list the texts that are not committed, and which are here",
        "A local text lies in the ignored local/, and only its hash is committed. The exit\n"
        "status is 1 if one is absent here, or differs from what is recorded.",
        ("",),
        lambda parser: None,
    ),
    Command(
        "local keep",
        "take texts out of the commits to come",
        "Moves each text to local/, and commits its hash. Earlier commits still hold it: litgit\n"
        "says so, and whether they have been pushed. A stub's text will be local when it comes.",
        ("holm_1998", "--all --dry-run"),
        _some_or_all,
        "local_keep",
    ),
    Command(
        "local share",
        "commit local texts after all",
        "Whoever can read what you push can then read them. Make sure that you may share them.",
        ("holm_1998", "--all --dry-run"),
        _some_or_all,
        "local_share",
    ),
    Command(
        "local restore",
        "make the local texts from your own copies",
        "Takes each from another file under local/, from git's history, or from the original,\n"
        "read with the recorded options; `litgit relink` finds the originals. Only a text with\n"
        "the recorded hash is written, and nothing is committed.",
        ("", "holm_1998 --force"),
        _restore,
        "local_restore",
    ),
    Command(
        "local record",
        "commit the hash of a local text that you corrected",
        "Until then the text differs from its record, and is not searched. Locations of quotes\n"
        "are carried over. A text that no longer bears out a quote is refused.",
        ("holm_1998",),
        _record,
        "local_record",
    ),
)
