"""Writing a library with a model, or briefing an agent to."""

from argparse import ArgumentParser

from litgit.cli.grammar.extracting import add_price_options
from litgit.cli.grammar.modelling import add_model_options
from litgit.cli.grammar.shared import Command, at_least


def add_draft_options(parser: ArgumentParser) -> None:
    """For any command that may go on to draft. The model's options are not among them."""
    parser.add_argument("-y", "--yes", action="store_true", help="send the books to the model without asking")
    repairs = "rounds of mending what the check finds in each file (default: 2)"
    parser.add_argument("--repairs", type=at_least(0), default=2, metavar="N", help=repairs)
    skip = "go on without a step that the model cannot answer, and record the gap"
    parser.add_argument("--skip-failed", action="store_true", help=skip)
    add_price_options(parser)
    parser.set_defaults(only=[], redo=[], split=[], dry_run=False)


def _draft(parser: ArgumentParser) -> None:
    parser.add_argument("library", nargs="?", metavar="LIBRARY", help="its folder or name (default: the one here)")
    parser.add_argument("--only", action="append", metavar="SLUG", help="draft no other reference; may be repeated")
    redo = "write this reference again, or with `master` SKILL.md, even if it is written"
    parser.add_argument("--redo", action="append", metavar="SLUG", help=redo)
    parser.add_argument("--split", action="append", metavar="SLUG", help="write it in parts if it is over its cap")
    parser.add_argument("--dry-run", action="store_true", help="show the estimate, and send and write nothing")
    add_draft_options(parser)
    add_model_options(parser)


COMMANDS: tuple[Command, ...] = (
    Command(
        "skill draft",
        "write a skill library with a model, or brief your agent to",
        "Writes each reference that is still a template, then SKILL.md. It shows the estimate\n"
        "and asks first. If it is interrupted, the same command resumes. What a person has\n"
        "written stays. With no model, it prints the steps as briefs for your own agent.",
        (
            "tide-adviser",
            "tide-adviser --model qwen3 --endpoint http://localhost:8080/v1 --context-tokens 8192",
            'tide-adviser --model-command "llm -m local" --redo holm-tides --yes',
        ),
        _draft,
        "skill_draft",
    ),
)
