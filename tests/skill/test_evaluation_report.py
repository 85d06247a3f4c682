import json
import shutil

import pytest
from evaluated_library import TIDES, Scripted, answered, edit_json, evaluated, graded, library_in
from harness import Place, on_a_terminal
from model_stub import Fault, ModelServer
from scripted_examinee import GROUNDED, SOUND, VAGUE, condition_of, examinee

from litgit.cli.output.evaluation import print_evaluation
from litgit.errors import LitgitError
from litgit.libraries.layout import RESULTS, SUITE
from litgit.libraries.results import RUNS
from litgit.skill.evaluating.report import evaluation_report
from litgit.skill.evaluating.reviewing import review_grades, write_sheet
from litgit.skill.evaluating.verifying import verify_runs


@pytest.fixture
def library(tmp_path):
    return library_in(tmp_path)


def saying(**texts):
    def script(messages):
        said = examinee(messages)
        return said | {"text": texts[condition_of(messages)]} if "text" in said else said

    return Scripted(script)


def test_a_gain_comes_with_what_it_rests_on(library):
    answered(library, targeted=True)
    report = graded(library, Scripted())
    assert report.totals == {"baseline": 0, "core": 4, "core_references": 8, "core_targeted": 8}
    assert (report.passed, report.core_gain, report.reference_gain, report.self_graded) == (True,) * 4
    assert report.per_task[0]["differences"] == {"core": 1, "references": 1, "library": 2, "targeted": 0}
    assert report.comparisons["core"].chance == 1 / 16
    assert report.retrieval_experiment["lost_qualifications"] == 0
    for words in ("are a model's", "the model that answered", "rests on 4 of 4 tasks", "general ones"):
        assert words in " ".join(report.caveats)


def test_a_tie_is_no_gain_and_a_lost_criterion_is_a_regression(library, capsys):
    report = evaluated(library, saying(baseline=GROUNDED, core=GROUNDED, core_references=SOUND))
    assert (report.status, report.core_gain, report.reference_gain, len(report.regressions)) == ("failed", 0, 0, 8)
    print_evaluation(report)
    shown = capsys.readouterr().out
    assert "core against baseline: a tie, so no gain" in shown
    assert "development-apply meets condition, a qualification, under core but not core_references" in shown
    assert "1/2 (-1)" in shown


def test_the_grader_is_blind_and_the_order_shuffled(library):
    run, judge = answered(library), Scripted(name="judge")
    graded(library, judge)
    shown = json.dumps(judge.asked)
    assert not any(word in shown for word in ("baseline", "core_", TIDES, "examinee", run.name))
    assert len({asked[0]["content"] for asked in judge.asked}) == 1
    other = Scripted(name="judge")
    answered(library, again=True)
    graded(library, other)
    assert other.asked != judge.asked  # equal once in 479 million
    assert sorted(map(json.dumps, other.asked)) == sorted(map(json.dumps, judge.asked))


def test_stale_results_name_the_files_and_are_kept(library):
    assert (evaluation_report(library).status, evaluation_report(library).passed) == ("unrun", False)
    evaluated(library)
    first = library.read_bytes(RESULTS)
    library.write(library.in_root(TIDES), "# Tides\nRewritten.\n")
    library.write(SUITE, library.read_bytes(SUITE) + b"\n")
    report = evaluation_report(library)
    assert (report.status, report.passed, report.core_gain, report.changed) == ("stale", False, False, [SUITE, TIDES])
    report = evaluated(library)
    assert report.passed
    assert [library.read_bytes(path) for path in report.earlier_results] == [first]


def test_a_dispute_blocks_the_results_until_a_person_settles_it(library, tmp_path):
    answered(library)
    doubter = Scripted(lambda asked: examinee(asked) | {"disputed": VAGUE in asked[1]["content"]}, name="judge")
    report = graded(library, doubter)
    assert (report.status, report.reasons) == ("unrun", ["4 grades are disputed, so there are no results."])
    sheet = tmp_path / "sheet.json"
    write_sheet(library, sheet)
    assert "baseline" not in sheet.read_text()
    for step, complaint in ((write_sheet, "exists"), (review_grades, "no new grade")):
        with pytest.raises(LitgitError, match=complaint):
            step(library, sheet)
    edit_json(
        sheet, lambda it: [it.update(reviewer="Ana"), *(one.update(disputed=False) for one in it["grades"].values())]
    )
    review_grades(library, sheet)
    assert evaluation_report(library).graders == {"Ana": 4, "judge": 8}
    assert graded(library, Scripted(name="second")).graders == {"Ana": 4, "second": 8}
    with pytest.raises(LitgitError, match="newer answers or grades"):
        review_grades(library, sheet)
    assert verify_runs(library).faults == []


def test_a_person_grades_in_two_sittings_and_corrects_by_key(library, tmp_path):
    answered(library)
    sheet = tmp_path / "sheet.json"
    write_sheet(library, sheet)
    marks = {"criteria": {"method": True, "condition": "Yes"}, "score": 2.0, "rationale": "Fine."}
    edit_json(sheet, lambda it: next(iter(it["grades"].values())).update(marks))
    review_grades(library, sheet)
    assert "11 grades are missing" in evaluation_report(library).reasons[0]
    edit_json(sheet, lambda it: [one.update(marks) for one in it["grades"].values()])
    review_grades(library, sheet)
    assert evaluation_report(library).passed
    sheet.write_text('{\n"development-apply/core_references": {"criteria": {"method": "maybe"}}}')
    with pytest.raises(LitgitError, match=r"line 2: .*true or false"):
        review_grades(library, sheet)
    sheet.write_text(sheet.read_text().replace('"maybe"', "false"))
    review_grades(library, sheet)
    assert evaluation_report(library).reasons == ["development-apply does not meet method with references."]


@pytest.mark.parametrize(
    ("final", "change", "status"),
    [
        (False, lambda runs: None, "passed"),
        (True, lambda runs: None, "failed"),
        (False, lambda runs: runs["core"].pop(), "invalid"),
        (False, lambda runs: runs.pop("core"), "invalid"),
        (False, lambda runs: runs["core"][0].update(fresh_context=False), "invalid"),
        (False, lambda runs: runs["core_references"][0].update(criteria={}), "invalid"),
        (False, lambda runs: runs["core_references"][0].update(references_loaded=[]), "failed"),
    ],
)
def test_results_that_another_tool_wrote(library, final, change, status):
    evaluated(library, final=final)
    shutil.rmtree(library.file(RUNS))
    edit_json(library.file(RESULTS), lambda it: [it.pop("sealed_runs"), it.pop("files"), change(it["runs"])])
    assert evaluation_report(library).status == status


def test_the_commands(library, monkeypatch):
    place, faults = Place(library.project), [Fault.throttled(), Fault.rubbish()]
    with ModelServer(lambda messages: faults.pop() if faults else examinee(messages)) as server:
        monkeypatch.setenv("LITGIT_OFFLINE", "0")
        words = ("skill", "evaluate", *server.flags)
        status, _, shown = on_a_terminal(place, [*words, "--price-in", "3", "--price-out", "15"], "n\n")
        assert (status, server.requests) == (1, [])
        assert "at your prices" in shown
        assert "Add --yes" in place.litgit(*words, status=2).stderr
        assert place.ask(*words, "--yes")["status"] == "unrun"
        report = place.ask(*words, "--grade", "--yes")
    assert (report["passed"], report["totals"]["core_references"]) == (True, 8)
    library.write(library.in_root("references/topic-index.md"), "# Topics\n")
    assert "references/topic-index.md changed" in place.litgit("skill", "evaluate", status=1).stdout
