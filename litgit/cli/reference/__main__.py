"""`python -m litgit.cli.reference FOLDER` writes the generated pages there."""

import argparse
from pathlib import Path

from litgit.cli.reference import reference_pages

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m litgit.cli.reference")
    parser.add_argument("folder", type=Path, help="docs/reference, in a checkout")
    folder = parser.parse_args().folder
    for name, text in reference_pages().items():
        (folder / name).write_text(text, "utf-8", newline="\n")
