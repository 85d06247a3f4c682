import pytest

from litgit.corpus.corpus import open_corpus
from litgit.search.phrases.notes import NoteFinder

NOTES = """\
My own doubt about the tidal lag. <!-- page 9 -->

<!-- imported note ABCD2345 -->
### Highlight on page 3 (printed 343)

> The tidal
> lag grows.
<!-- /imported note -->

Ask Bo about the tidal lag.
"""


@pytest.fixture
def noted(corpus):
    corpus.source("stub")
    corpus.write("sources/stub/notes.md", NOTES)
    corpus.source("paper", "The tidal lag, in the work's own words.\n")
    return corpus


def test_notes_are_searched_in_place_of_the_texts(noted):
    answer = noted.ask("find", "Tidal lag", "--notes")
    assert [(hit["location"], hit["page"], hit["page_label"]) for hit in answer["hits"]] == [
        ("sources/stub/notes.md:L1", None, None),
        ("sources/stub/notes.md:L6-L7", 3, "343"),
        ("sources/stub/notes.md:L10", None, None),
    ]
    assert all(hit["in_notes"] and hit["id"] == "stub" for hit in answer["hits"])
    assert (answer["searched"], answer["without_notes"], answer["unsearched"]) == (1, 1, [])
    assert [hit["location"] for hit in noted.ask("find", "tidal lag")["hits"]] == ["paper:L1"]


def test_a_hit_says_that_it_is_a_note_and_the_answer_what_was_not_searched(noted):
    assert noted.litgit("find", "grows", "ask bo", "--notes").stdout.splitlines() == [
        "sources/stub/notes.md:L7  [notes, on page 3 (printed 343)]  > lag grows.",
        "sources/stub/notes.md:L10  [notes]  Ask Bo about the tidal lag.",
        "2 matches in 1 of the 1 notes file searched.",
        "Not searched: 1 source with no notes",
        "Not searched: the works' own texts; leave out --notes for those",
    ]
    assert "No match in the 0 notes files" in noted.litgit("find", "lag", "--notes", "-f", "paper", status=1).stdout


def test_a_hit_in_the_notes_is_no_location_in_the_text(noted):
    noted.write("sources/paper/notes.md", "Mine.\n")
    (hit,) = noted.ask("find", "mine", "--notes")["hits"]
    assert "own words" not in noted.litgit("read", hit["location"], status=None).stdout


def test_markers_are_invisible(noted):
    finder = NoteFinder(open_corpus(noted.path))
    assert finder.find(["imported", "ABCD2345", "page 9"]).counts == {}
    (hit,) = finder.find(["grows"], context=2).hits
    assert hit.after == ((8, ""), (9, ""))


def test_notes_as_an_editor_may_save_them(noted):
    noted.write("sources/stub/notes.md", NOTES.replace("\n", "\r\n").encode("utf-16"))
    (hit,) = NoteFinder(open_corpus(noted.path)).find(["grows"]).hits
    assert (hit.start, hit.page) == (7, 3)


def test_notes_that_cannot_be_read_are_named(noted, inbox):
    noted.write("sources/stub/notes.md", "Приливы и отливы".encode("cp1251"))
    (noted / "sources/paper/notes.md").symlink_to(inbox.write("private.md", "lag"))
    result = NoteFinder(open_corpus(noted.path)).find(["lag"])
    assert (result.hits, result.without_notes) == ([], 0)
    assert [(item.id, item.reason[:22]) for item in result.unsearched] == [
        ("paper", "its notes.md is a link"),
        ("stub", "its notes.md is in an "),
    ]
