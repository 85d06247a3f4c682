"""`skill draft` with a model that can never answer some step."""

import pytest
from drafting_desk import BOOKS, TIDES, Scripted, files_of, library_of, master_of, reference_of, wrapping
from scripted_author import step_of

from litgit.libraries.coverage import parse_coverage
from litgit.libraries.layout import COVERAGE
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.reading_ledger import reading_report
from litgit.models.model import ModelError
from litgit.skill.drafting.job import draft_library


def failing(fails, cause="refused"):
    def change(step, shown, reply):
        if fails(step, shown):
            raise ModelError(cause, "No.")
        return reply

    return Scripted(lambda messages: wrapping(change)(messages) if len(messages) > 1 else "ready")


def test_a_slice_and_an_entry_that_are_skipped_are_told_wherever_someone_looks(tmp_path):
    def fails(step, shown):
        return "## Streams" in shown.get("passage", "") or (step == "entries" and "Neap Check" in shown["items"])

    library = library_of(tmp_path, BOOKS[0])
    with pytest.raises(ModelError, match="--skip-failed goes on"):
        draft_library(library, failing(fails))
    report = draft_library(library, failing(fails), skip_failed=True)
    assert report.skipped == [f"lines 7-10 of {TIDES}", f"the entry for Neap Check of {TIDES}"]
    assert (report.master.status, report.is_sound) == ("drafted", False)
    assert (
        "failed on them: lines 7-10 of the book's text; Neap Check.\n\n## Mental" in reference_of(library, TIDES).text
    )
    fates = {item.name: item.reason or item.fate for item in parse_coverage(library.read(COVERAGE))[TIDES]}
    assert "skipped" in fates.pop("Neap Check")
    assert list(fates.values()) == ["kept"] * 3
    assert len(reading_report(library).open_questions) == 2
    library.file(library.in_root(f"references/reference-{TIDES}.md")).unlink()
    assert draft_library(library, again := Scripted()).is_sound
    assert list(map(step_of, again.prompts)).count("items") == 1
    assert "Not covered" not in reference_of(library, TIDES).text
    assert not reading_report(library).open_questions


def test_any_other_step_can_be_skipped_and_leaves_its_mark(tmp_path):
    library = library_of(tmp_path, BOOKS[0])
    report = draft_library(
        library, failing(lambda step, _: step not in ("items", "entries"), "timeout"), skip_failed=True
    )
    assert reference_of(library, TIDES).text.count("the step was skipped]]") == 3
    assert "**Neap Check**" in reference_of(library, TIDES).text
    assert {problem.code for problem in report.remaining if problem.severity == "error"} == {"skill-unwritten"}
    assert is_unwritten(master_of(library).text)
    assert [one.status for one in draft_library(library, Scripted()).references] == ["begun"]
    assert not is_unwritten(master_of(library).text)


@pytest.mark.parametrize("cause", ["outage", "throttled"])
def test_nothing_is_skipped_for_a_model_that_answers_nothing(tmp_path, cause):
    library = library_of(tmp_path, BOOKS[0])
    before = files_of(library)
    with pytest.raises(ModelError):
        draft_library(library, Scripted(fail_after=0, failure=ModelError(cause, "Down.")), skip_failed=True)
    assert files_of(library) == before
    assert not list(library.file(".litgit").rglob("*.failed"))


def test_a_book_without_decision_rules_is_no_failure(tmp_path):
    library = library_of(tmp_path, BOOKS[0])
    assert draft_library(library, Scripted(wrapping(lambda step, shown, reply: reply | {"rules": []}))).is_sound
