from argparse import Namespace
from pathlib import Path

from litgit.cli.output import note, print_json
from litgit.errors import LitgitError
from litgit.reconciling.driver import reconcile_files
from litgit.text.wording import printable


def run(arguments: Namespace) -> int:
    if len(arguments.labels) not in (0, 3):
        raise LitgitError("give three labels, or none")
    base, ours, theirs = map(Path, (arguments.base, arguments.ours, arguments.theirs))
    path = arguments.file or arguments.ours
    result = reconcile_files(
        base, ours, theirs, path, marker_size=arguments.marker_size, labels=tuple(arguments.labels)
    )
    for remark in [*result.notes, *([f"merged by lines, since {result.by_lines}"] if result.by_lines else [])]:
        note(f"litgit: {printable(path)}: {remark}")
    if arguments.json:
        print_json({"path": path, "conflicts": result.conflicts, "by_lines": result.by_lines, "notes": result.notes})
    return int(bool(result.conflicts))
