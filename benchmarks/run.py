"""litgit's time against its peers', how that grows with the corpus, and its peak memory, as Markdown.

Each timed command must also give the right answer. The peers are looked up on PATH: ripgrep, poppler's pdftotext
and papis (`pipx install papis`). A full run needs about 4 GB of disk.

Exit status: 0 if every target holds, 1 if one is missed or could not be measured, 2 after a wrong answer.
"""

import argparse
import compileall
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

if not __package__:  # run as a file
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

import litgit
from benchmarks.speed import tables
from benchmarks.speed.rows import ROWS, Row
from benchmarks.speed.workspace import PAPERS, TURNS, Workspace, announce
from benchmarks.timing import Result, WrongAnswerError

_WRONG = "wrong answer"
_FEWEST_SOURCES = 10


def main() -> int:
    arguments = parse_arguments()
    rows = [row for row in ROWS if row.name in arguments.rows or not arguments.rows]
    sizes = sorted(set(arguments.sizes))
    # As in an installed copy. Where Python may not write bytecode, each start would compile litgit afresh.
    compileall.compile_dir(litgit.__path__[0], quiet=2)
    outcomes: dict[Row, dict[int, Result | str]] = defaultdict(dict)
    with tempfile.TemporaryDirectory(prefix="litgit-benchmark-") as scratch:
        home = (arguments.keep or Path(scratch)).resolve()
        for size in sizes:
            space = Workspace(home, size, arguments.pdfs and arguments.pdfs.resolve(), arguments.turns)
            for number, row in enumerate(rows, 1):
                print(f"[{number:2}/{len(rows)}] {row.name}, {size:,} sources", file=sys.stderr, flush=True)
                outcomes[row][size] = measure(row, space)
    missed = tables.misses(outcomes, sizes)
    pdfs = "The batch of PDFs is real." if arguments.pdfs else f"So is the batch of {PAPERS} PDFs."
    verdict = f"Missed: {', '.join(missed)}." if missed else f"Every target holds at {sizes[-1]:,} sources."
    parts = (tables.against_peers(outcomes), tables.growth_and_memory(outcomes, sizes))
    print(*filter(None, parts), tables.method(arguments.turns, pdfs), verdict, sep="\n\n")
    return 2 if any(_WRONG in by_size.values() for by_size in outcomes.values()) else int(bool(missed))


def measure(row: Row, space: Workspace) -> Result | str:
    """Its result, or why it has none. One row's failure does not cost the others their figures."""
    outcome: Result | str
    try:
        is_lacking = row.program and not shutil.which(row.program)
        outcome = f"not measured: no {row.program}" if is_lacking else row.measure(space)
    except WrongAnswerError as error:
        announce(str(error))
        outcome = _WRONG
    except ModuleNotFoundError as error:
        outcome = f"not measured: no {error.name}"
    if isinstance(outcome, str):
        announce(outcome)
    else:
        ratio = f", {outcome.ratio:.2f} times the peer's" if outcome.theirs else ""
        wall, cpu = tables.duration(outcome.seconds), tables.duration(outcome.ours[-1].cpu_seconds)
        announce(f"{wall}{ratio}; {cpu} of CPU; {outcome.megabytes:,.0f} MB")
    return outcome


def parse_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {row.name:14}{row.work}{row.peer and f', against {row.peer}'}" for row in ROWS)
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"rows:\n{listing}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="measure only these (default: all)")
    add("--sizes", nargs="+", type=int, default=[1000, 10_000], metavar="N", help="sources (default: 1000 10000)")
    add("--turns", type=int, default=TURNS, metavar="N", help=f"the most runs of a command (default: {TURNS})")
    add("--keep", type=Path, metavar="FOLDER", help="build the corpora here, and reuse those that are here")
    add("--pdfs", type=Path, metavar="FOLDER", help="import these real PDFs, but none that needs OCR or a password")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - {row.name for row in ROWS}:
        parser.error(f"no such row: {', '.join(sorted(unknown))}. --help lists them.")
    if min(arguments.sizes) < _FEWEST_SOURCES:
        parser.error(f"a size must be at least {_FEWEST_SOURCES}")
    if not 1 <= arguments.turns < 2 * _FEWEST_SOURCES:
        parser.error(f"--turns must be from 1 to {2 * _FEWEST_SOURCES - 1}")
    if arguments.pdfs and not arguments.pdfs.is_dir():
        parser.error(f"{arguments.pdfs} is not a folder")
    return arguments


if __name__ == "__main__":
    sys.exit(main())
