"""In a fresh process each, since the tests' own has threads and would make no copy."""

import subprocess
import sys

import pytest

from litgit.system import usable_cores

pytestmark = pytest.mark.skipif(sys.platform != "linux" or usable_cores() < 2, reason="no copy is made here")


def printed(code):
    start = "import os\nfrom litgit.aside import Aside\nown = os.getpid()\n"
    return subprocess.run([sys.executable, "-c", start + code], capture_output=True, text=True, check=True).stdout


def test_a_copy_does_the_work_and_this_process_does_what_the_copy_could_not():
    code = """
print(Aside(os.getpid).result() != own)
print(Aside(lambda: own == os.getpid() or os.kill(os.getpid(), 9)).result())
try:
    Aside(lambda: 1 / 0).result()
except ZeroDivisionError:
    print("raised here")
unread = [Aside(lambda: "x" * 10**6) for _ in range(2)]
for aside in unread:
    aside.close()
print(open(f"/proc/self/task/{own}/children").read() if os.path.exists(f"/proc/self/task/{own}/children") else "")
"""
    assert printed(code) == "True\nTrue\nraised here\n\n"


def test_the_near_search_finds_the_same_on_any_number_of_cores():
    code = """
import random
from litgit.search.phrases import sweeping
from litgit.search.phrases.misreading import Sample
draw, phrase = random.Random(1), "thelaggrowswithdepthineverybasin"
def noise():
    return "".join(draw.choices("etaoinshrdlu", k=500))
texts = {f"s{n}": memoryview((noise() + phrase.replace("e", "c", 1 + n % 3) + noise()).encode()) for n in range(40)}
sweeping._BLOCK_BYTES, sweeping._FEWEST_BLOCKS_FOR_A_CORE = 2000, 1
for sweeping._MOST_WORK in (2_000_000, 5_000):
    sweeps = []
    for cores in (1, 2, 5):
        sweeping.usable_cores = lambda: cores
        sweeps.append(sweeping.sweep(texts, phrase, Sample(texts.values())))
    print(sweeps[0] == sweeps[1] == sweeps[2], len(sweeps[0].matches) == 40, bool(sweeps[0].edits))
"""
    assert printed(code) == "True True True\nTrue False False\n"
