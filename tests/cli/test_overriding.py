"""Giving `import` the fields, by flag or at the terminal."""

import pytest
from harness import on_a_terminal


def test_flags_replace_what_was_proposed_and_name_the_source(corpus, inbox):
    book = corpus.add(inbox.paper("book.md", "The Book"))
    flags = [
        "--title",
        "Waves",
        "--author",
        "Bo van Ek",
        "--author",
        "{Holm and Sons}",
        "--author",
        "Lee, A. and Wu, L.",
    ]
    source = corpus.add(
        inbox.paper(), *flags, "--year", "2001", "--type", "chapter", "--parent", book[:6], "--pages", "45-67"
    )
    record = corpus.record(source)
    assert source.startswith("vanek_2001_waves_")
    assert record["authors"] == ["van Ek, Bo", "{Holm and Sons}", "Lee, A.", "Wu, L."]
    assert [record[key] for key in ("year", "doc_type", "parent_doc", "pages")] == [2001, "chapter", book, "45-67"]
    assert (record["provenance"]["title"], corpus.subjects()[0]) == ("given", "import: Waves (2001)")


def test_flags_correct_a_file_that_is_already_imported(corpus, inbox):
    source = corpus.add(inbox.paper())
    again = [corpus.ask("import", inbox, "--year", "1999")["items"][0]["status"] for _ in range(2)]
    assert (again, corpus.record(source)["year"], corpus.changes()) == (["updated", "unchanged"], 1999, [])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--title", "One"], "one at a time"),
        (["--parent", "nowhere"], "parent"),
        (["--pages", "banana"], "page numbers"),
        (["--year", "19988"], "year"),
        (["--author", " "], "author"),
        (["-i"], "needs a terminal"),
    ],
)
def test_a_bad_flag_stops_the_import_before_anything_is_written(corpus, inbox, flags, cause):
    inbox.paper()
    inbox.paper("b.md", "Waves")
    assert cause in corpus.ask("import", inbox, *flags, status=2)["error"]
    assert corpus.changes() == []


def test_at_the_terminal_each_file_is_accepted_edited_or_skipped(corpus, inbox):
    for name in "abc":
        inbox.paper(f"{name}.md", f"Paper {name}")
    typed = ["", "title", "Better", "year", "soon", "year", "-", "auth", "Ann Lee; Ek, Bo", "chunks", "7", "", "skip"]
    status, printed, shown = on_a_terminal(corpus, ["import", inbox, "--interactive"], "\n".join(typed) + "\n")
    assert (status, "3 inputs: 2 added, 1 skipped" in printed) == (0, True)
    assert "title    Paper a  [front-matter]" in shown
    assert 'Not changed: year is "soon"' in shown
    (record,) = corpus.ask("list", "better")["sources"]
    assert (record["year"], record["authors"]) == (None, ["Lee, Ann", "Ek, Bo"])
    assert [chunk["start"] for chunk in corpus.ask("toc", record["id"])["chunks"]] == [1, 7]
    corpus.write(f"sources/{record['id']}/text.md", "Another text.\n" * 9)
    answer = corpus.ask("toc", record["id"])
    assert (len(answer["chunks"]), "chosen by hand" in answer["warnings"][0]) == (1, True)


@pytest.mark.parametrize(("typed", "status"), [("\nquit\n", 2), ("\n\x04", 130)])
def test_leaving_the_review_writes_nothing(corpus, inbox, typed, status):
    inbox.paper()
    inbox.paper("b.md", "Waves")
    assert on_a_terminal(corpus, ["import", inbox, "-i"], typed)[0] == status
    assert (corpus.changes(), corpus.subjects()) == ([], ["init: corpus"])
