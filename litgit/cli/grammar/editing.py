"""Commands that change the sources that are there."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from litgit.cli.grammar.shared import SOURCE, Command, add_source


def _dry_run(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--dry-run", action="store_true", help="show the plan, and change nothing")


def _field_edit(action: str) -> Callable[[str], tuple[str, str, str]]:
    def assignment(word: str) -> tuple[str, str, str]:
        # What the locale could not decode is most likely UTF-8.
        key, equals, value = word.encode(errors="surrogateescape").decode(errors="replace").lstrip("\0").partition("=")
        if bool(equals) == (action == "unset"):
            raise ArgumentTypeError(f"{word!r} is not {'a field alone' if equals else 'FIELD=VALUE, as in year=1998'}")
        return action, key, value

    return assignment


def _edit(parser: ArgumentParser) -> None:
    add_source(parser)
    for action, metavar, text in (
        ("set", "FIELD=VALUE", "set a field; a list's items go between commas, and people between semicolons"),
        ("add", "FIELD=ITEM", "add to a list, such as tags or authors"),
        ("drop", "FIELD=ITEM", "take out of a list"),
        ("unset", "FIELD", "take a field out"),
    ):
        parser.add_argument(
            f"--{action}",
            dest="edits",
            action="append",
            default=[],
            type=_field_edit(action),
            metavar=metavar,
            help=text,
        )
    parser.add_argument("--force", action="store_true", help="accept an odd field name, or a wholly new title")
    parser.add_argument("--notes", action="store_true", help="open the source's notes.md, not its record")
    parser.add_argument("--resume", action="store_true", help="open the edit that was kept when it could not land")
    _dry_run(parser)


def _rename(parser: ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("new", metavar="NEW", help="the new name")
    parser.add_argument("--id", action="store_true", help="change the id, and the key only with --key")
    parser.add_argument("--key", action="store_true", help="change the citation key, and the id only with --id")
    _dry_run(parser)


def _remove(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=SOURCE)
    parser.add_argument("--reason", help="why; the tombstone keeps it")
    parser.add_argument("-y", "--yes", action="store_true", help="accepted for scripts; remove asks no question")
    _dry_run(parser)


def _merge(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help="the source to keep, then those to merge into it")
    parser.add_argument("--certain", action="store_true", help="merge every group that `duplicates` calls certain")
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask; without a terminal it never does")
    _dry_run(parser)


def _commit(parser: ArgumentParser) -> None:
    parser.add_argument("-a", "--all", action="store_true", help="commit edits made by hand to the corpus's files too")
    parser.add_argument("-m", "--message", help="use this message")


COMMANDS: tuple[Command, ...] = (
    Command(
        "edit",
        "change a source's record or notes",
        "Without --set, --add, --drop or --unset, opens a copy in $VISUAL, $EDITOR or git's editor.\n"
        "The result is checked before it lands, and an edit that fails is kept.",
        (
            "holm1998",
            'holm1998 --set year=1999 --set "author=Holm, Karin; Ek, Bo" --add tag=thesis',
            "holm1998 --notes",
        ),
        _edit,
    ),
    Command(
        "rename",
        "give a source another id or citation key",
        "References in the corpus follow, and the old names stay valid as aliases. The id changes if NEW can be one.\n"
        "The key changes if it was the generated one, if you named the source by it, or if NEW can only be a key.",
        ("holm_1998_tides_4f2a holm1998", "holm1998 Holm:1998 --key"),
        _rename,
    ),
    Command(
        "remove",
        "take sources out of the corpus",
        "Refused while something refers to one of them. A tombstone stays, so that importing the work again\n"
        "does not bring it back. Originals are never deleted.",
        ('holm1998 --reason "off topic"',),
        _remove,
    ),
    Command(
        "merge",
        "make one source of several that are the same work",
        "Shows the result, and on a terminal asks first. Gaps are filled, and in a conflict the first source wins.\n"
        "All keys keep working, and references and notes move to the source that stays.",
        ("holm1998 holm_1998_tides_4f2a", "--certain --dry-run"),
        _merge,
    ),
    Command(
        "undo",
        "reverse litgit's last commit",
        "Makes a new commit, and never rewrites history. Your own commits stay. Run again, it goes one further back.",
        ("", "--dry-run"),
        _dry_run,
    ),
    Command(
        "commit",
        "make the commits that are waiting",
        "Finishes a command whose commit failed or was put off with --no-commit.\n"
        "Nothing outside the corpus's own files is ever committed.",
        ("", '--all -m "Correct two titles"'),
        _commit,
    ),
)
