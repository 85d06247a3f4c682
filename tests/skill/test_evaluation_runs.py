import json

import pytest
from evaluated_library import BOOK, PURPOSE, TIDES, Scripted, answered, edit_json, evaluated, graded, library_in
from scripted_examinee import GROUNDED, condition_of, examinee

from litgit.errors import LitgitError
from litgit.libraries.layout import RESULTS, SUITE
from litgit.libraries.suite import freeze_suite, load_suite
from litgit.models.model import ModelError
from litgit.skill.evaluating.finals import claim_path
from litgit.skill.evaluating.predicting import estimate_answers, plan_answers
from litgit.skill.evaluating.report import evaluation_report
from litgit.skill.evaluating.runs import evaluation_lock, runs_of
from litgit.skill.evaluating.suites import extend_suite
from litgit.skill.evaluating.verifying import verify_runs


@pytest.fixture
def library(tmp_path):
    return library_in(tmp_path)


def failing_after(calls, cause="timeout"):
    def script(messages):
        if len(model.asked) > calls:
            raise ModelError(cause, "no reply")
        return examinee(messages)

    model = Scripted(script)
    return model


def reading(*paths):
    def script(messages):
        step = len(messages) // 2 - 1
        return {"action": "read", "path": paths[step]} if step < len(paths) else {"action": "answer", "text": "So."}

    return Scripted(script)


def test_each_condition_sees_only_its_own_and_never_the_criteria(library):
    model = Scripted()
    rows = answered(library, model, targeted=True).get("predictions.json")
    seen = {one: json.dumps([asked for asked in model.asked if condition_of(asked) == one]) for one in rows}
    assert ["read the water" in text for text in seen.values()] == [False, True, True, True]
    assert ["lags the moon" in text for text in seen.values()] == [False, False, True, True]
    suite = load_suite(library)
    hidden = [text for task in suite.tasks for text in task.criteria.values()] + [t.prompt for t in suite.of("final")]
    assert not any(text in message["content"] for text in hidden for asked in model.asked for message in asked)
    assert sum(len(asked) == 2 for asked in model.asked) == 16


def test_a_section_comes_with_the_mental_model_and_the_decision_rules(library):
    model = reading(f"{TIDES}#L8", f"{TIDES}#L7")
    row = answered(library, model, targeted=True).get("predictions.json")["core_targeted"][0]
    assert row["retrievals"][0]["lines"] == [[3, 5], [7, 8], [12, 13]]
    assert "no section starts" in row["refused_reads"][0]["reason"]
    assert "heaps the sea" not in model.asked[-1][-1]["content"]


def test_paths_outside_the_skill_are_refused_and_recorded(library, tmp_path):
    secret = tmp_path / "secret.md"
    secret.write_text("the harbour code")
    (library.root / "references" / "link.md").symlink_to(secret)
    (library.root / "references" / "up").symlink_to(tmp_path)
    paths = [str(secret), "../../../../secret.md", "references/link.md", "references/up/secret.md", SUITE]
    paths += [f"references/../../../../{SUITE}", "a\0b"]
    model = reading(*paths, TIDES)
    run = answered(library, model)
    rows = run.get("predictions.json")
    assert [one["path"] for one in rows["core_references"][0]["refused_reads"]] == paths
    assert [rows[one][0]["references_loaded"] for one in rows] == [[], [], [TIDES]]
    written = json.dumps([model.asked, run.get("runtime-snapshot.json")])
    assert "harbour code" not in written
    assert "qualification_criteria" not in written


def test_a_model_that_never_answers_stops_at_twelve_steps_and_fails(library):
    model = reading(*[TIDES] * 99)
    report = evaluated(library, model)
    assert (len(model.asked), report.status, set(report.totals.values())) == (12 * 12, "failed", {0})
    assert any("12 conversations ended with no answer" in caveat for caveat in report.caveats)


def test_a_reference_too_long_for_the_context_is_foreseen_and_refused(library):
    library.write(library.in_root(TIDES), "# Tides\n" + "ebb " * 3000)
    model = Scripted(context_tokens=2000)
    assert TIDES in estimate_answers(plan_answers(library, model)).warnings[0]
    assert "development-apply requires references, and none was read." in evaluated(library, model).reasons


def test_templates_and_a_second_command_are_refused(tmp_path, library):
    with pytest.raises(LitgitError, match="template text"):
        answered(library_in(tmp_path / "new", written=False))
    with evaluation_lock(library), pytest.raises(LitgitError, match="at work"):
        answered(library)


def test_answers_and_grades_resume_and_nothing_is_asked_twice(library):
    with pytest.raises(ModelError, match="4 of 12 answers are kept"):
        answered(library, failing_after(5))
    assert "stopped after 4 answers" in evaluation_report(library).next
    with pytest.raises(LitgitError, match="unfinished"):
        graded(library)
    model = Scripted()
    assert answered(library, model) == answered(library, model)
    assert len(model.asked) == 16 - 5
    with pytest.raises(ModelError, match="7 of 12 grades are kept"):
        graded(library, failing_after(7, "throttled"))
    assert evaluation_report(library).status == "unrun"
    model = Scripted()
    assert graded(library, model).passed
    assert (len(model.asked), len(runs_of(library)), verify_runs(library).faults) == (5, 2, [])


def test_rubbish_on_one_task_spares_the_rest_and_can_be_given_up(library):
    echo = {"action": "answer", "text": "..."}
    model = Scripted(lambda messages: echo if condition_of(messages) == "core" else examinee(messages))
    with pytest.raises(ModelError, match=r"8 of 12 answers are kept.*--give-up"):
        answered(library, model)
    report = evaluated(library, model, give_up=True)
    assert report.totals == {"baseline": 0, "core": 0, "core_references": 8}


def test_final_tasks_open_once_but_resume(library):
    with pytest.raises(ModelError):
        answered(library, failing_after(0, "outage"), final=True)
    assert runs_of(library) == []
    with pytest.raises(ModelError):
        answered(library, failing_after(3), final=True)
    with pytest.raises(LitgitError, match="open once"):
        answered(library, Scripted(name="other"), final=True)
    report = evaluated(library, final=True)
    assert (report.passed, report.phase, report.independent_final) == (True, "final", True)
    with pytest.raises(LitgitError, match="open once"):
        answered(library, final=True, again=True)
    library.file(claim_path("final-apply")).unlink()
    assert "'final-apply' is missing" in verify_runs(library).faults[0]
    edit_json(library.file(SUITE), lambda suite: [task.update(group=task["id"] + "-2") for task in suite["tasks"]])
    freeze_suite(library, amend=True)
    with pytest.raises(LitgitError, match="open once"):
        answered(library, final=True)


def test_final_tasks_added_later_run_without_the_spent_ones(library):
    evaluated(library, final=True)
    library.write(SUITE, extend_suite(library.read_bytes(SUITE), PURPOSE, BOOK, Scripted()))
    freeze_suite(library, amend=True)
    report = evaluated(library, final=True)
    assert [task["id"].endswith(BOOK.slug) for task in report.per_task] == [True] * 4
    assert any("left out: final-apply" in caveat for caveat in report.caveats)


def reseal(library, run):
    (run.folder / "predictions.json").write_text(json.dumps(run.get("predictions.json")).replace(GROUNDED, "Better."))
    (run.folder / "manifest.json").unlink()
    run.close()


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda _, run: (run.folder / "predictions.json").write_text("{"), "predictions.json changed"),
        (lambda _, run: (run.folder / "config.json").write_text("[]"), "config.json changed"),
        (lambda _, run: (run.folder / "events" / "1-request.json").unlink(), "1-request.json is missing"),
        (lambda _, run: (run.folder / "more.json").touch(), "more.json was added"),
        (lambda _, run: (run.folder / "manifest.json").unlink(), "manifest.json is missing"),
        (lambda _, run: run.discard(), "rests on it"),
        (reseal, "no longer has the seal"),
        (lambda library, _: edit_json(library.file(RESULTS), lambda it: it.update(phase="final")), "runs in phase"),
    ],
)
def test_tampering_is_found_and_is_no_pass(library, tamper, fault):
    run = answered(library)
    graded(library)
    tamper(library, run)
    assert fault in verify_runs(library).faults[0]
    assert evaluation_report(library).status == "invalid"
