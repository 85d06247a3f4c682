"""Finding a library, and reading its Markdown, manifest and shelf."""

import json

import pytest
from scaffolds import book, tide_library, write_files

from litgit.errors import LitgitError
from litgit.libraries.layout import MANIFEST, open_library
from litgit.libraries.manifest import load_manifest, parse_manifest, save_manifest
from litgit.libraries.markdown import Markdown, Part
from litgit.libraries.master import Master
from litgit.libraries.shelf import text_of


def test_a_library_is_found_by_any_of_its_names(tmp_path, monkeypatch):
    library = tide_library(tmp_path / "libraries")
    monkeypatch.chdir(library.root / "references")

    places = (None, library.project, library.root, library.root / "SKILL.md", "tides")
    assert {open_library(place, tmp_path) for place in places} == {library}
    with pytest.raises(LitgitError, match="no skill library"):
        open_library(tmp_path)
    write_files(library.project, {".agents/skills/other/SKILL.md": ""})
    with pytest.raises(LitgitError, match="2 skills"):
        open_library(library.project)


def test_nothing_is_written_outside_a_library(tmp_path):
    library = tide_library(tmp_path)
    (library.project / "out").symlink_to(tmp_path)
    for path in ("../x.md", "out/x.md", str(tmp_path / "x.md")):
        with pytest.raises(LitgitError, match="leads out"):
            library.write(path, "x")


def test_headings_in_code_and_front_matter_are_none():
    document = Markdown("---\n# a\n---\n# One\n````\n## b\n```\n````\n## Two\n### Three\n## Four\n~~~\n")

    assert document.parts == [
        Part("One", 1, 4, 12),
        Part("Two", 2, 9, 10),
        Part("Three", 3, 10, 10),
        Part("Four", 2, 11, 12),
    ]
    assert document.open_fence == "~~~"


def test_a_master_counts_the_sections_of_its_core_that_say_something():
    master = Master("# T\n## A\nI do.\n## Empty\n\n---\n## Loading depth\n- **Ebb** -> `a`, b.\n## After\nMore.\n")

    assert [part.title for part in master.capabilities] == ["A"]
    assert [(topic.term, topic.slugs) for topic in master.topics] == [("Ebb", ("a", "b"))]


def test_a_manifest_keeps_what_people_added_however_it_was_saved(tmp_path):
    library = tide_library(tmp_path)
    manifest, written = load_manifest(library), json.loads(library.read(MANIFEST))
    written["owner"] = written["distilled_books"][0]["isbn"] = "mine"
    library.write(MANIFEST, json.dumps(written, indent="\t").replace("\n", "\r\n").encode("utf-16"))

    assert load_manifest(library) == manifest
    save_manifest(library, manifest)
    assert json.loads(library.read(MANIFEST)) == written


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"litgit_version": 2}, "Upgrade"),
        ({"distilled_books": [{"slug": "a", "title": "A", "reference": "../a.md"}]}, "reference"),
        ({"distilled_books": [{"slug": "a", "title": "A", "reference": "a.md", "text_sha256": "../a"}]}, "text_sha256"),
        ({"distilled_books": [{"slug": "a", "title": "A", "reference": "a.md"}] * 2}, "two books"),
        ({"depth": "deep"}, "study or reference"),
    ],
)
def test_a_wrong_manifest_is_refused_with_its_place(written, message):
    with pytest.raises(LitgitError, match=message):
        parse_manifest(json.dumps({"litgit_version": 1, **written}).encode())


def test_a_text_on_the_shelf_is_believed_only_if_it_is_the_same(tmp_path):
    library = tide_library(tmp_path)
    (entry,) = load_manifest(library).books
    library.write_private(f"books/{entry.text_sha256}.md", book().text.replace("\n", "\r\n"))
    assert text_of(library, entry) == book().text
    library.write_private(f"books/{entry.text_sha256}.md", "Another text")
    assert text_of(library, entry) is None
