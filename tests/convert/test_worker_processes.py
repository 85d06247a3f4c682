"""Workers as copies of the process, and as the fresh processes that other systems get."""

import json
import sys

import pytest
from harness import Place

JOBS = """
import os, sys, time
WARMED = []
def work(job, heartbeat):
    print("noise", flush=True)
    if job == "crash":
        os._exit(3)
    if job == "hang":
        time.sleep(100)
    return [job, "copy" if "script" in sys.argv[0] else "fresh", *WARMED]
"""
START = """
import json, os, sys, types, jobs
from litgit import system
from litgit.convert import worker_start, workers
workers.usable_cores = lambda: 2
def results(*names):
    done = dict(workers.run_in_workers(jobs.work, names, workers=1, stall_seconds=1 if "hang" in names else 60))
    return [getattr(done[place], "reason", done[place]) for place in range(len(names))]
"""
forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its workers")


def printed(tmp_path, code):
    """In a process of its own, since the tests' may have threads."""
    place = Place(tmp_path)
    place.write("jobs.py", JOBS)
    return json.loads(place.run(sys.executable, place.write("script.py", START + code)).stdout)


def test_without_fork_or_process_groups_a_job_still_fails_alone(tmp_path):
    code = """
system.sys = worker_start.sys = types.SimpleNamespace(**{**vars(sys), "platform": "win32"})
with workers.spare_worker(int):
    print(json.dumps(results("a", "crash", "hang", "z")))
"""
    first, crash, hang, last = printed(tmp_path, code)
    assert (first, last) == (["a", "fresh"], ["z", "fresh"])
    assert crash == "crashed its converter (exit status 3)"
    assert "limits.stall_seconds" in hang


@forks
def test_a_spare_worker_is_taken_over_warm_and_a_process_with_threads_is_not_copied(tmp_path):
    code = """
import threading
with workers.spare_worker(lambda: jobs.WARMED.append("warm")):
    threading.Thread(target=threading.Event().wait, daemon=True).start()
    print(json.dumps(results("a") + results("b")))
"""
    assert printed(tmp_path, code) == [["a", "copy", "warm"], ["b", "fresh"]]


@forks
def test_a_copy_keeps_no_lock_of_ours_and_one_that_is_not_needed_is_ended(tmp_path):
    code = """
import fcntl
held = open("lock", "w")
fcntl.flock(held, fcntl.LOCK_EX)
with workers.spare_worker(int):
    held.close()
    fcntl.flock(open("lock", "w"), fcntl.LOCK_EX)
    during = os.waitpid(-1, os.WNOHANG)
try:
    os.waitpid(-1, os.WNOHANG)
except ChildProcessError:
    print(json.dumps(during))
"""
    assert printed(tmp_path, code) == [0, 0]


def test_warming_up_loads_the_scans_rules(tmp_path):
    """A worker passes over a warm-up that fails, so nothing else would tell."""
    code = """
from litgit.importing.documents import warming
warming._warm_up()
print(json.dumps("litgit.text.injection.judging" in sys.modules))
"""
    assert printed(tmp_path, code)
