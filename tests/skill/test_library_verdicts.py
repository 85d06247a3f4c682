"""Real libraries, against what the predecessor's validator said of them."""

import json
import shutil

import pytest
from harness import PROJECT, Place
from sound_library import SoundLibrary

from litgit.checks.skills.checking import check_library

REAL = PROJECT.parent / "shared" / "data" / "predecessors"
pytestmark = pytest.mark.skipif(not REAL.is_dir(), reason="needs the real libraries in ../shared/data")


def verdict_of(name):
    verdicts = map(json.loads, (REAL / "verdicts.jsonl").read_text("utf-8").splitlines())
    return next(verdict for verdict in verdicts if verdict["library"].endswith(f"/{name}"))


def named_by(messages):
    return sorted(message.partition(" — ")[0] for message in messages if " — unexpected file" in message)


def strays(report):
    return sorted(problem.path for problem in report.warnings if problem.code == "skill-stray")


def test_the_nested_library():
    verdict = verdict_of("technological-mediation-analyst")
    report = check_library(REAL / verdict["library"])
    assert (report.problems, report.facts) == ([], verdict["recorded_by_newer_validator"]["facts"])


def test_the_published_library_with_what_its_copy_leaves_out(tmp_path):
    verdict = verdict_of("transcript-proofreader")
    recorded, copy = verdict["recorded_by_newer_validator"], REAL / verdict["library"]
    assert [problem.code for problem in check_library(copy).errors] == ["skill-link"]
    library = Place(tmp_path / "clone")
    for file in filter(lambda path: path.is_file(), copy.rglob("*")):
        library.write(file.relative_to(copy), file.read_bytes())
    SoundLibrary.publish(library, copy.name)
    library.write("liu-zhongjing-confusion-patterns.md", "# Patterns\n")
    shutil.copyfile(copy.parent / "Financial-planner" / "LICENSE", library / "LICENSE")
    report = check_library(library)
    assert (report.errors, strays(report), report.facts) == ([], named_by(recorded["warnings"]), recorded["facts"])
    assert {problem.code for problem in report.warnings} <= {"skill-stray", "skill-shape", "skill-density"}


@pytest.mark.parametrize(
    ("name", "errors", "budget"),
    [
        ("Financial-planner", ["skill-missing", "skill-name", "skill-router"], 1200),
        # It has a Loading depth section after ten others, which the older validator did not know.
        ("us-study-advisor-for-law-students", ["skill-folder", "skill-missing"], 1200 + 10 * 350),
    ],
)
def test_the_libraries_that_only_the_older_validator_saw(name, errors, budget):
    verdict = verdict_of(name)
    report, older = check_library(REAL / verdict["library"]), verdict["run_here"]
    assert sorted(problem.code for problem in report.errors) == errors
    assert strays(report) == named_by(older["warnings"])
    facts = [report.facts[key] for key in ("master_body_tokens", "books", "master_budget")]
    assert facts == [older["facts"]["master_body_tokens"], 0, budget]
    assert ("skill-name" in errors) == bool(verdict["skills_ref"]["exit"])
