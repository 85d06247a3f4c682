"""`check --fix`."""

import shlex
from argparse import Namespace
from typing import Any

from litgit.cli.output import NOTHING_CHANGED, nearby, note, print_json, say
from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits
from litgit.cli.output.problems import Problems
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.corpus import Corpus, locate_corpus
from litgit.repairing.differences import diff_of
from litgit.repairing.fixing import RepairReport, repair_corpus
from litgit.repairing.repair import Repair
from litgit.text.wording import counted

_MOST_PATHS_NAMED = 20
_ONLY_THE_FORM = "No character changes: only the encoding, a byte-order mark or the line ends."


def fix(arguments: Namespace) -> int:
    corpus = locate_corpus(arguments.corpus)
    options = {"staged": arguments.staged, "dry_run": arguments.dry_run, "commit": not arguments.no_commit}
    with saying_if_slow("checking"):
        report = repair_corpus(corpus, arguments.paths, only=arguments.only or (), notify=note, **options)
    found = Problems([report.remaining])
    if arguments.json:
        done = outcome_as_json(report.outcome)
        # `warnings` is the number of such problems, as without --fix.
        done["notes"] = done.pop("warnings")
        repairs = {"repairs": list(map(_as_json, report.repairs)), "uncommitted": report.uncommitted}
        print_json({**found.as_json(), **repairs, "dry_run": arguments.dry_run, **done})
    elif report.repairs or found.problems or not arguments.quiet:
        _show(corpus, report, found, arguments.dry_run)
    note_unfinished(report.outcome)
    return 2 if report.outcome.failure else found.status(arguments.strict)


def _show(corpus: Corpus, report: RepairReport, found: Problems, is_dry_run: bool) -> None:
    for repair in report.repairs:
        say(f"{nearby(corpus.root / repair.path)}: {'; '.join(step.what for step in repair.steps)}")
        for line in [*(diff_of(repair) or [_ONLY_THE_FORM]), *filter(None, [repair.caution]), ""]:
            say(line)
    found.show()
    print_commits(report.outcome)
    files = counted(len(report.repairs), "file")
    done = "Nothing to repair" if not report.repairs else f"Would repair {files}" if is_dry_run else f"Repaired {files}"
    left = f"That {'would leave' if is_dry_run else 'leaves'} {found.tally}"
    if found.problems:
        note(f"{done}. {left}. {found.advice(fix=False)}")
    else:
        say(f"{done}. {left}.")
    if is_dry_run:
        say(NOTHING_CHANGED)
    elif paths := report.uncommitted:
        named = paths if len(paths) <= _MOST_PATHS_NAMED else sorted({path.partition("/")[0] for path in paths})
        command = shlex.join(["git", "add", "--", *(nearby(corpus.root / path) for path in named)])
        first = "Mend the errors that remain" if found.errors else "Look them over"
        say(f"The repairs to {counted(len(paths), 'file')} are not staged. {first}, run this, and commit:")
        say(f"  {command}")


def _as_json(repair: Repair) -> dict[str, Any]:
    diff = "".join(f"{line}\n" for line in diff_of(repair))
    return {
        "path": repair.path,
        "steps": [step._asdict() for step in repair.steps],
        "diff": diff,
        "caution": repair.caution,
    }
