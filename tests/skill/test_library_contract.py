"""Each rule of `skill check`, by one fault in a sound library."""

import json
import os
import shutil

import pytest
from sound_library import EK, HOLM, NAME, ROOT, SoundLibrary

from litgit.checks.skills.checking import check_library, libraries_named, record_validation
from litgit.libraries.layout import MANIFEST, open_library
from litgit.libraries.manifest import BookEntry, Manifest, save_manifest
from litgit.libraries.markdown import to_write

CORE = "I first ask where the boat is, and when it must arrive."
BOAT = "A boat that draws two metres waits three hours for the bar."
CONFLICT = "<<<<<<< HEAD\nWait.\n=======\nGo.\n>>>>>>> other"
COUNT = "**Books**: 2\n"
TOPIC = "- **Slack** → holm-tides, ek-streams\n"


@pytest.fixture
def library(tmp_path):
    return SoundLibrary(tmp_path / NAME)


def codes(library, **options):
    return sorted(problem.code.removeprefix("skill-") for problem in check_library(library, **options).problems)


@pytest.mark.parametrize("layout", ["nested", "root", "published-repo", "oldest"])
def test_each_layout_is_known_and_passes(tmp_path, layout):
    report = check_library(SoundLibrary(tmp_path / NAME, layout))
    assert (report.layout, report.facts["books"], report.facts["master_budget"]) == (layout, 2, 1700)
    assert [problem.code for problem in report.problems] == ["skill-older"] * (layout == "oldest")
    assert "copying" in report.unchecked[0]


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("SKILL.md", "## Loading depth", "## Files", ["router"]),
        ("SKILL.md", "## Loading depth", "## Which book", ["older"]),
        ("SKILL.md", "## Loading depth", "## LOADING DEPTH", []),
        ("SKILL.md", CORE, "<!-- later -->", ["core"]),
        ("SKILL.md", CORE, "Wait for water. " * 500, ["budget"]),
        ("SKILL.md", CORE, "Wait for water. " * 1200, ["cap"]),
        ("SKILL.md", CORE, "Wait.\n" * 500, ["spec"]),
        ("SKILL.md", CORE, "- **In doubt** → wait", []),
        ("SKILL.md", EK, "references/reference-Ek-streams.md", ["link", "unlinked"]),
        ("SKILL.md", EK, "references/reference-<slug>.md", ["link", "placeholder", "unlinked"]),
        ("SKILL.md", EK, f'./{EK}#mental-model "Streams"', []),
        ("SKILL.md", f"[Streams]({EK})", f"<!-- [Streams]({EK}) -->", ["unlinked"]),
        ("SKILL.md", COUNT, "[Up](../../../README.md) and [a chart](https://example.org/a)", ["link"]),
        ("SKILL.md", COUNT, "**Books**: 3", ["shape"]),
        ("SKILL.md", COUNT, f"{TOPIC}- **Ebb** -> `holm-tides` (ch. 2), [Ek]({EK})", []),
        ("SKILL.md", COUNT, "- **Slack** → holm-tides, holm-tides", ["topics"]),
        ("SKILL.md", COUNT, "- **Slack** → holm-tides, berg-waves", ["topic-slug"]),
        ("SKILL.md", COUNT, TOPIC * 41, ["budget"]),
        ("SKILL.md", CORE, to_write("the core"), ["unwritten"]),
        ("SKILL.md", CORE, "TODO: say how", ["unwritten"]),
        ("SKILL.md", CORE, "<one sentence on the scope>", ["unwritten"]),
        ("SKILL.md", CORE, "I follow <author> in this.", ["placeholder"]),
        ("SKILL.md", CORE, "I follow {{who}} in this.", ["placeholder"]),
        ("SKILL.md", CORE, "A List<Name>, a `<title>`, <br>, x_{name}, a TODO list and <title>A</title> are fine.", []),
        ("SKILL.md", CORE, "Run this:\n\n    fetch {{host}}", []),
        (HOLM, "## Mental Model", "## Mental\N{NO-BREAK SPACE}Model", []),
        ("SKILL.md", CORE, f"{CORE}\n<!-- ... existing content ... -->", ["unwritten"]),
        ("SKILL.md", CORE, "I read [Berg](references/reference-berg.md) first.", ["garbled"]),
        ("SKILL.md", EK, f"<{EK}>", ["link"]),
        ("SKILL.md", COUNT, "- **Slack** → holm-tides (ch. 1, 3) and ek-streams", []),
        ("SKILL.md", COUNT, f"- **Slack** → [Holm, Tides]({HOLM}); [Ek, Streams]({EK})", []),
        (HOLM, BOAT, "... (rest of the section unchanged)", ["unwritten"]),
        (HOLM, BOAT, "[Worked example goes here]", ["unwritten"]),
        (HOLM, BOAT, "Other things the same.\n\nThe rest is unchanged (see above).", []),
        (HOLM, BOAT, "", ["shape"]),
        (HOLM, BOAT, CONFLICT, ["files-conflict"]),
        (HOLM, BOAT, f"```\n{CONFLICT}\n```", []),
        (HOLM, BOAT, f"As in [Ek](reference-ek-streams.md#mental-model), and [again]({EK}).", []),
        (HOLM, BOAT, "As in [Berg](reference-berg.md).", ["garbled"]),
        (HOLM, "3. Leave early.", "3. Leave early.\n```", ["garbled"]),
        (HOLM, "3. Leave early.", "3. Leave early.\n\n## Key Takeaways\n\n1. Wait.", ["shape"]),
        (HOLM, "**Depth**: study", "**Depth**: deep", ["shape"]),
        (HOLM, "**Depth**: study", "**Depth**: `reference`", ["example"]),
        (HOLM, "# Tides of", "Tides of", ["section"]),
        (HOLM, "## Mental Model", "## Outlook", ["section"]),
        (HOLM, "## Frameworks & Structure", "## Ideas", ["section"]),
        (HOLM, "## Key Takeaways", "```\n## Key Takeaways\n```", ["section"]),
        (HOLM, "## Decision Rules", "## Choices", ["shape"]),
        (HOLM, "## Worked Example", "## A case", ["shape"]),
        (HOLM, "## Decision", "## Worked example 2\n\nMore.\n\n## Decision", ["example"]),
        (HOLM, "**Depth**: study", "**Depth**: reference", ["example"]),
        (HOLM, "**Sections**: 4", "", ["shape"]),
        (HOLM, " A pilot reads it before the chart.", "", ["shape"]),
        (HOLM, "3. Leave early.", "   - Leave early.", ["shape"]),
        (HOLM, "3. Leave early.", "3. Leave.\n" * 6, ["shape"]),
        (HOLM, "A boat", "Wait for water. " * 1800, ["budget"]),
        (HOLM, "A boat", "Wait for water. " * 3600, ["cap"]),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_in_the_text(library, name, old, new, expected):
    library.change(name, old, new)
    assert codes(library) == expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (f"{ROOT}/chapters/one.md", ["folder"]),
        (f"{ROOT}/references/holm/one.md", ["folder"]),
        (f"{ROOT}/reference-berg-waves.md", ["folder"]),
        (f"{ROOT}/notes.md", ["stray"]),
        (f"{ROOT}/references/notes.md", ["stray"]),
        (f"{ROOT}/references/.DS_Store", []),
        (f"{ROOT}/references/topic-index.md", ["topics"]),
        (".agents/skills/another/SKILL.md", ["count"]),
        ("docs/notes.md", []),
        (MANIFEST, ["manifest"]),
    ],
)
def test_one_more_file(library, path, expected):
    library.write(path, "Tides.\n")
    assert codes(library) == expected


def test_missing_parts_are_problems_and_no_failure_of_the_check(library):
    shutil.rmtree(library / ROOT / "references")
    os.rename(library / ROOT / "SKILL.md", library / ROOT / "skill.md")
    assert codes(library) == ["missing", "missing", "stray"]
    shutil.rmtree(library / ROOT)
    assert codes(library) == ["count"]


def test_a_topic_index_is_in_one_place(library):
    library.write(f"{ROOT}/references/topic-index.md", "# Topics\n\n" + TOPIC * 45)
    library.append("SKILL.md", "\nSee [the index](references/topic-index.md).\n")
    report = check_library(library)
    assert (report.problems, report.facts["topic_index_entries"]) == ([], 45)
    library.append("SKILL.md", TOPIC * 2)
    assert codes(library) == ["topics"]


def test_a_published_repository_needs_its_link_and_files_but_no_name(tmp_path):
    library = SoundLibrary(tmp_path / "Any-Clone", "published-repo")
    assert codes(library) == []
    library.write("README.md", "\n")
    os.remove(library / ROOT)
    assert codes(library) == ["published"] * 2
    library.write(ROOT, "../..")
    assert codes(library) == ["published"] * 2


def test_a_layout_can_be_forced(tmp_path):
    library = SoundLibrary(tmp_path / NAME, "oldest")
    assert codes(library, layout="root") == ["folder", "folder", "missing", "shape"]
    assert codes(library, layout="nested") == ["count"]


def test_no_link_is_followed_and_no_pipe_is_opened(library, tmp_path):
    (tmp_path / "secret.md").write_text("# Secret\n\nTODO: hide\n")
    for name in (HOLM, EK):
        os.remove(library / ROOT / name)
    os.symlink(tmp_path / "secret.md", library / ROOT / HOLM)
    os.mkfifo(library / ROOT / EK)
    assert codes(library) == ["injection-unscanned"] * 2 + ["unreadable"] * 2


def test_a_file_that_is_no_text_is_an_error_only_where_the_contract_needs_it(library):
    library.write(f"{ROOT}/chart.bin", bytes(range(256)) * 8)
    assert codes(library) == ["injection-unscanned", "stray"]
    library.write(f"{ROOT}/{HOLM}", bytes(range(256)) * 8)
    assert codes(library) == ["injection-unscanned", "stray", "unreadable"]


def test_the_manifest_can_switch_decision_rules_off(library):
    library.change(HOLM, "## Decision Rules", "## Choices")
    save_manifest(open_library(library), Manifest(decision_rules=False))
    assert codes(library) == []


def test_a_repository_of_another_shape_is_not_held_to_this_one(tmp_path):
    library = SoundLibrary(tmp_path / NAME, "root")
    shutil.rmtree(library / "references")
    library.write("SKILL.md", library.read("SKILL.md").partition("## Loading")[0] + "See guides/tides.md.\n")
    library.write("guides/tides.md", "Notes on tides.\n")
    book = BookEntry(slug="tides", reference="guides/tides.md", title="Tides")
    save_manifest(open_library(library), Manifest(books=[book]))
    assert codes(library) == []
    assert "shape of its own" in check_library(library).unchecked[0]
    library.write("guides/tides.md", to_write("all"))
    assert codes(library) == ["unwritten"]


def test_recording_changes_no_verdict(tmp_path):
    library = SoundLibrary(tmp_path / NAME, "root")
    library.write("notes.md", "Tides.\n")
    report = check_library(library)
    recorded = json.loads(record_validation(report).read_text("utf-8"))
    assert recorded == {"errors": [], "warnings": [f"notes.md — {report.problems[0].message}"], "facts": report.facts}
    assert check_library(library) == report


def test_a_library_is_found_by_any_of_its_paths(library, tmp_path):
    for path in (library / ROOT, library / ROOT / "SKILL.md", library / ROOT / HOLM, library / ROOT / "references"):
        assert check_library(path) == check_library(library)
    other = SoundLibrary(tmp_path / "other")
    assert libraries_named(tmp_path, None) == [other.path, library.path]


@pytest.mark.parametrize(
    ("written", "line", "said"),
    [
        ("## Frameworks and Structure", 8, "Change “## Frameworks and Structure”"),
        ("**Frameworks & Structure**", 8, "Change “**Frameworks"),
        ("```\n## Frameworks & Structure\n```", 9, "inside a code fence"),
    ],
)
def test_a_heading_that_nearly_counts_is_pointed_at(library, written, line, said):
    library.change(HOLM, "## Frameworks & Structure", written)
    [problem] = check_library(library).errors
    assert (problem.line, said in problem.message) == (line, True)


def test_a_reference_in_another_encoding_is_checked_and_told_of(library):
    (library / ROOT / EK).write_bytes(library.read(f"{ROOT}/{EK}").encode("utf-16"))
    assert codes(library) == ["files-encoding"]
