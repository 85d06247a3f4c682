import shlex
from argparse import Namespace

from litgit.cli.output import note
from litgit.cli.prompting import saying_if_slow
from litgit.errors import LitgitError
from litgit.review.for_people import DEFAULT_LIMIT, SUMMARY_BYTES, as_markdown, as_text
from litgit.review.for_programs import as_annotations, as_json, as_sarif
from litgit.review.inert import json_line, visible
from litgit.review.locating import locate_reviewed
from litgit.review.reviewing import review_change

_TRUNKS = ("main", "master")


def run(arguments: Namespace) -> int:
    if arguments.json and arguments.format not in (None, "json"):
        raise LitgitError("give --json or --format, not both")
    try:
        corpus = locate_reviewed(arguments.corpus, arguments.base, arguments.head)
        with saying_if_slow("checking the change"):
            review = review_change(corpus, arguments.base, arguments.head)
    except LitgitError as error:
        # It may name a file of the change, and goes to the same log.
        raise LitgitError(visible(str(error))) from None
    strict, limit = arguments.strict, arguments.limit or None
    if arguments.output:
        with open(arguments.output, "ab") as summary:
            summary.write(as_markdown(review, size=SUMMARY_BYTES, limit=limit, strict=strict).encode())
    if arguments.json or arguments.format == "json":
        print(json_line(as_json(review, strict=strict)))
    elif arguments.format == "sarif":
        print(json_line(as_sarif(review)))
    elif arguments.format == "markdown":
        print(as_markdown(review, limit=limit, strict=strict), end="")
    else:
        print(as_annotations(review) if arguments.format == "github" else "", end="")
        print(as_text(review, limit=DEFAULT_LIMIT if arguments.limit is None else limit, strict=strict), end="")
    if arguments.head == "HEAD" and review.merge_base != review.base:
        _doubt_direction(corpus.repository.branch(), arguments.base)
    return int(review.fails(strict=strict))


def _doubt_direction(branch: str | None, base: str) -> None:
    """Whoever stands on main and names a colleague's branch would be told that main passes."""
    if branch in _TRUNKS and base.rpartition("/")[2] not in _TRUNKS:
        command = shlex.join(["litgit", "review", branch, base])
        note(visible(f"warning: this reviewed {branch}, and not {base}. For that, run: {command}"))
