"""The front matter's verdicts, beside those of the specification's own validator."""

import pytest
from sound_library import DESCRIPTION, MASTER, NAME, SoundLibrary

from litgit.checks.skills.checking import check_library

validator = pytest.importorskip("skills_ref.validator")
BODY = MASTER.rpartition("\n---\n")[2]
LONG = "Reasons about tides as two harbour pilots do, for passage plans"


def verdicts(tmp_path, text, folder=NAME):
    library = SoundLibrary(tmp_path / folder, "root")
    library.write("SKILL.md", text + BODY)
    return not check_library(library).errors, not validator.validate(library.path)


@pytest.mark.parametrize(
    ("line", "is_valid"),
    [
        *[(line, True) for line in ("", "# a comment", "license: MIT", "license:", "compatibility: " + "x" * 500)],
        *[(line, True) for line in ("metadata:\n  version: 1.0", "metadata:\n  a:\n    b: c", "metadata: text")],
        *[(line, True) for line in ("allowed-tools: Read Bash(git:*)", "allowed-tools:\n  - Read", "license: a --- b")],
        *[(line, False) for line in ("version: 1", "Name: x", "compatibility: " + "x" * 501, "compatibility:\n  - a")],
        *[(line, False) for line in ("metadata: {a: b}", "allowed-tools: [Read]", "license: &a MIT", "license: *a")],
        *[(line, False) for line in ("license: !!str MIT", f"name: {NAME}", "metadata:\n  a: b\n  a: c", "license")],
        *[(line, False) for line in ("license: a: b", "license: 'open", 'license: "a --- b"', "metadata:\n\ta: b")],
    ],
    ids=lambda value: str(value)[:30],
)
def test_one_more_line(tmp_path, line, is_valid):
    assert verdicts(tmp_path, f"---\nname: {NAME}\n{DESCRIPTION}\n{line}\n---\n") == (is_valid, is_valid)


@pytest.mark.parametrize(
    ("name", "ours", "theirs"),
    [
        *[(name, True, True) for name in ("a", "2024", "null", "no", "a-1", "a" * 64)],
        *[(name, False, False) for name in ("Tides", "a_b", "a b", "a--b", "-a", "a-", "a.b", "a" * 65)],
        *[(name, False, True) for name in ("gezeiten-für-alle", "潮汐", "claude-tides", "my-anthropic")],
    ],
)
def test_names(tmp_path, name, ours, theirs):
    assert verdicts(tmp_path, f"---\nname: {name}\n{DESCRIPTION}\n---\n", name) == (ours, theirs)


@pytest.mark.parametrize(
    ("value", "ours", "theirs"),
    [
        *[(value, True, True) for value in ("x" * 40, "x" * 1024, f">-\n  {LONG}\n  more", f'"{LONG}: yes"')],
        *[(value, False, False) for value in ("", '" "', "x" * 1025, f"\n  - {LONG}", f"{LONG}: yes")],
        ("|\n  " + "x" * 1024, False, False),
        ("x" * 39, False, True),
    ],
    ids=lambda value: str(value)[:12],
)
def test_descriptions(tmp_path, value, ours, theirs):
    assert verdicts(tmp_path, f"---\nname: {NAME}\ndescription: {value}\n---\n") == (ours, theirs)


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        (f"---\r\nname: {NAME}\r\n{DESCRIPTION}\r\n---\r\n", True),
        (f"---\nname: '{NAME}' # ours\n{DESCRIPTION}\n---\n", True),
        (f"\ufeff---\nname: {NAME}\n{DESCRIPTION}\n---\n", False),
        (f"\n---\nname: {NAME}\n{DESCRIPTION}\n---\n", False),
        (f"---\nname: another\n{DESCRIPTION}\n---\n", False),
        (f"---\nname: {NAME}\n{DESCRIPTION}\n", False),
        *[(text, False) for text in ("", "---\n---\n", "---\n- a\n---\n", f"---\n{DESCRIPTION}\n---\n")],
    ],
    ids=lambda value: repr(value)[:20],
)
def test_the_whole_front_matter(tmp_path, text, is_valid):
    assert verdicts(tmp_path, text) == (is_valid, is_valid)
