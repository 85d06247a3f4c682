"""Results in another checkout, or after an edit: `skill evaluate` and `skill check` must say the same of them."""

import hashlib
import json
import shutil

import pytest
from evaluated_library import TIDES, Scripted, answered, edit_json, evaluated, graded, library_in
from scripted_examinee import VAGUE

from litgit.checks.skills.checking import check_library
from litgit.libraries.layout import MANIFEST, RESULTS, SUITE
from litgit.libraries.results import RUNS, earlier_results, runtime_files, standing_of
from litgit.skill.evaluating.grading import estimate_grades, plan_grades
from litgit.skill.evaluating.predicting import plan_answers
from litgit.skill.evaluating.report import evaluation_report
from litgit.skill.evaluating.verifying import verify_runs


@pytest.fixture
def library(tmp_path):
    return library_in(tmp_path)


def of_the_ledger(library):
    problems = check_library(library.project).problems
    return [problem.code for problem in problems if problem.path.startswith("fidelity-ledger/")]


def convert(library, line_end):
    """As git does, which the runs' own `.gitattributes` keeps away from them."""
    for path in (SUITE, MANIFEST, RESULTS, *map(library.in_root, ("SKILL.md", TIDES))):
        if content := library.read_bytes(path):
            library.file(path).write_bytes(content.replace(b"\r\n", b"\n").replace(b"\n", line_end))


@pytest.mark.parametrize(("first", "then"), [(b"\n", b"\r\n"), (b"\r\n", b"\n")])
def test_line_ends_change_nothing(library, first, then):
    convert(library, first)
    before = evaluated(library)
    convert(library, then)
    assert (evaluation_report(library), of_the_ledger(library)) == (before, [])
    assert before.passed
    assert plan_answers(library, Scripted()).run.seal
    graded(library)
    assert earlier_results(library) == []


def test_hashes_that_another_tool_took_of_windows_line_ends_hold():
    def hashed(content):
        return f"sha256:{hashlib.sha256(content).hexdigest()}"

    pairs = json.dumps([["SKILL.md", hashed(b"I\r\n")]], separators=(",", ":")).encode()
    runs = {"baseline": [], "core": [], "core_references": []}
    results = json.dumps({"suite_hash": hashed(b"{}\r\n"), "content_hash": hashed(pairs), "model": "m", "runs": runs})
    assert standing_of(results.encode(), b"{}\n", {"SKILL.md": b"I\n"}).state == "current"


def test_what_editors_leave_behind_is_not_measured(library):
    for name in (".DS_Store", "Thumbs.db", ".tides.md.swp", "tides.md~", ".ipynb_checkpoints/tides.md"):
        library.write(library.in_root(f"references/{name}"), "Litter.")
    assert sorted(runtime_files(library)) == ["SKILL.md", TIDES]


def test_the_check_tells_of_results_that_fail_or_were_edited(library):
    assert evaluated(library, Scripted(lambda _: {"action": "answer", "text": VAGUE})).status == "failed"
    assert any("do not pass: the library met 0 of" in said for said in check_library(library.project).unchecked)
    honest = library.read_bytes(RESULTS)

    edit_json(library.file(RESULTS), lambda it: it["runs"]["core_references"][0]["criteria"].update(method=True))
    assert of_the_ledger(library) == ["skill-acceptance"]
    edit_json(library.file(RESULTS), lambda it: it.pop("sealed_runs"))
    assert evaluation_report(library).status == "invalid"
    assert "names no sealed runs" in verify_runs(library).faults[0]

    library.write(RESULTS, honest)
    shutil.rmtree(library.file(RUNS))
    assert of_the_ledger(library) == ["skill-acceptance"]


def test_answers_for_older_files_are_not_graded_unawares(library):
    answered(library)
    library.write(library.in_root("SKILL.md"), "I read the chart first.\n")
    assert "will be stale" in estimate_grades(plan_grades(library, Scripted(name="judge"))).warnings[0]
    assert evaluation_report(library).next.startswith("Run the suite")


def test_a_later_pass_does_not_hide_that_the_final_tasks_were_opened(library):
    answered(library, final=True)
    report = evaluated(library)
    assert (report.passed, report.next) == (True, None)
    assert any("opened 4 final tasks" in caveat for caveat in report.caveats)
