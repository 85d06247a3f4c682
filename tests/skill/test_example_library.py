import json
import shutil

import pytest
from harness import PROJECT, Place, needs

from litgit.checks.skills.checking import check_library
from litgit.libraries.layout import open_library
from litgit.libraries.manifest import load_manifest
from litgit.libraries.shelf import text_hash
from litgit.skill.inputs.opening import open_books

EXAMPLE = PROJECT / "examples" / "library"
BOOKS = sorted(map(str, (PROJECT / "examples" / "books").glob("*.md")))


@pytest.fixture(scope="module")
def books():
    texts = {text_hash(book.text): book.text for book in open_books(BOOKS, None, jobs=1)[0]}
    return {book.slug: texts[book.text_sha256] for book in load_manifest(open_library(EXAMPLE)).books}


def test_it_passes_strictly_with_its_books(tmp_path):
    done = Place(tmp_path).litgit("skill", "check", str(EXAMPLE), "--strict", "--books", *BOOKS)
    assert "suite unrun): no problems" in done.stdout


def test_its_record_is_current_and_nothing_goes_unchecked(books):
    report = check_library(EXAMPLE, books=books)
    recorded = json.loads((EXAMPLE / "fidelity-ledger" / "validation.json").read_bytes())
    assert recorded == {"errors": [], "warnings": [], "facts": report.facts}
    assert not [line for line in report.unchecked if "unrun" not in line]


def test_it_fails_once_it_is_unfaithful(books, tmp_path):
    library = open_library(shutil.copytree(EXAMPLE, tmp_path / "library"))
    path = library.in_root("references/reference-eldevane-patient-gauge.md")
    copied = books["eldevane-patient-gauge"].split("\n")[34]
    text = library.read(path).replace("Overlap month", "Handover Pyramid").replace("On a calm night", copied)
    library.write(path, text)
    codes = {problem.code for problem in check_library(library.project, books=books).errors}
    assert codes == {"skill-copied", "skill-invented", "skill-unaccounted"}


@needs("agentskills")
def test_it_meets_the_agent_skills_specification(tmp_path):
    assert "Valid skill" in Place(tmp_path).run("agentskills", "validate", str(open_library(EXAMPLE).root)).stdout
