from argparse import ArgumentParser

from litgit.agent.mcp import DEFAULT_TOKENS, LEAST_TOKENS
from litgit.cli.options.common import at_least

DETAILS = (
    "An MCP client starts this, and talks to it over standard input and output. It is read-only "
    "without --write, and can never mark the queue or accept a flagged passage. "
    "It needs the extra `mcp`, and without it says how to install that."
)
EXAMPLES = ("--corpus ~/literature", "--corpus ~/literature --write")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--write", action="store_true", help="let the agent start findings and record hits in them")
    parser.add_argument(
        "--project-dir", dest="folder", metavar="DIR", help="the project to brief on (default: the working directory)"
    )
    parser.add_argument(
        "--max-tokens",
        type=at_least(LEAST_TOKENS),
        default=DEFAULT_TOKENS,
        metavar="N",
        help=f"most tokens in one reply (default: {DEFAULT_TOKENS})",
    )
