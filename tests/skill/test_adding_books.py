"""Adding a book to a library in one of the known layouts."""

import json
import shutil
from dataclasses import replace
from itertools import count

import pytest
from drafting_desk import BOOKS
from harness import Place
from model_stub import ModelServer
from scaffolds import REAL, book, files_under, needs_real, pilotage, real_copy, tide_library, write_files
from scripted_author import author, step_of

from litgit.errors import LitgitError
from litgit.libraries.layout import MANIFEST, RESULTS, SUITE, Library, open_library
from litgit.libraries.manifest import load_manifest
from litgit.libraries.master import Master
from litgit.libraries.shelf import text_of
from litgit.libraries.suite import freeze_suite
from litgit.skill.scaffolding.adding import add_book
from litgit.skill.scaffolding.presence import AlreadyThereError

SKILL = ".agents/skills/tides/SKILL.md"
FIRST = ".agents/skills/tides/references/reference-holm-tides-north.md"
OLDER = "---\nname: tides\ndescription: Tides.\n---\n# Tides\n\nCafé talk.\n\n## Which book for which job\n\n"
OLDER += "| Job | Book |\n|---|---|\n| tides | [Ebb]({}reference-holm-ebb.md) |\n"
EBB = "# Ebb: A Study — Karin Holm\n**Sections**: 3 | **Depth**: reference\n\n## Mental Model\n\nWater falls.\n"


def test_a_book_changes_the_loading_note_and_the_ledger_and_nothing_else(tmp_path):
    library = tide_library(tmp_path)
    library.write(FIRST, "# Written\n")
    before = files_under(library.project)

    report = add_book(library, pilotage())

    after = files_under(library.project)
    assert {path for path in after if after[path] != before.get(path) and ".litgit" not in path} == {*report.files}
    assert (after[FIRST], after[RESULTS]) == (before[FIRST], before[RESULTS])
    core, note = after[SKILL].decode().split("## Loading depth")
    assert core.encode() == before[SKILL].split(b"## Loading depth")[0]
    assert all(words in note for words in ("(references/reference-berg-pilotage.md)", "*Pilotage* (2011)", "**: 2 |"))
    earlier, tasks = (json.loads(files[SUITE])["tasks"] for files in (before, after))
    assert tasks[: len(earlier)] == earlier
    assert len(tasks) - len(earlier) == report.new_tasks > 0
    freeze_suite(library)
    assert files_under(library.project) == after


def test_a_suite_edited_after_distilling_is_not_frozen_anew_by_adding(tmp_path):
    library = tide_library(tmp_path)
    library.write(FIRST, "# Written\n")
    suite = json.loads(library.read(SUITE))
    suite["tasks"][0]["prompt"] = "An easier question"
    library.write(SUITE, json.dumps(suite))
    before = files_under(tmp_path)

    with pytest.raises(LitgitError, match="changed after distilling"):
        add_book(library, pilotage())
    assert files_under(tmp_path) == before


def test_a_book_that_is_there_is_refused_but_its_text_comes_back_to_a_clone(tmp_path):
    library = tide_library(tmp_path)
    before = files_under(tmp_path)
    with pytest.raises(AlreadyThereError, match="there already"):
        add_book(library, book())
    shutil.rmtree(library.project / ".litgit")

    report = add_book(library, book())

    assert (report.status, text_of(library, report.book)) == ("restored", book().text)
    assert files_under(tmp_path) == before


def test_another_edition_needs_a_slug_and_a_namesake_does_not(tmp_path):
    library, edition = tide_library(tmp_path), book(chapters=("One", "Two", "Three"))
    with pytest.raises(AlreadyThereError, match="--slug"):
        add_book(library, edition)

    assert add_book(library, edition, slugs=["holm-second"]).book.slug == "holm-second"
    assert add_book(library, book(authors=["Berg, Ola"], chapters="abc")).book.slug == "berg-tides-north"


def test_a_deleted_reference_is_laid_out_again(tmp_path):
    library = tide_library(tmp_path)
    before = files_under(library.root)
    library.file(FIRST).unlink()

    add_book(library, book())

    assert (files_under(library.root), len(load_manifest(library).books)) == (before, 1)


@pytest.mark.parametrize("into", [False, True])
def test_interrupted_at_any_write_a_second_run_finishes(tmp_path, monkeypatch, into):
    start, write = files_under(tide_library(tmp_path).project), Library.write

    def add(name):
        library = open_library(tmp_path / name)
        return add_book(library, pilotage(), into=library.project if into else None)

    write_files(tmp_path / "whole", start)
    add("whole")
    for stop in count():
        writes = count()

        def interrupted(*arguments, stop=stop, writes=writes):
            if next(writes) == stop:
                raise KeyboardInterrupt
            write(*arguments)

        folder = write_files(tmp_path / str(stop), start)
        try:
            with monkeypatch.context() as patch:
                patch.setattr(Library, "write", interrupted)
                add(str(stop))
            break
        except KeyboardInterrupt:
            if stop == 3:
                with pytest.raises(LitgitError, match="interrupted"):
                    add_book(open_library(folder), book("Other"))
            add(str(stop))
        assert files_under(folder) == files_under(tmp_path / "whole")
    assert stop >= 7


@pytest.mark.parametrize("layout", ["oldest", "root", "published"])
def test_older_layouts_are_followed_with_their_depth(tmp_path, layout):
    folder = "" if layout == "oldest" else "references/"
    project = write_files(tmp_path, {"SKILL.md": OLDER.format(folder), f"{folder}reference-holm-ebb.md": EBB})
    if layout == "published":
        (project / ".agents/skills").mkdir(parents=True)
        (project / ".agents/skills/tides").symlink_to("../..")
    library = open_library(project)
    with pytest.raises(AlreadyThereError):
        add_book(library, book("Ebb"))

    entry = add_book(library, pilotage()).book

    assert (entry.reference, entry.depth) == (f"{folder}reference-berg-pilotage.md", "reference")
    assert f"]({entry.reference})" in library.read("SKILL.md")
    assert "Decision Rules" not in library.read(entry.reference)
    assert load_manifest(library).purpose == "Tides."


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n"), ("utf-8", "\r")]
)
def test_a_master_keeps_its_bytes_however_it_was_saved(tmp_path, encoding, end):
    text = OLDER.format("").replace("Café", "Cafe\u0301" if encoding == "utf-8" else "Café")
    saved = text.replace("\n", end).encode(encoding)
    library = open_library(write_files(tmp_path, {"SKILL.md": saved, "reference-holm-ebb.md": EBB}))

    add_book(library, replace(pilotage(), title="Лоция"))

    assert library.read_bytes("SKILL.md").startswith(saved)
    assert library.read_bytes("SKILL.md").decode(encoding).endswith(f"{end}**Books**: 2{end}")


@pytest.mark.parametrize("earlier", [{"purpose": "Sail", "depth": "deep", "books": ["Ebb"]}, [{"file": "ebb.pdf"}]])
def test_a_free_form_manifest_loses_nothing(tmp_path, earlier):
    files = {"SKILL.md": OLDER.format(""), "reference-holm-ebb.md": EBB, MANIFEST: json.dumps(earlier)}
    library = open_library(write_files(tmp_path, files))

    add_book(library, pilotage())

    kept = json.loads(library.read(MANIFEST)).values()
    assert all(value in kept for value in (earlier.values() if isinstance(earlier, dict) else [earlier]))
    assert [entry.slug for entry in load_manifest(library).books] == ["berg-pilotage"]


def test_recorded_results_are_kept_and_become_stale(tmp_path):
    library = tide_library(tmp_path)
    row = {"id": "a", "fresh_context": True, "answer": "", "criteria": {}, "rationale": "", "references_loaded": []}
    run = {"model": "m", "settings": "", "baseline_prompt": "", "phase": "development"}
    runs = {condition: [row] for condition in ("baseline", "core", "core_references")}
    results = json.dumps(json.loads(library.read(RESULTS)) | run | {"status": "run", "runs": runs})
    library.write(RESULTS, results)

    assert add_book(library, pilotage()).results == "stale"
    assert library.read(RESULTS) == results


@needs_real
@pytest.mark.parametrize(("name", "books"), [("transcript-proofreader", 4), ("technological-mediation-analyst", 7)])
def test_a_real_library_keeps_its_core_references_and_tasks(tmp_path, name, books):
    suite = (REAL / "ledgers-only/Jewish-Spiritual-Guide/acceptance-suite.json").read_bytes()
    library = open_library(write_files(real_copy(name, tmp_path), {SUITE: suite}))
    before, master = files_under(library.project), library.in_root("SKILL.md")

    report = add_book(library, pilotage())

    after = files_under(library.project)
    assert {path for path in before if before[path] != after[path]} == {master, SUITE}
    assert after[master].startswith(before[master].split(b"| Trigger")[0])
    assert f"**Books**: {books} |" in Master(library.read(master)).lines[-1]
    assert json.loads(after[SUITE])["tasks"][: -report.new_tasks] == json.loads(suite)["tasks"]


def test_with_a_model_the_command_drafts_that_reference_alone(tmp_path):
    library = tide_library(tmp_path)
    first = library.read_bytes(FIRST)
    paper = Place(tmp_path).paper("lights.md", "Lights", "Berg, Ola", body=BOOKS[1].text)

    with ModelServer(lambda messages: author(messages) if step_of(messages) else "No idea.") as server:
        words = ("skill", "add", paper, "--yes", *server.flags)
        answer = Place(library.project).ask(*words, env=server.environment, status=None)

    (added,) = answer["added"]
    assert (added["status"], added["book"]["reference"]) == ("added", "references/reference-berg-lights.md")
    assert [one["slug"] for one in answer["draft"]["references"] if one["status"] == "drafted"] == ["berg-lights"]
    assert library.read_bytes(FIRST) == first
