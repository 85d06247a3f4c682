"""The tutorial's commands run and print what it shows, and the README shows nothing else."""

import re
import shlex
import shutil

from harness import SAMPLES, Place
from manual_pages import DOCS, README, blocks, steps_in, steps_of

TUTORIAL = DOCS / "tutorial.md"
LEFT_OUT = "..."
FILE_TO_SAVE = re.compile(r"Save this as `(.+)`:")
# A commit's id depends on the time.
COMMIT = re.compile(r"(?<=Committed )[0-9a-f]+")


def follow(step, place):
    """Returns where the reader stands afterwards."""
    program, *words = shlex.split(step.command)
    if program == "cd":
        return Place((place / words[0]).resolve())
    done = place.litgit(*words, status=None) if program == "litgit" else place.run(program, *words, status=None)
    assert done.returncode in (0, 1), done.stderr
    # A terminal mixes the two streams, so the order of lines is not compared.
    printed = COMMIT.sub("", done.stdout + done.stderr).splitlines()
    shown = [COMMIT.sub("", line) for line in step.shown if line != LEFT_OUT]
    if LEFT_OUT in step.shown:
        printed = [line for line in printed if line in shown]
    assert sorted(shown) == sorted(printed), f"$ {step.command}\n{done.stdout}{done.stderr}"
    return place


def test_the_tutorial_runs_as_it_is_written(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "litgit/examples/papers")
    place, to_save = Place(tmp_path / "litgit"), None
    for block in blocks(TUTORIAL):
        if named := FILE_TO_SAVE.fullmatch(block.content):
            to_save = named[1]
        elif block.info == "console":
            for step in steps_in(block.content):
                place = follow(step, place)
        elif block.type == "fence":
            place.write(to_save, block.content)
    assert place.read("../paper.bib").count("\n@") + 1 == 2
    assert not place.changes()


def test_the_readme_shows_only_steps_of_the_tutorial():
    shown = steps_of(README)
    assert shown
    assert [step for step in shown if step not in steps_of(TUTORIAL)] == []
