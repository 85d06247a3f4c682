"""What of a book `skill draft` sends, and how often."""

from dataclasses import replace

import pytest
from drafting_desk import BOOKS, TIDES, Scripted, book, library_of, reference_of, sections_of, wrapping
from scripted_author import material, step_of

from litgit.skill.drafting.assignments import standing_of
from litgit.skill.drafting.desk import sizes_for
from litgit.skill.drafting.estimating import estimate_draft
from litgit.skill.drafting.job import draft_library
from litgit.skill.drafting.reading import sections_of as sections_in_book
from litgit.skill.drafting.replies import sentence
from litgit.text.tokens import estimate_tokens


def filler(count, word):
    return "".join(f"\n\nOn day {at} of {word} the water rose again and later it fell." for at in range(count))


def passages(model, step):
    return [material(prompt)["passage"] for prompt in model.prompts if step_of(prompt) == step]


def test_a_long_book_is_sent_once_and_then_only_around_its_items(tmp_path):
    long = book("Tides", "Holm, Karin", {f"Reach {at}": [f"Kestrel{at} Ladder"] for at in range(4)}, filler(350, "{0}"))
    library, model = library_of(tmp_path, long), Scripted(context_tokens=32_000)
    (job, _) = estimate_draft(library, standing_of(library), sizes_for(model)).jobs
    report = draft_library(library, model, repairs=0)
    first, second = (estimate_tokens("".join(passages(model, step))) for step in ("items", "entries"))
    assert 0.98 < first / estimate_tokens(long.text) < 1.02
    assert second < first / 4
    assert report.references[0].kept == 4
    assert report.usage.input_tokens < job.input_tokens


def test_an_entry_is_written_from_the_definition_and_from_more_on_request(tmp_path):
    text = (
        f"# Tides\n\n## One\n\nThe Neap Check is defined here.{filler(200, 'one')}\n\nUse the Neap Check."
        f"{filler(100, 'more')}\n\n## Two{filler(20, 'two')}\n\nThe neap check has an exception.\n"
    )

    def curious(step, shown, reply):
        if step == "entries" and "exception" not in shown["passage"]:
            return {"entries": [], "dropped": [], "needs_more": ["Neap Check"]}
        return reply

    library, model = library_of(tmp_path, replace(BOOKS[0], text=text)), Scripted(wrapping(curious))
    assert draft_library(library, model, repairs=0).references[0].kept == 1
    first, second = passages(model, "entries")
    assert "is defined here" in first
    assert "is defined here" in second


def test_what_is_in_no_chapter_goes_under_its_own_heading(tmp_path):
    text = f"{BOOKS[0].text}\n## Appendix: Tables\n\nThe Datum Drill comes last, and the Neap Check, the Neap Check.\n"
    library = library_of(tmp_path, replace(BOOKS[0], text=text))
    draft_library(library, Scripted())
    reference = reference_of(library, TIDES)
    assert sections_of(reference)[-1] == "Appendix: Tables"
    assert "**Neap Check**" in reference.text.partition("### Appendix")[0]


def test_too_many_chapters_are_read_in_the_templates_runs(tmp_path):
    library = library_of(tmp_path, many := book("Tides", "Holm, Karin", {f"Reach {at}": [] for at in range(70)}))
    sections = sections_in_book(standing_of(library).works[0].book, many.text)
    assert [one.title for one in sections] == sections_of(reference_of(library, TIDES))


@pytest.mark.parametrize(("text", "end"), [("a (b)", "."), ("5%", "."), ("`x`", "."), ("(So.)", ""), ("Why?", "")])
def test_a_sentence_gets_one_stop(text, end):
    assert sentence(text) == text + end
