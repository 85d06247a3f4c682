from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from litgit.cli.options.common import add_dry_run, add_source

DETAILS = (
    "Without --set, --add, --drop or --unset, opens a copy in $VISUAL, $EDITOR or git's editor. "
    "The result is checked before it lands, and an edit that fails is kept."
)
EXAMPLES = (
    "holm1998",
    'holm1998 --set year=1999 --set "author=Holm, Karin; Ek, Bo" --add tag=thesis',
    "holm1998 --notes",
)


def add_arguments(parser: ArgumentParser) -> None:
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
    add_dry_run(parser)


def _field_edit(action: str) -> Callable[[str], tuple[str, str, str]]:
    def assignment(word: str) -> tuple[str, str, str]:
        # What the locale could not decode is most likely UTF-8.
        key, equals, value = word.encode(errors="surrogateescape").decode(errors="replace").lstrip("\0").partition("=")
        if bool(equals) == (action == "unset"):
            raise ArgumentTypeError(f"{word!r} is not {'a field alone' if equals else 'FIELD=VALUE, as in year=1998'}")
        return action, key, value

    return assignment
