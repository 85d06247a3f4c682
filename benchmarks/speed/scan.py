"""The injection scan's time as a ratio to that of `wc -w`, and to a scan without its gate. Each is a new process."""

import argparse
import sys
from pathlib import Path

from benchmarks.timing import Run, in_turns, run

PROGRAM = """
import pathlib, sys
from litgit.text.injection import scan
for name in sys.argv[2:]:
    scan(pathlib.Path(name).read_text(encoding="utf-8"), quick=sys.argv[1] == "quick")
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, nargs="+", help="some megabytes of text, such as sources/*/text.md")
    texts = [path.resolve() for path in parser.parse_args().texts]
    label = f"scan {sum(path.stat().st_size for path in texts) / 1e6:.1f} MB"

    def scanning(how: str) -> Run:
        return run(Path.cwd(), sys.executable, "-P", "-c", PROGRAM, how, *texts)

    counting = in_turns(5, lambda _: scanning("quick"), lambda _: run(Path.cwd(), "wc", "-w", *texts))
    judging = in_turns(1, lambda _: scanning("quick"), lambda _: scanning("whole"))
    for peer, result in (("wc -w", counting), ("judging every sentence", judging)):
        print(f"{result.ratio:6.2f}  {label} / {peer} ({result.seconds:.3f} s / {result.peer_seconds:.3f} s)")


if __name__ == "__main__":
    main()
