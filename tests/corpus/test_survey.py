"""A large corpus's stamps are taken by a copy of the process. The answers must be those of a small one."""

import json
import os
import subprocess
import sys

import pytest

from litgit.corpus import survey

# As though the corpus were large and its files old, and with a note of whether a survey was taken.
DRIVER = """
import sys
from litgit.corpus import survey
survey._LARGE_CATALOG, survey._SETTLED_NANOSECONDS = 0, int(sys.argv[1])
take = survey.take_surveys
def noted(root):
    taken = take(root)
    print("surveyed" if taken else "", file=sys.stderr)
    return taken
survey.take_surveys = noted
from litgit.cli import main
sys.exit(main(sys.argv[2:]))
"""


def surveyed(corpus, *words, settled=0):
    done = subprocess.run(
        [sys.executable, "-c", DRIVER, str(settled), *words, "--json"], cwd=corpus.path, capture_output=True, text=True
    )
    assert "surveyed" in done.stderr, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("settled", [0, 10**15])
def test_a_survey_sees_every_kind_of_change(corpus, tmp_path, settled):
    for number in range(20):
        corpus.source(f"s{number:02}", f"The salinity is {number}.\n")
    corpus.source("stub")
    assert len(corpus.ask("find", "salinity")["hits"]) == 20
    before = os.stat(corpus / "sources/s01/text.md")
    corpus.write("sources/s01/text.md", "The latitude is 1.\n")
    os.utime(corpus / "sources/s01/text.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    corpus.edit("s02", fulltext="rejected")
    corpus.write("sources/s03/source.json", '{"id": "s03", "removed": "Wrong work"}')
    (tmp_path / "outside.md").write_text("The salinity is secret.\n")
    (corpus / "sources/s04/text.md").unlink()
    (corpus / "sources/s04/text.md").symlink_to(tmp_path / "outside.md")
    corpus.source("s99", "The salinity is new.\n")

    found = surveyed(corpus, "find", "salinity", "--exact", settled=settled)

    assert [hit["id"] for hit in found["hits"]] == ["s00", *(f"s{number:02}" for number in range(5, 20)), "s99"]
    assert [item["id"] for item in found["unsearched"]] == ["s02", "s04", "stub"]
    assert found == corpus.ask("find", "salinity", "--exact")


def test_a_stamp_is_none_where_there_is_no_file_and_doubted_while_it_is_fresh(corpus):
    corpus.source("a", "Text.\n")
    corpus.source("b")
    assert survey.real_folders(str(corpus.path)) == ["a", "b"]
    os.utime(corpus / "sources/a/text.md", (2**32, 2**32))
    assert survey.stamps_in(str(corpus.path), ["a", "b"], "text.md") == [survey.LOOK_CLOSELY, None]


def test_a_survey_that_one_call_left_does_not_answer_the_next(corpus):
    for number in range(20):
        corpus.source(f"s{number:02}", f"The salinity is {number}.\n")
    corpus.litgit("find", "salinity")
    code = """
import pathlib, time
from litgit.cli import main
from litgit.corpus import survey
survey._LARGE_CATALOG = survey._SETTLED_NANOSECONDS = 0
main(["find"])
time.sleep(0.2)  # long enough for the copies to have looked
pathlib.Path("sources/s01/text.md").write_text("The latitude is 1.")
main(["find", "latitude", "--exact"])
"""
    assert "s01:L1" in corpus.run(sys.executable, "-c", code).stdout
