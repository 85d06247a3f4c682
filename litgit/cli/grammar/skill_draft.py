from argparse import ArgumentParser

from litgit.cli.options.books import add_draft_options
from litgit.cli.options.common import add_dry_run
from litgit.cli.options.models import add_model_options

DETAILS = (
    "Writes each reference that is still a template, then SKILL.md. It shows the estimate "
    "and asks first. If it is interrupted, the same command resumes. What a person has "
    "written stays. With no model, it prints the steps as briefs for your own agent."
)
EXAMPLES = (
    "tide-adviser",
    "tide-adviser --model qwen3 --endpoint http://localhost:8080/v1 --context-tokens 8192",
    'tide-adviser --model-command "llm -m local" --redo holm-tides --yes',
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("library", nargs="?", metavar="LIBRARY", help="its folder or name (default: the one here)")
    parser.add_argument("--only", action="append", metavar="SLUG", help="draft no other reference; may be repeated")
    redo = "write this reference again, or with `master` SKILL.md, even if it is written"
    parser.add_argument("--redo", action="append", metavar="SLUG", help=redo)
    parser.add_argument("--split", action="append", metavar="SLUG", help="write it in parts if it is over its cap")
    add_dry_run(parser, "show the estimate, and send and write nothing")
    add_draft_options(parser)
    add_model_options(parser)
