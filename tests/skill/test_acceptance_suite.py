import hashlib
import json
from dataclasses import replace

import pytest
from evaluated_library import BOOK, PURPOSE, REFERENCE_TEXT, TIDES, Scripted, edit_json, evaluated, library_in
from harness import PROJECT

from litgit.errors import LitgitError
from litgit.libraries.layout import LEDGER, READING_LEDGER, RESULTS, SUITE
from litgit.libraries.manifest import BookEntry, content_hash_of, load_manifest, save_manifest
from litgit.libraries.markdown import to_write
from litgit.libraries.results import content_hash
from litgit.libraries.suite import freeze_suite, parse_suite, results_standing, suite_faults
from litgit.skill.evaluating.late_suite import write_new_suite
from litgit.skill.evaluating.suites import extend_suite, make_suite

REAL = PROJECT.parent / "shared" / "data" / "predecessors" / "books-to-skill-refs" / "ledgers-only"
SECOND = BookEntry(slug="ruiz-fog", reference="references/reference-ruiz-fog.md", title="Fog")


def sharpen(library, at=0):
    edit_json(library.file(SUITE), lambda suite: suite["tasks"][at].update(prompt="Cross the bar at noon?"))


@pytest.mark.parametrize("books", [[], [BOOK], [BOOK, SECOND]])
def test_a_suite_without_a_model_is_valid_and_says_that_it_is_general(books):
    content = make_suite(PURPOSE, books, None)
    tasks = parse_suite(content).tasks
    assert len({task.prompt for task in tasks}) == 8
    assert all(task.general and PURPOSE in task.prompt for task in tasks)
    assert all(book.title in task.prompt for book in books for task in tasks if task.kind == "disagreement")
    assert "sharpen" in json.loads(content)["definition_note"]


def test_a_model_writes_the_suite_and_general_tasks_replace_its_rubbish():
    model, told = Scripted(), []
    assert not any(task.general for task in parse_suite(make_suite(PURPOSE, [BOOK], model)).tasks)
    assert BOOK.title in model.asked[0][1]["content"]
    fallen_back = parse_suite(make_suite(PURPOSE, [BOOK], Scripted(lambda _: {"apply": 1}), told.append))
    assert all(task.general for task in fallen_back.tasks)
    assert "no usable tasks" in told[0]


@pytest.mark.parametrize("version", [1, 2])
def test_extending_leaves_earlier_tasks_and_unknown_keys(version):
    earlier = json.loads(make_suite(PURPOSE, [BOOK], None)) | {"version": version, "mine": 1}
    content = extend_suite(json.dumps(earlier).encode(), PURPOSE, SECOND, None)
    later = json.loads(content)
    assert later | {"tasks": later["tasks"][:8]} == earlier
    assert len(parse_suite(content).tasks) == (10 if version == 1 else 14)
    assert extend_suite(content, PURPOSE, SECOND, None) == content


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda tasks: tasks.pop(), "the final partition needs a task of kind unsupported"),
        (lambda tasks: tasks[0].update(group="final-apply"), "is in both partitions"),
        (lambda tasks: tasks[0].update(id="final-apply"), "2 tasks have the id"),
        (lambda tasks: tasks[0].pop("group"), "tasks[0].group is missing"),
        (lambda tasks: tasks[0].update(criteria={}), "tasks[0].criteria is {}"),
        (lambda tasks: tasks[0].update(kind=["apply"]), "Make it apply, inapplicable"),
        (lambda tasks: tasks[0].update(qualification_criteria=["x"]), "no criterion of that name"),
        (lambda tasks: [task.pop("references_required") for task in tasks], "needs a task with references_required"),
    ],
)
def test_faults_of_a_suite(change, fault):
    suite = json.loads(make_suite(PURPOSE, [BOOK], None))
    change(suite["tasks"])
    assert fault in suite_faults(suite)[0]


@pytest.mark.parametrize("beginning", ["read", "written"])
def test_edits_are_adopted_until_distilling_begins(tmp_path, beginning):
    library = library_in(tmp_path, written=False)
    sharpen(library)
    freeze_suite(library)
    assert load_manifest(library).suite_hash == content_hash_of(library.read_bytes(SUITE))
    if beginning == "read":
        library.write(READING_LEDGER, json.dumps({"reads": [{"source": BOOK.slug}]}))
    else:
        library.write(library.in_root(TIDES), REFERENCE_TEXT)
    edit_json(library.file(SUITE), lambda suite: suite.update(note="No task changes."))
    freeze_suite(library)
    sharpen(library, 1)
    with pytest.raises(LitgitError, match=r"development-inapplicable.*--refreeze"):
        freeze_suite(library)
    assert not load_manifest(library).suite_amended
    freeze_suite(library, amend=True)
    assert load_manifest(library).suite_amended


def test_the_tasks_of_an_added_book_stay_open_until_it_is_read(tmp_path):
    library = library_in(tmp_path)
    library.write(library.in_root(SECOND.reference), to_write("all of it"))
    save_manifest(library, replace(load_manifest(library), books=[BOOK, SECOND]))
    library.write(SUITE, extend_suite(library.read_bytes(SUITE), PURPOSE, SECOND, None))
    freeze_suite(library)
    sharpen(library, -1)
    freeze_suite(library)
    edit_json(library.file(SUITE), lambda suite: suite["tasks"][0].update(prompt="Easy?", added_for=SECOND.slug))
    with pytest.raises(LitgitError, match="development-apply"):
        freeze_suite(library)


def test_a_suite_for_a_finished_library_admits_it(tmp_path):
    library = library_in(tmp_path)
    with pytest.raises(LitgitError, match="exists"):
        write_new_suite(library, None, None)
    library.file(SUITE).unlink()
    write_new_suite(library, None, Scripted())
    report = evaluated(library, final=True)
    assert (report.passed, report.independent_final) == (True, False)
    assert "The suite was written after distilling began." in report.caveats


def test_the_content_hash_is_of_the_master_and_then_the_sorted_references():
    files = {"references/é.md": b"2", "references/a.md": b"1", "SKILL.md": b"0"}
    zero, one, two = (hashlib.sha256(digit).hexdigest() for digit in (b"0", b"1", b"2"))
    listed = f'[["SKILL.md","sha256:{zero}"],["references/a.md","sha256:{one}"],["references/é.md","sha256:{two}"]]'
    assert content_hash(files) == f"sha256:{hashlib.sha256(listed.encode()).hexdigest()}"


@pytest.mark.skipif(not REAL.is_dir(), reason="needs the real ledgers in ../shared/data")
def test_the_predecessors_ledgers():
    guide, architect = (
        {f"{LEDGER}/{file.name}": file.read_bytes() for file in (REAL / name).iterdir()}
        for name in ("Jewish-Spiritual-Guide", "Presentation-Architect")
    )
    assert parse_suite(guide[SUITE]).hash == json.loads(guide[RESULTS])["suite_hash"]
    for files, reason in ((guide, "No controlled"), (architect, "No configured")):
        standing = results_standing(files)
        assert standing.state == "unrun"
        assert standing.reason.startswith(reason)
