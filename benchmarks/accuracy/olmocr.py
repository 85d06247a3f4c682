"""litgit beside pdftotext on the `present`, `absent` and `order` cases of olmOCR-bench.

The benchmark, its cases and its matching rules are the work of the Allen Institute for AI (AI2):
https://github.com/allenai/olmocr. FOLDER holds its `.jsonl` files and `pdfs/`. Needs poppler's pdftotext.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz

from litgit.convert.document import ConversionError, ReadOptions
from litgit.convert.pdf import read_pdf
from litgit.text.markers import without_markers

Case = dict[str, Any]

KINDS = ("present", "absent", "order")
EMPHASIS = (r"\*\*(.*?)\*\*", r"__(.*?)__", r"</?[bi]>()", r"\*(.*?)\*", r"_(.*?)_")
PLAIN_FORMS = str.maketrans("‘’‚“”„＿–—‑‒−\u00b5", "'''\"\"\"_-----\u03bc")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--misses", action="store_true", help="list the cases that litgit fails")
    arguments = parser.parse_args()
    if not shutil.which("pdftotext"):
        sys.exit("Not installed: pdftotext. On Debian: sudo apt install poppler-utils")
    cases = read_cases(arguments.folder)
    if not cases:
        sys.exit(f"{arguments.folder} has no .jsonl file with cases of these kinds: {', '.join(KINDS)}")
    readers: dict[str, Callable[[Path], str]] = {
        "litgit": lambda path: litgit(path, ReadOptions()),
        "litgit, no OCR": lambda path: litgit(path, ReadOptions(ocr="never")),
        "pdftotext": pdftotext,
    }
    counts = Counter(case["type"] for group in cases.values() for case in group)
    print(f"{'':16}" + "".join(f"{kind:>12}" for kind in (*KINDS, "all")))
    totals = {}
    for name, read in readers.items():
        passed: Counter[str] = Counter()
        for path, group in cases.items():
            # By the matching rule, an output of one space would "contain" every phrase that has a space.
            text = normalise(read(path)).strip()
            for case in group:
                if holds(case, text):
                    passed[case["type"]] += 1
                elif arguments.misses and name == "litgit":
                    print(f"miss: {case['type']} {case['id']}", file=sys.stderr)
        totals[name] = passed.total()
        scores = [*(f"{passed[kind]}/{counts[kind]}" for kind in KINDS), f"{passed.total()}/{counts.total()}"]
        print(f"{name:16}" + "".join(f"{score:>12}" for score in scores))
    return 0 if min(totals["litgit"], totals["litgit, no OCR"]) > totals["pdftotext"] else 1


def read_cases(folder: Path) -> dict[Path, list[Case]]:
    """The cases of each PDF. Every PDF of the benchmark has one page."""
    cases = defaultdict(list)
    for listing in sorted(folder.glob("*.jsonl")):
        for case in map(json.loads, filter(str.strip, listing.read_text("utf-8").split("\n"))):
            if case["type"] in KINDS and case.get("checked") != "rejected":
                cases[folder / "pdfs" / case["pdf"]].append(case)
    return cases


def litgit(path: Path, options: ReadOptions) -> str:
    try:
        return without_markers(read_pdf(path, options).text)
    except ConversionError as error:
        print(f"{path.name}: {error}", file=sys.stderr)
        return ""


def pdftotext(path: Path) -> str:
    command = ["pdftotext", "-q", str(path.resolve()), "-"]
    return subprocess.run(command, capture_output=True, check=False).stdout.decode("utf-8", "replace")


def normalise(text: str) -> str:
    """The text as the benchmark compares it: without Markdown's emphasis, and with plain spaces, quotes and dashes."""
    text = re.sub(r"(?:\s|<br/?>)+", " ", text)
    for pattern in EMPHASIS:
        text = re.sub(pattern, r"\1", text)
    return unicodedata.normalize("NFC", text).translate(PLAIN_FORMS)


def holds(case: Case, text: str) -> bool:
    edits = case.get("max_diffs") or 0
    if case["type"] == "order":
        before, after = (near_starts(normalise(case[key]), text, edits) for key in ("before", "after"))
        return bool(before and after) and min(before) < max(after)
    wanted = normalise(case["text"])
    if not case.get("case_sensitive", True):
        wanted, text = wanted.lower(), text.lower()
    first, last = case.get("first_n"), case.get("last_n")
    if first or last:
        text = (text[:first] if first else "") + (text[-last:] if last else "")
    found = fuzz.partial_ratio(wanted, text) / 100 >= 1 - edits / max(len(wanted), 1)
    return bool(found == (case["type"] == "present"))


def near_starts(wanted: str, text: str, edits: int) -> list[int]:
    """Where stretches of the text start that are within so many edits of what is wanted."""
    # Both are read backwards, so that the usual search for the ends of matches finds their starts.
    distances = [0] * (len(text) + 1)
    for count, letter in enumerate(reversed(wanted), 1):
        row = [count]
        for at, other in enumerate(reversed(text)):
            row.append(min(distances[at] + (letter != other), distances[at + 1] + 1, row[at] + 1))
        distances = row
    return [len(text) - at for at, distance in enumerate(distances) if distance <= edits]


if __name__ == "__main__":
    sys.exit(main())
