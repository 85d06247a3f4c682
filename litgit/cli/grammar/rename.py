from argparse import ArgumentParser

from litgit.cli.options.common import add_dry_run, add_source

DETAILS = (
    "References in the corpus follow, and the old names stay valid as aliases. The id changes if NEW can be one. "
    "The key changes if it was the generated one, if you named the source by it, or if NEW can only be a key."
)
EXAMPLES = ("holm_1998_tides_4f2a holm1998", "holm1998 Holm:1998 --key")


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("new", metavar="NEW", help="the new name")
    parser.add_argument("--id", action="store_true", help="change the id, and the key only with --key")
    parser.add_argument("--key", action="store_true", help="change the citation key, and the id only with --id")
    add_dry_run(parser)
