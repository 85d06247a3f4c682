"""Committing and importing, against git alone, pdftotext and papis."""

import json
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

from benchmarks.speed.works import write_papis_entry
from benchmarks.speed.workspace import Workspace, announce, committed_sources, emptied
from benchmarks.timing import LITGIT, Result, Run, in_turns, new_corpus, require, run

_TURNS_OF_A_BATCH = 3
_LOOP = 'for pdf; do pdftotext -q "$pdf" extracted.txt && test -s extracted.txt || exit 1; done'


def commit_one_record(space: Workspace) -> Result:
    with space.changing(space.corpus) as corpus:
        record = min(corpus.glob("sources/*/source.json"))

        def commit(*options: str) -> Run:
            record.write_bytes(record.read_bytes().replace(b'"title": "', b'"title": "On ', 1))
            run(corpus, "git", "add", record)
            return run(corpus, "git", *options, "commit", "--quiet", "-m", "Retitle")

        commit()
        result = in_turns(space.turns, lambda _: commit(), lambda _: commit("-c", "core.hooksPath=no-hooks"))
        record.write_text("{", "utf-8")
        broken = run(corpus, "git", "commit", "--quiet", "--all", "-m", "Break", statuses=(0, 1))
        require(broken.status, "The hook let a broken record through.")
    return result


def import_pdfs(space: Workspace) -> Result:
    pdfs = _readable_pdfs(space.real_pdfs, space.home) if space.real_pdfs else space.invented_pdfs

    def ours(_: int) -> Run:
        space.litgit("list")
        with space.changing(space.corpus):
            return _adding(space, len(pdfs), lambda: space.litgit("import", "--ocr", "never", *pdfs))

    turns = min(space.turns, _TURNS_OF_A_BATCH)
    return in_turns(turns, ours, lambda _: run(space.folder, "sh", "-c", _LOOP, "sh", *pdfs))


def import_one_more(space: Workspace) -> Result:
    """papis is handed the record, and only copies the PDF. litgit has to identify and convert it."""
    pdfs = space.invented_pdfs

    def ours(turn: int) -> Run:
        return _adding(space, 1, lambda: space.litgit("import", pdfs[turn]))

    def theirs(turn: int) -> Run:
        work = space.new_works[turn]
        # With no importer named, papis asks arXiv about the file's name.
        entry = write_papis_entry(space.folder / "entry.yaml", work)
        added = space.papis("add", "--git", "--batch", "--from", "yaml", entry, pdfs[turn])
        run(space.papis_library, "git", "show").saying(work.doi)
        return added

    with space.changing(space.corpus), space.changing(space.papis_library):
        ours(-1)
        result = in_turns(space.turns, ours, theirs)
    del space.papis_library  # its cache still lists what was added
    return result


def import_bibliography(space: Workspace) -> Result:
    def git_alone(_: int) -> Run:
        bare = emptied(space.folder / "git-alone")
        shutil.copytree(space.stubs / "sources", bare / "sources")
        run(bare, "git", "init")
        return run(bare, "sh", "-c", "git add sources && git commit --quiet -m Add")

    return in_turns(1, lambda _: space.import_afresh("stubs", space.bibliography), git_alone)


def first_import(space: Workspace) -> Result:
    return Result([space.import_afresh("corpus", space.texts)])


def _adding(space: Workspace, count: int, importing: Callable[[], Run]) -> Run:
    before = committed_sources(space.corpus)
    imported = importing()
    added = committed_sources(space.corpus) - before
    require(added == count, f"`{imported.command}` committed {added} sources of {count}.")
    return imported


@cache
def _readable_pdfs(folder: Path, home: Path) -> list[Path]:
    """Those from which both tools get a text, with no OCR and no password."""
    given = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".pdf" and path.is_file())
    extracted = [pdf for pdf in given if run(home, "pdftotext", "-q", pdf, "-", statuses=(0, 1, 3)).output.strip()]
    require(extracted, f"pdftotext can read no PDF in {folder}.")
    trial = new_corpus(emptied(home / "trial-of-pdfs"))
    imported = run(trial, *LITGIT, "import", "--json", "--ocr", "never", *extracted, statuses=(0, 1))
    items = json.loads(imported.output)["items"]
    pdfs = [trial / item["input"] for item in items if item["status"] == "added" and item["has_text"]]
    require(pdfs, f"litgit can read no PDF in {folder} without OCR.")
    skipped = sorted({pdf.name for pdf in given} - {pdf.name for pdf in pdfs})
    announce(f"taking {len(pdfs)} of {len(given)} PDFs; skipping: {', '.join(skipped) or 'none'}")
    return pdfs
