"""Imports each bibliography in a folder, exports it, and has BibTeX, Biber and pandoc read the exports."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import ENVIRONMENT, LITGIT, new_corpus
from litgit.bibliography.recognising import recognise_bibliography

# A reader takes the export, and gives the number of entries that it found and its first complaint.
Reader = Callable[[Path], tuple[int, str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a folder of bibliographies, or one")
    paths = parser.parse_args().paths
    if missing := [name for name in ("bibtex", "biber", "pandoc") if not shutil.which(name)]:
        sys.exit(f"Not installed: {', '.join(missing)}. On Debian: sudo apt install texlive-base biber pandoc")
    files = [file for path in paths for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
    failures = 0
    for file in files:
        if not file.is_file() or not recognise_bibliography(file, file.name):
            print(f"{'skipped':>7}  {file.name}: not a bibliography")
            continue
        with tempfile.TemporaryDirectory() as scratch:
            count, faults = check(file.resolve(), new_corpus(Path(scratch) / "corpus"))
        print(f"{count:7,}  {file.name}: {'; '.join(faults) or 'all read'}", flush=True)
        failures += bool(faults)
    sys.exit(1 if failures else 0)


def check(file: Path, corpus: Path) -> tuple[int, list[str]]:
    run(corpus, *LITGIT, "import", file)
    count = len(json.loads(run(corpus, *LITGIT, "list", "--json").stdout)["sources"])
    faults = [] if count else ["nothing was imported"]
    readers: dict[str, list[Reader]] = {
        "refs.bibtex": [bibtex, biber, pandoc],
        "refs.biblatex": [biber, pandoc],
        "refs.json": [pandoc],
    }
    for name in readers if count else ():
        run(corpus, *LITGIT, "export", "-o", name).check_returncode()
        for reader in readers[name]:
            found, complaint = reader(corpus / name)
            if found != count or complaint:
                faults.append(f"{reader.__name__} found {found:,} in {name} ({complaint[:200] or 'no complaint'})")
    return count, faults


def bibtex(export: Path) -> tuple[int, str]:
    folder = as_bib(export).parent
    (folder / "all.aux").write_text("\\citation{*}\n\\bibstyle{plain}\n\\bibdata{refs}\n")
    done = run(folder, "bibtex", "-terse", "all")
    errors = [line for line in done.stdout.splitlines() if not line.startswith("Warning--")]
    return (folder / "all.bbl").read_bytes().count(b"\\bibitem{"), " ".join(errors) if done.returncode > 1 else ""


def biber(export: Path) -> tuple[int, str]:
    read = export.with_name("read.bib")
    read.write_bytes(b"")
    done = run(export.parent, "biber", "--tool", "--output-file", read.name, as_bib(export).name)
    complaint = re.search("ERROR.*|.*BibTeX subsystem.*", done.stdout + done.stderr)
    return len(re.findall(rb"^@\w+\{", read.read_bytes(), re.MULTILINE)), complaint[0] if complaint else ""


def pandoc(export: Path) -> tuple[int, str]:
    export.with_name("all.md").write_text("---\nnocite: '@*'\n---\n")
    file = as_bib(export) if export.suffix == ".biblatex" else export
    done = run(export.parent, "pandoc", "--citeproc", "--bibliography", file.name, "all.md")
    return done.stdout.count('class="csl-entry"'), " ".join(done.stderr.split()) if done.returncode else ""


def as_bib(export: Path) -> Path:
    return Path(shutil.copy(export, export.with_suffix(".bib")))


def run(folder: Path, *command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, encoding="utf-8", errors="replace")


if __name__ == "__main__":
    main()
