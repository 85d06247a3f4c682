"""`skill draft`, with a scripted author."""

import json
import shlex
from dataclasses import replace

import pytest
from drafting_desk import (
    BOOKS,
    PILOTAGE,
    TIDES,
    Scripted,
    book,
    files_of,
    library_of,
    master_of,
    reference_of,
    wrapping,
)
from harness import on_a_terminal
from model_stub import Fault, ModelServer
from scripted_author import asked, author, material

from litgit.cli import main
from litgit.errors import LitgitError
from litgit.libraries.coverage import Item, parse_coverage, with_items
from litgit.libraries.layout import COVERAGE, MASTER, READING_LEDGER, SUITE
from litgit.libraries.manifest import load_manifest
from litgit.libraries.markdown import is_unwritten, to_write
from litgit.libraries.reading_ledger import reading_report
from litgit.models.model import ModelError
from litgit.skill.drafting.assignments import standing_of
from litgit.skill.drafting.desk import sizes_for
from litgit.skill.drafting.estimating import estimate_draft
from litgit.skill.drafting.job import draft_library
from litgit.skill.scaffolding.adding import add_book
from litgit.text.tokens import estimate_tokens


def test_a_draft_passes_the_check_and_accounts_for_all_that_it_read(tmp_path):
    library, model = library_of(tmp_path, *BOOKS), Scripted()
    estimate = estimate_draft(library, standing_of(library), sizes_for(model))
    report = draft_library(library, model)
    assert report.is_sound, report.remaining
    reference = reference_of(library, TIDES)
    assert [part.title.split()[0] for part in reference.parts if part.level == 2] == [
        *("Mental", "Frameworks", "Worked", "Decision", "Key")
    ]
    items = parse_coverage(library.read(COVERAGE))[TIDES]
    assert {item.fate for item in items} == {"kept"}
    assert all(f"**{item.name}**" in reference.text for item in items)
    assert len(items) == 6
    master = master_of(library)
    assert [(topic.term, topic.slugs) for topic in master.topics] == [("Safety Margin Rule", (TIDES, PILOTAGE))]
    assert "which differ on the margin" in master.under(master.named("changes my mind")[0])
    reading = reading_report(library)
    assert reading.sources[TIDES].coverage_fraction == 1
    assert not reading.open_questions
    assert not reading.warnings
    reads = json.loads(library.read(READING_LEDGER))["reads"]
    assert sum(read["reason"] == "verification" and read["source"] == TIDES for read in reads) == 2
    assert len(reads) == sum("passage" in material(messages) for messages in model.prompts)
    sent = json.dumps(model.prompts)
    assert not [task for task in json.loads(library.read(SUITE))["tasks"] if task["prompt"][:60] in sent]
    assert 0.7 < estimate.cost.input_tokens / report.usage.input_tokens < 1.4
    before, again = files_of(library), Scripted()
    assert draft_library(library, again).is_sound
    assert (files_of(library), again.prompts) == (before, [])


def test_any_failure_resumes_to_the_same_files_without_asking_or_recording_twice(tmp_path):
    whole, steady = library_of(tmp_path / "whole", BOOKS[0]), Scripted()
    draft_library(whole, steady)
    library, answered = library_of(tmp_path / "broken", BOOKS[0]), []
    failures = [
        ModelError("timeout", "No reply."),
        KeyboardInterrupt(),
        "I would {{ rather not",
        ModelError("throttled", ""),
    ]
    for failure in failures:
        model = Scripted(fail_after=4, failure=failure)
        with pytest.raises((ModelError, KeyboardInterrupt)):
            draft_library(library, model)
        answered += model.prompts[:4]
    draft_library(library, last := Scripted())
    assert files_of(library) == files_of(whole)
    assert [*answered, *last.prompts] == steady.prompts


def test_prompts_fit_a_small_context_even_where_a_line_does_not(tmp_path):
    long = replace(
        BOOKS[0], text=BOOKS[0].text + "The water rises and later falls. " * 700 + "So ends the Last Ebb Rule.\n"
    )
    library, model = library_of(tmp_path, long), Scripted(context_tokens=2048)
    draft_library(library, model)
    assert max(estimate_tokens("".join(one["content"] for one in prompt)) for prompt in model.prompts) <= 2048 - 512
    assert "**Last Ebb Rule**" in reference_of(library, TIDES).text
    with pytest.raises(LitgitError, match="needs a context of 2,048"):
        draft_library(library, Scripted(context_tokens=1500))


def test_samples_find_what_the_list_missed_and_each_item_gets_a_fate(tmp_path):
    def forgetful(step, shown, reply):
        if step == "items":
            return {"items": [{"name": "Moon Cheese Law"}, *reply["items"][:1]]}
        if step == "entries" and len(reply["entries"]) > 1:
            return reply | {"entries": reply["entries"][:1]}
        if step == "entries" and reply["entries"][0]["name"] == "Neap Check":
            return reply | {"entries": [], "dropped": [{"name": "neap check", "reason": "only mentioned"}]}
        return reply

    library = library_of(tmp_path, BOOKS[0])
    library.write(
        COVERAGE,
        with_items(library.read(COVERAGE), TIDES, "", [Item("Rule of Twelfths", fate="dropped", reason="mine")]),
    )
    report = draft_library(library, Scripted(wrapping(forgetful)))
    fates = {item.name: item.reason or item.fate for item in parse_coverage(library.read(COVERAGE))[TIDES]}
    assert (fates["Rule of Twelfths"], fates["Neap Check"], len(fates)) == ("mine", "only mentioned", 5)
    assert "**Rule of Twelfths**" not in reference_of(library, TIDES).text
    assert any("Moon Cheese Law" in warning for warning in report.warnings)


def test_what_a_person_began_stays_until_it_is_redone(tmp_path):
    library = library_of(tmp_path, *BOOKS)
    path = library.in_root(f"references/reference-{TIDES}.md")
    begun = library.read(path).replace("(read first)\n", "(read first)\n\nMy own words.\n")
    library.write(path, begun)
    lines = master_of(library).lines
    lines[master_of(library).named("judge an answer")[0].start + 1] = "I trust the gauge."
    library.write(library.in_root(MASTER), "\n".join(lines) + "\n")
    report = draft_library(library, Scripted())
    assert [one.status for one in report.references] == ["begun", "drafted"]
    assert not report.is_sound
    assert library.read(path) == begun
    assert "I trust the gauge.\n" in master_of(library).text
    assert not is_unwritten(master_of(library).text)
    with pytest.raises(ModelError):
        draft_library(library, Scripted(fail_after=3, failure=ModelError("outage", "")), redo=[TIDES])
    report = draft_library(library, Scripted(), redo=[f"references/reference-{TIDES}.md"])
    assert report.is_sound
    assert report.usage.steps_resumed == 3
    assert begun in [file.read_text() for file in library.file(".litgit/drafts/replaced").iterdir()]
    assert draft_library(library, Scripted(), redo=["master"]).master.status == "drafted"
    assert "I trust the gauge." not in master_of(library).text


def test_a_file_that_is_edited_during_the_run_is_not_overwritten(tmp_path):
    library = library_of(tmp_path, BOOKS[0])
    path = library.in_root(f"references/reference-{TIDES}.md")

    def editing(step, shown, reply):
        if step == "takeaways":
            library.write(path, "# Mine\n")
        return reply

    (outcome,) = draft_library(library, Scripted(wrapping(editing))).references
    assert (outcome.status, library.read(path)) == ("edited", "# Mine\n")
    assert "Rule of Twelfths" in library.read(outcome.kept_draft)


def test_an_added_book_only_adds_to_the_master(tmp_path):
    def disputing(step, shown, reply):
        if step == "changes_a_judgement" and shown["section"].startswith("How I judge"):
            return {"changes_a_judgement": True, "addition": "Near rocks I now distrust the tables."}
        return reply

    library = library_of(tmp_path, BOOKS[0])
    draft_library(library, Scripted())
    first, core = reference_of(library, TIDES).text, master_of(library).text.partition("## Loading")[0]
    add_book(library, BOOKS[1], slugs=[PILOTAGE])
    report = draft_library(library, Scripted(wrapping(disputing)))
    assert report.is_sound
    assert report.master.revised == ["How I judge an answer"]
    master = master_of(library)
    assert master.text.replace("\n\nNear rocks I now distrust the tables.", "").startswith(core)
    assert reference_of(library, TIDES).text == first
    assert len(master.topics) == 1


def test_a_master_of_another_shape_gets_its_trigger_and_an_honest_warning(tmp_path):
    library = library_of(tmp_path, BOOKS[0])
    line = f"- `references/reference-{TIDES}.md` (load for: {to_write('the tasks that call for this book')})"
    library.write(library.in_root(MASTER), f"# Adviser\n\nMy words.\n\n{line}\n")
    report = draft_library(library, Scripted())
    assert "(load for: A question about Rule of Twelfths" in master_of(library).text
    assert any("which part of SKILL.md is its core" in warning for warning in report.warnings)


@pytest.mark.parametrize(
    ("headings", "home"), [(["Gist", "Key concepts", "Open questions"], 1), (["Substance", "Misgivings"], 0)]
)
def test_a_reference_is_filled_under_its_own_headings(tmp_path, headings, home):
    library = library_of(tmp_path, BOOKS[0])
    parts = "".join(f"\n## {heading}\n\n{to_write(heading)}\n" for heading in headings)
    library.write(library.in_root(f"references/reference-{TIDES}.md"), f"# Tides\n\nShelf: 4\n{parts}\nHouse note.\n")
    draft_library(library, Scripted())
    reference = reference_of(library, TIDES)
    assert [part.title for part in reference.parts if part.level == 2] == headings
    assert "**Rule of Twelfths**" in reference.under(reference.named(headings[home])[0])
    assert "Shelf: 4" in reference.text
    assert "House note." in reference.text
    assert not is_unwritten(reference.text)


def test_a_book_that_is_not_at_hand_and_a_changed_suite_are_told(tmp_path):
    library = library_of(tmp_path, *BOOKS)
    library.file(f".litgit/books/{load_manifest(library).books[1].text_sha256}.md").unlink()
    report = draft_library(library, Scripted())
    assert [report.references[1].status, report.master.status, report.is_sound] == ["no-text", "waiting", False]
    with pytest.raises(LitgitError, match="neither `master` nor a book"):
        draft_library(library, Scripted(), only=["nobody"])
    suite = json.loads(library.read(SUITE))
    suite["tasks"][0]["prompt"] = "Something easier?"
    library.write(SUITE, json.dumps(suite))
    with pytest.raises(LitgitError, match="changed after distilling began"):
        draft_library(library, Scripted())


def test_a_passage_that_the_server_finds_too_long_is_halved(tmp_path):
    def narrow(step, shown, reply):
        if step == "entries" and len(shown["passage"]) > 3000:
            raise ModelError("too-long", "")
        return reply

    library = library_of(tmp_path, book("Tides", "Holm, Karin", {"All": ["Neap Check"]}, " It ebbs." * 500))
    report = draft_library(library, Scripted(wrapping(narrow)), repairs=0)
    assert report.references[0].kept == 1
    assert any("too long for the model" in warning for warning in report.warnings)


def test_the_command_asks_first_and_resumes_after_a_rate_limit(tmp_path, monkeypatch, capsys):
    library, limited = library_of(tmp_path, BOOKS[0]), [True]
    with ModelServer(lambda m: Fault.throttled() if limited and "mental model" in asked(m) else author(m)) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        words = ["skill", "draft", str(library.project), *server.flags]
        status, _, shown = on_a_terminal(tmp_path, [*words, "--price-in", "3", "--price-out", "15"], "n\n")
        assert (status, main(words), main([*words, "--dry-run"]), server.requests) == (2, 2, 0, [])
        assert "at your prices" in shown
        assert main([*words, "--yes"]) == 2
        assert "the same command resumes" in capsys.readouterr().err
        limited.clear()
        assert main([*words, "--yes", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["master"]["status"], result["remaining"]) == ("drafted", [])
    assert result["usage"]["steps_resumed"] > 5


def test_with_no_model_the_briefs_have_commands_that_work(tmp_path, capsys):
    library = library_of(tmp_path, BOOKS[0])
    assert main(["skill", "draft", str(library.project), "--json"]) == 0
    first, master = json.loads(capsys.readouterr().out)["briefs"]
    assert (first["slug"], len(first["chapters"]), master["slug"]) == (TIDES, 3, MASTER)
    assert first["budget"] == load_manifest(library).books[0].budget
    commands = [command for step in first["steps"] for command in step["commands"]]
    assert [main(shlex.split(command)[1:]) for command in commands] == [0] * (len(commands) - 1) + [1]
    reading = reading_report(library)
    assert (reading.sources[TIDES].coverage_fraction, len(reading.open_questions)) == (1, 2)
