from argparse import ArgumentParser

from litgit.cli.options.expanding import add_own_paper
from litgit.cli.options.originals import add_copy, add_reading

DETAILS = (
    "Makes a new git repository, or uses the one around DIR. Adds the hook and a first "
    "commit. Files and hooks that are there are kept, and running it again is harmless."
)
EXAMPLES = ("my-corpus --from ~/papers", 'literature --name "Tides"', "--ci github")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", metavar="DIR", help="where to make it (default: here)")
    parser.add_argument("--name", help="what to call it (default: the folder's name)")
    parser.add_argument("--from", dest="paths", nargs="+", action="extend", metavar="PATH", help="import these next")
    parser.add_argument("--local-texts", "--local", action="store_true", help="keep a new corpus's texts out of git")
    parser.add_argument("--ci", choices=("github", "gitlab"), help="add the job that reviews each pull request")
    parser.add_argument("--install-from", metavar="URL", help="where CI gets litgit: git+https://HOST/PATH@COMMIT")
    add_own_paper(parser)
    add_copy(parser)
    add_reading(parser)
