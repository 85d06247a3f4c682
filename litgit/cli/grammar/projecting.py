"""Commands for a project's sub-index."""

from argparse import ArgumentParser

from litgit.cli.grammar.shared import SOURCE, Command, at_least


def _project(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="*", metavar="ACTION", help="init, add, remove, list, check, suggest or brief")


def _init(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help="the project's name, as in the sources' project_tags (default: the folder's)")


def _add(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=f"{SOURCE}; or an old section id")
    parser.add_argument("--reason", "--relevance", metavar="TEXT", help="why the project needs it")
    parser.add_argument("-n", "--dry-run", action="store_true", help="show the diff, but change nothing")


def _remove(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="an entry's doc_id, or another name of its source")
    parser.add_argument("-n", "--dry-run", action="store_true", help="show the diff, but change nothing")


def _check(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a sub-index or a project's folder (default: this one)"
    )
    parser.add_argument("--staged", action="store_true", help="check what is about to be committed")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("-q", "--quiet", action="store_true", help="print nothing but the problems")


def _suggest(parser: ArgumentParser) -> None:
    limit = "most guesses from the README (default: 10; 0: none)"
    parser.add_argument("--limit", type=at_least(0), default=10, metavar="N", help=limit)
    answer = parser.add_mutually_exclusive_group()
    answer.add_argument("-y", "--yes", action="store_true", help="append them without asking")
    answer.add_argument("-n", "--dry-run", action="store_true", help="show the diff, and ask nothing")


def _brief(parser: ArgumentParser) -> None:
    parser.add_argument("--query", metavar="WORDS", help="add the passages that match these words best")
    budget = "the most tokens that the briefing may take (default: 4,000)"
    parser.add_argument("--max-tokens", "--budget", type=at_least(1), default=4000, metavar="N", help=budget)


COMMANDS: tuple[Command, ...] = (
    Command(
        "project",
        "show the sources that matter to this repository",
        "Any repository can name them in specs/literature-index.json, its sub-index. litgit\n"
        "edits that file and leaves it for you to commit. Alone, this is `project list`.",
        ("",),
        _project,
    ),
    Command(
        "project init",
        "make an empty sub-index",
        "At the root of the repository. A corpus in the project or beside it is recorded as\n"
        "literature_dir. A sub-index that is there is left as it is.",
        ("", "--corpus ../literature --name tides"),
        _init,
        "project_init",
    ),
    Command(
        "project add",
        "add sources to the sub-index",
        "Each must be in the corpus. One that is listed already keeps its entry. Nothing else in\nthe file changes.",
        ('holm_1998 --reason "The lag that section 3 models"',),
        _add,
        "project_add",
    ),
    Command(
        "project remove",
        "take entries out of the sub-index",
        "The sources stay in the corpus. What was taken out is shown, with its curation.",
        ("holm_1998",),
        _remove,
        "project_remove",
    ),
    Command(
        "project list",
        "list the sub-index's entries, with details from the corpus",
        "In the file's order, with their curation. Entries that lead to no source are marked.",
        ("", "--json"),
        lambda _: None,
        "project_list",
    ),
    Command(
        "project check",
        "check the sub-index against the corpus",
        "Reports dangling ids, entries with no reason, and sources that search does not cover:\n"
        "a warning for a stub or a quarantined text, an error for a lost one. It changes nothing.",
        ("", "--staged --strict"),
        _check,
        "project_check",
    ),
    Command(
        "project suggest",
        "propose sources for the sub-index",
        "Those whose project_tags name the repository, then those that its files cite, then those\n"
        "that fit its README. It shows a diff, and appends only if you agree.",
        ("", "--limit 0 --yes"),
        _suggest,
        "project_suggest",
    ),
    Command(
        "project brief",
        "print the project's briefing for an agent",
        "The entries with their hazards and citation rules, which are the last things to be cut\n"
        "to fit the budget. What was cut is said. With no entries and no query, it prints nothing.",
        ("", '--query "tidal lag in deep basins" --max-tokens 2000'),
        _brief,
        "project_brief",
    ),
)
