"""Adding a book to a repository with a shape of its own."""

import pytest
import yaml
from drafting_desk import BOOKS, Scripted
from harness import Place
from scaffolds import book, files_under, needs_real, pilotage, real_copy, write_files

from litgit.errors import LitgitError
from litgit.libraries.markdown import Markdown, is_unwritten
from litgit.skill.drafting.job import draft_library
from litgit.skill.scaffolding.adding import add_book
from litgit.skill.scaffolding.house_style import library_around
from litgit.skill.scaffolding.presence import AlreadyThereError

NOTES = {
    ".git/HEAD": "",
    "README.md": "# Shelf\n\n- [Ebb](notes/01_holm_ebb.md)\n- [Flood](notes/02_vik_flood.md)\n\nThe end.\n",
    "CHANGELOG.md": "- notes/01_holm_ebb.md\n- notes/02_vik_flood.md\n",
    "notes/01_holm_ebb.md": "---\ntitle: Ebb\nrating: 4\n---\n# Ebb by Karin Holm\n\n## Thesis\n\n## Mud\n\n## Use\n",
    "notes/02_vik_flood.md": "---\ntitle: Flood\nrating: 2\n---\n# Flood by Jon Vik\n\n## Thesis\n\n## Use\n",
}
TEMPLATE = """---
title: {{title}}
kind: book
tags:
  - reading
---
# {{Title}} ({{year}})

**Author:** <Author> | **Read:** [date]

## Thesis

Two sentences [at most](README.md).

## Moves
<!-- one bullet
each -->

## Use
### At sea
"""


def added(folder, into=".", one=None, **options):
    report = add_book(library_around(folder / into), one or pilotage(), into=folder / into, **options)
    return report, Markdown(report.library.read(report.library.in_root(report.book.reference)))


@pytest.mark.parametrize("into", [".", "notes"])
def test_folder_names_headings_and_links_follow_the_files_that_are_there(tmp_path, into):
    report, written = added(write_files(tmp_path, NOTES), into)

    assert report.book.reference == "notes/03_berg_pilotage.md"
    assert (report.followed.template, report.followed.linked_in) == ("shared headings", ["README.md"])
    assert [part.title for part in written.parts[1:]] == ["Thesis", "Use"]
    assert all(is_unwritten(written.under(part)) for part in written.parts)
    assert yaml.safe_load(written.front_matter) == {"title": "Pilotage: A Manual", "rating": "[[TO WRITE: rating]]"}
    link = "- [Pilotage: A Manual — Ola Berg](notes/03_berg_pilotage.md)\n"
    assert (tmp_path / "README.md").read_text() == NOTES["README.md"].replace("\nThe end", f"{link}\nThe end")
    assert (tmp_path / "CHANGELOG.md").read_text() == NOTES["CHANGELOG.md"]


def test_a_template_file_comes_before_shared_headings(tmp_path):
    report, written = added(write_files(tmp_path, {**NOTES, "notes/_template.md": TEMPLATE}))

    assert report.followed.template == "notes/_template.md"
    assert yaml.safe_load(written.front_matter) == {"title": "Pilotage: A Manual", "kind": "book", "tags": ["reading"]}
    assert written.body.strip().split("\n\n") == [
        "# Pilotage: A Manual (2011)",
        "**Author:** Ola Berg | **Read:** [[TO WRITE: date]]",
        "## Thesis",
        "[[TO WRITE: Two sentences (at most)(README.md).]]",
        "## Moves",
        "[[TO WRITE: one bullet each]]",
        "## Use",
        "### At sea",
        "[[TO WRITE: what belongs under this heading, as the other files have it]]",
    ]


def test_a_title_is_no_placeholder(tmp_path):
    _, written = added(write_files(tmp_path, NOTES), one=book("{{year}} <!-- a"), template="# {{title}}\n\n## A\n")
    assert written.parts[0].title == "&#123;&#123;year&#125;&#125; &lt;!-- a"


def test_a_file_that_nothing_links_is_said_to_be_unlinked(tmp_path):
    files = {"SKILL.md": "# Sea\n\nRead what is in books/.\n", "books/ebb.md": "# Ebb\n\n## Thesis\n"}
    report, _ = added(write_files(tmp_path, files))

    assert (report.book.reference, report.followed.linked_in) == ("books/pilotage.md", [])
    assert any("link books/pilotage.md there yourself" in warning for warning in report.warnings)
    assert (tmp_path / "SKILL.md").read_text() == files["SKILL.md"]


def test_a_folder_outside_the_repository_is_refused(tmp_path):
    library = library_around(write_files(tmp_path / "shelf", NOTES))
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "shelf/out").symlink_to("../elsewhere")
    with pytest.raises(LitgitError, match="no folder within"):
        add_book(library, pilotage(), into=tmp_path / "shelf/out")
    assert not files_under(tmp_path / "elsewhere")


@needs_real
@pytest.mark.parametrize(
    ("name", "there", "opening", "headings"),
    [
        (
            "Financial-planner",
            book("Die with Zero", ["Perkins, Bill"]),
            "# Pilotage: A Manual — Ola Berg\n\n**Format**: markdown | **Pages**: 3 |",
            "Mental Model (read first)/Frameworks & Structure/Worked Example/Decision Rules & Judgment/Key Takeaways",
        ),
        (
            "us-study-advisor-for-law-students",
            book("Culture to Culture", ["Ramsfield, Jill"]),
            "# references/pilotage.md\n\n**Source:** Ola Berg, Pilotage: A Manual (2011)\n**Trigger:** [[TO WRITE",
            "1. Marks/2. Lights/3. Soundings/Decision rules",
        ),
    ],
)
def test_real_repositories_are_followed_only_when_asked(tmp_path, name, there, opening, headings):
    folder = real_copy(name, tmp_path)
    before = files_under(folder)
    with pytest.raises(LitgitError, match="--into"):
        add_book(library_around(folder), pilotage())
    with pytest.raises(AlreadyThereError):
        added(folder, one=there)

    report, written = added(folder)

    assert written.text.startswith(opening)
    assert "/".join(part.title for part in written.parts if part.level == 2) == headings
    assert report.followed.linked_in == ["SKILL.md", "README.md"]
    after = files_under(folder)
    assert {path for path in before if before[path] != after[path]} == {"SKILL.md", "README.md"}
    assert [line for line in after["SKILL.md"].split(b"\n") if b"pilotage" not in line] == before["SKILL.md"].split(
        b"\n"
    )
    assert not is_unwritten(after["README.md"].decode())


def test_the_command_says_what_it_followed(tmp_path):
    place = Place(tmp_path)
    write_files(tmp_path / "shelf", NOTES)
    said = place.litgit("skill", "add", "shelf", place.paper(), "--into", "notes").stdout

    assert "Followed this repository's own shape: the folder notes/" in said
    assert (tmp_path / "shelf/notes/03_holm_tides_north.md").is_file()


@needs_real
def test_a_book_added_to_a_real_planner_is_drafted_and_nothing_else_changes(tmp_path):
    folder = real_copy("Financial-planner", tmp_path)
    before = files_under(folder)
    report, _ = added(folder, one=BOOKS[0])
    drafted = draft_library(report.library, Scripted())

    after = files_under(folder)
    assert (drafted.references[0].kept, drafted.master.status) == (6, "filled")
    assert not is_unwritten(after["SKILL.md"].decode() + after[report.book.reference].decode())
    assert {path for path in before if before[path] != after[path]} == {"SKILL.md", "README.md"}
    assert set(before["SKILL.md"].splitlines()) < set(after["SKILL.md"].splitlines())
