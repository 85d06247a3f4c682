"""Inputs that are whole folders: books, skill libraries, older tools' indexes, and a corpus."""

import json
import subprocess
from pathlib import Path

from fuzz.target import as_folder, bundled, target
from litgit.books.assembling import assemble_book
from litgit.checks.running import check_snapshot
from litgit.checks.skills.checking import check_library
from litgit.claims.verifying.job import verify_quotes
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE
from litgit.corpus.settings import Limits
from litgit.corpus.snapshot import WorkTree
from litgit.importing.moving_in.recognising import move_in_if_old
from litgit.importing.options import ImportOptions
from litgit.libraries.coverage import parse_coverage
from litgit.libraries.layout import open_library
from litgit.libraries.manifest import parse_manifest
from litgit.libraries.reading_ledger import reading_report
from litgit.libraries.results import standing_of
from litgit.libraries.suite import parse_suite

_LIBRARY = Path(__file__).parents[2] / "examples/library"


@target("books")
def books(data: bytes, scratch: Path) -> None:
    assemble_book(str(as_folder(data, scratch / "book")), limits=Limits(), offline=True).text.encode()


def _example_library() -> list[bytes]:
    files = sorted(file for file in _LIBRARY.rglob("*") if file.is_file())
    return [bundled({file.relative_to(_LIBRARY).as_posix(): file.read_bytes() for file in files})]


def _ledger_file(name: str) -> list[bytes]:
    return [(_LIBRARY / "fidelity-ledger" / name).read_bytes()]


@target("skill-files")
def skill_files(data: bytes, scratch: Path) -> None:
    check_library(as_folder(data, scratch / "library"))


@target("skill-ledgers", seeds=_example_library)
def skill_ledgers(data: bytes, scratch: Path) -> None:
    check_library(folder := as_folder(data, scratch / "library"))
    reading_report(open_library(folder))


@target("skill-manifest", "source-manifest.json", lambda: _ledger_file("source-manifest.json"))
def skill_manifest(data: bytes, _: Path) -> None:
    parse_manifest(data)


@target("skill-suite", "acceptance-suite.json", lambda: _ledger_file("acceptance-suite.json"))
def skill_suite(data: bytes, _: Path) -> None:
    parse_suite(data)


@target("skill-results", "acceptance-results.json", lambda: _ledger_file("acceptance-results.json"))
def skill_results(data: bytes, _: Path) -> None:
    standing_of(data, b"{}", {"SKILL.md": b"# Tides\n"})


@target("skill-coverage", "coverage-audit.md", lambda: _ledger_file("coverage-audit.md"))
def skill_coverage(data: bytes, _: Path) -> None:
    parse_coverage(data.decode(errors="replace"))


def _corpus(data: bytes, scratch: Path) -> Corpus:
    if not (repository := scratch / "repository").exists():
        subprocess.run(["git", "init", "--quiet", repository], check=True)
    root = as_folder(data, repository / "corpus")
    if not (root / SETTINGS_FILE).exists():
        (root / SETTINGS_FILE).write_text(json.dumps({"format_version": 1, "name": "Tides"}))
    return Corpus(root.resolve())


@target("older-indexes")
def older_indexes(data: bytes, scratch: Path) -> None:
    old = as_folder(data, scratch / "old")
    move_in_if_old(_corpus(b"", scratch), [old], ImportOptions(dry_run=True, commit=False, jobs=1))


@target("corpus")
def corpus(data: bytes, scratch: Path) -> None:
    check_snapshot(WorkTree(opened := _corpus(data, scratch)))
    verify_quotes(opened)
