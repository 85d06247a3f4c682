"""The injection scan's time as a ratio to that of `wc -w`, and to a scan without its gate. Each is a new process."""

import argparse
import sys
from pathlib import Path

from timing import compare, seconds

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

    def scanning(how: str) -> float:
        return seconds(Path.cwd(), sys.executable, "-P", "-c", PROGRAM, how, *texts)

    compare(f"{label} / wc -w", lambda _: scanning("quick"), lambda _: seconds(Path.cwd(), "wc", "-w", *texts), turns=5)
    compare(f"{label} / judging every sentence", lambda _: scanning("quick"), lambda _: scanning("whole"), turns=1)


if __name__ == "__main__":
    main()
