"""The shape of the speed benchmarks' answers, never their times."""

import subprocess
import sys
from collections import Counter

import pytest
from harness import PROJECT

from benchmarks.speed import tables
from benchmarks.speed.rows import ROWS
from benchmarks.timing import Result, Run, WrongAnswerError, run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks need wait4")
FIND = next(row for row in ROWS if row.name == "find")


def result(seconds, peer_seconds, megabytes=50):
    return Result([Run("ours", 0, seconds, 0, megabytes, "", "")], [Run("theirs", 0, peer_seconds, 0, 1, "", "")])


def test_two_rows_at_a_tiny_size(tmp_path):
    script = PROJECT / "benchmarks" / "run.py"
    command = [sys.executable, script, "help", "import-bib", "--sizes=10", "--turns=1", "--keep=kept"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    peers, growth, _, verdict = (part.splitlines() for part in done.stdout.split("\n\n"))
    assert Counter(line.count("|") for line in peers) == {10: 4}
    assert peers[3].startswith("| `litgit --help` | `python -c pass` | 10 | ")
    assert growth[0] == "| work | 10 sources | memory | at most 1 GB |"
    assert verdict[0].startswith("Missed: help (ratio" if done.returncode else "Every target holds")
    assert len(list(tmp_path.glob("kept/10-sources/stubs/sources/*"))) == 10


@pytest.mark.parametrize(
    ("large", "missed"),
    [
        (result(1.1, 1.1), []),
        (result(1.1, 1), ["find (ratio 1.10)"]),
        (result(1.3, 2), ["find (growth 13.0)"]),
        (result(1, 2, megabytes=1001), ["find (1,001 MB)"]),
        ("not measured: no rg", ["find (not measured: no rg)"]),
    ],
)
def test_what_counts_as_a_miss(large, missed):
    outcomes, sizes = {FIND: {1000: result(0.1, 0.01), 10_000: large}}, [1000, 10_000]
    assert tables.misses(outcomes, sizes) == missed
    of_the_large = tables.against_peers(outcomes).splitlines()[-1] + tables.growth_and_memory(outcomes, sizes)
    assert ("**no**" in of_the_large or "not measured" in of_the_large) == bool(missed)


def test_a_wrong_answer_gives_no_time(tmp_path):
    with pytest.raises(WrongAnswerError, match="exited with 128"):
        run(tmp_path, "git", "--git-dir=none", "log")
    with pytest.raises(WrongAnswerError, match="did not print 'tides'"):
        run(tmp_path, "git", "--version").saying("tides")
