"""Kills, full disks, Ctrl-C and races. The scripts in `benchmarks/faults/` do the striking at scale."""

import json
import os
import resource
import select
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest
from harness import LITGIT, PROJECT, SAMPLES, Place, with_startup_code

from litgit.convert.document import ReadOptions
from litgit.convert.files import ConversionJob
from litgit.corpus.corpus import HalfWrittenWarning, open_corpus
from litgit.corpus.writes import moving
from litgit.corpus.writes.finishing import finish_commits
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.git import committing
from litgit.git.turns import clear_dead_turns, taking_turn
from litgit.importing.documents.resuming import KeptConversions, convert_and_keep, resume

A, B, GONE, NEW = "index/a.md", "index/b.md", "index/gone.md", "findings/new.md"
PLAN = Plan([Change("edit: all", {A: b"New a\n", B: b"New b\n", NEW: b"# New\n"}, removed=frozenset([GONE]))])


def benchmark(name, *words):
    command = [sys.executable, "-m", f"benchmarks.faults.{name}", *words]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_an_import_killed_at_every_step():
    (ends,) = benchmark("every_step", "--commands", "import", "--faults", "kill")
    assert ends["as it was"] + ends["as it should be"] == ends["steps"]
    assert min(ends["as it was"], ends["as it should be"]) > 15


def test_some_steps_of_other_faults_and_commands():
    runs = benchmark("every_step", "--commands", "import", "rename", "--faults", "full-disk", "ctrl-c", "--every=15")
    assert sum(run.get("as it was", 0) for run in runs) > 2 < sum(run.get("as it should be", 0) for run in runs)


def test_a_short_stress_run():
    (run,) = benchmark("stress", "--rounds", "6")
    assert sum(run["troubles"].values()) == 6
    assert len(run["troubles"]) == 5


@pytest.fixture
def plain(corpus):
    """Three files for `PLAN` to change, and no hook."""
    (corpus / ".git/hooks/pre-commit").unlink()
    for path in (A, B, GONE):
        corpus.write(path, "Old\n")
    corpus.commit_all("Old")
    return corpus


def die(place, at):
    """Apply the plan in a process that dies as it is about to move the file, or once all are moved."""
    if (child := os.fork()) == 0:
        try:
            move = moving._move
            moving._move = lambda staged, target: os._exit(9) if target.endswith(at) else move(staged, target)
            with writing(open_corpus(place.path)) as writer:
                writer.apply(PLAN)
                os._exit(9)
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9


def finish(place, **options):
    with pytest.warns(HalfWrittenWarning):
        corpus = open_corpus(place.path)
    return finish_commits(corpus, **options).warnings[0]


def test_the_next_writer_finishes_files_and_commit(plain, inbox):
    die(plain, B)
    answer = plain.ask("import", inbox.paper())
    assert "(edit: all). Finished" in answer["recovery"][0]
    assert (plain.subjects()[1:3], plain.changes(), plain.read(B)) == (["edit: all", "Old"], [], "New b\n")


def test_the_hook_and_a_dry_run_recover_nothing(plain):
    die(plain, B)
    assert plain.litgit("check", "--staged", "--every-corpus", "--quiet").stderr == ""
    assert "may be wrong" in plain.litgit("claim", "prepare", "--dry-run", status=None).stderr
    assert "may be wrong" in plain.run("git", "-c", f"alias.l=!{' '.join(LITGIT)} list", "l", status=None).stderr
    assert plain.read(B) == "Old\n"


@pytest.mark.parametrize("edited", [B, GONE])
def test_an_edit_made_after_the_crash_is_never_overwritten(plain, edited):
    die(plain, B)
    plain.write(edited, "Mine\n")
    assert f"Rolled back, because {edited} has changed" in finish(plain)
    assert (plain.changes(), plain.read(edited), plain.subjects()[0]) == ([f" M {edited}"], "Mine\n", "Old")


def test_an_edit_of_a_file_that_had_arrived_stays(plain):
    die(plain, B)
    plain.write(A, "New a\nMine\n")
    assert "Finished" in finish(plain)
    assert (plain.read(A), plain.read(B), plain.changes()) == ("New a\nMine\n", "New b\n", [])


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda place: place.git("switch", "-c", "other"),
        lambda place: place.git("checkout", "."),
        lambda place: place.git("clean", "-fd"),
        lambda place: place.write(f".litgit/staging/{B}", "New"),  # as after a power cut
        lambda place: place.write(A, b"\0" * 6),
        lambda place: (place / f".litgit/staging/{B}").unlink(),
    ],
)
def test_what_cannot_be_finished_as_planned_is_rolled_back(plain, meanwhile):
    die(plain, B)
    meanwhile(plain)
    assert "Rolled back" in finish(plain)
    assert (plain.changes(), plain.subjects()[0]) == ([], "Old")


def test_an_interrupted_commit_lands_only_on_its_own_branch(plain):
    die(plain, "nowhere")
    plain.git("switch", "-c", "other")
    assert finish_commits(open_corpus(plain.path)).failure.cause == "branch"
    plain.git("switch", "main")
    assert [commit.branch for commit in finish_commits(open_corpus(plain.path)).commits] == ["main"]
    assert plain.git("log", "-1", "--format=%s", "other") == "Old"


def test_a_commit_that_was_put_off_may_go_to_another_branch(plain):
    with writing(open_corpus(plain.path)) as writer:
        writer.apply(PLAN)
    plain.git("switch", "-c", "other")
    assert [commit.branch for commit in finish_commits(open_corpus(plain.path)).commits] == ["other"]


@pytest.mark.parametrize(
    ("hook", "when", "locks"),
    [
        ("post-index-change", "true", ["index.lock"]),
        ("reference-transaction", '[ "$1" = prepared ]', ["HEAD.lock", "main.lock"]),
    ],
)
def test_the_locks_of_a_git_that_was_killed_with_litgit_are_removed(plain, hook, when, locks):
    plain.write(A, "Mine\n")
    script = plain.write(f".git/hooks/{hook}", f"#!/bin/sh\nif {when}; then kill -9 0; fi\n", executable=True)
    killed = subprocess.run([*LITGIT, "commit", "--all"], cwd=plain, start_new_session=True)
    assert killed.returncode == -9
    script.unlink()
    outcome = finish_commits(open_corpus(plain.path), everything=True)
    assert f"Its locks were removed: {', '.join(locks)}." in outcome.warnings[0]
    assert (len(outcome.commits), plain.changes(), list(plain.path.glob(".git/litgit-*"))) == (1, [], [])


def test_no_lock_is_removed_that_is_alive_or_anothers(plain):
    repository = open_corpus(plain.path).repository
    with taking_turn(repository) as turn, turn.editing_index():
        assert clear_dead_turns(repository, 0) == []
        assert (plain / ".git/index.lock").exists()
    plain.write(".git/litgit-index-0.turn", "Old\n")
    plain.write(".git/litgit-index-0.commit", (plain / ".git/index").read_bytes())
    theirs = [plain.write(f".git/{name}.lock", "") for name in ("index", "HEAD")]
    theirs.append(plain.write(".git/refs/heads/main.lock", plain.git("rev-parse", "HEAD")))
    assert clear_dead_turns(repository, 0) == []
    assert all(lock.exists() for lock in theirs)
    assert not list(plain.path.glob(".git/litgit-*"))


def test_a_commit_of_the_users_that_lands_in_between_is_not_reverted(plain, monkeypatch):
    plain.git("add", plain.write("paper.tex", "Mine\n"))
    change, turns = committing._change, iter([("commit", "-m", "Mine", "paper.tex")])

    def with_the_user_first(turn, *words, **options):
        if words[0] == "commit" and (theirs := next(turns, None)):
            plain.git(*theirs)
            plain.git("add", plain.write("later.tex", "Staged meanwhile\n"))
        return change(turn, *words, **options)

    monkeypatch.setattr(committing, "_change", with_the_user_first)
    with writing(open_corpus(plain.path)) as writer:
        writer.commit(writer.apply(PLAN))
    assert plain.subjects()[:2] == ["edit: all", "Mine"]
    assert (sorted(plain.committed_paths()), plain.changes()) == (sorted([A, B, GONE, NEW]), ["A  later.tex"])


@pytest.mark.parametrize("meanwhile", [("switch", "-c", "other"), ("checkout", "HEAD~", "--", B)])
def test_a_plan_is_refused_if_what_it_was_made_from_has_changed(plain, meanwhile):
    plain.write(B, "Later\n")
    plain.commit_all("Later")
    with writing(open_corpus(plain.path)) as writer:
        time.sleep(0.02)  # a file's clock moves in ticks
        plain.git(*meanwhile)
        with pytest.raises(LitgitError, match="while litgit was working"):
            writer.apply(PLAN)
    assert (plain.read(A), (plain / NEW).exists()) == ("Old\n", False)


def test_a_disk_that_really_takes_no_more(plain):
    plain.git("add", plain.write("staged.txt", "x"))
    plain.write(A, os.urandom(50_000).hex())
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))  # noqa: E731
    done = subprocess.run([*LITGIT, "commit", "--all"], cwd=plain, preexec_fn=limit, capture_output=True, text=True)
    assert (done.returncode, "File size limit" in done.stderr) == (2, True)
    assert finish_commits(open_corpus(plain.path), everything=True).commits[0].paths == [A]
    assert plain.changes() == ["A  staged.txt"]


# Each conversion is noted. One of them starts a program and hangs, for as long as the file `hang` is there.
COUNTING = """
import os, subprocess, sys
def watch(event, arguments):
    is_worker = os.getpgrp() == os.getpid() != os.getsid(0)
    if event == "open" and is_worker and "/scratch/" in str(arguments[0]):
        with open({log!r}, "a") as log:
            log.write("converted\\n")
    if event == "open" and is_worker and str(arguments[0]).endswith("z.md") and os.path.exists({hang!r}):
        subprocess.run(["sh", "-c", "exec 3>{pipe}; echo >&3; exec sleep 100"])
sys.addaudithook(watch)
"""


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_import_leaves_no_process_and_converts_nothing_twice(plain, inbox, tmp_path, blow):
    for name in ("Longest title", "Long title"):
        inbox.paper(f"{name}.md", name)
    inbox.paper("z.md", "Z")
    log, hang, pipe = tmp_path / "log", Place(tmp_path).write("hang", ""), tmp_path / "pipe"
    os.mkfifo(pipe)
    counting = with_startup_code(tmp_path, COUNTING.format(log=str(log), hang=str(hang), pipe=pipe))
    words, env = [*LITGIT, "import", inbox, "--jobs", "1"], {**os.environ, **counting}
    with (
        subprocess.Popen(words, cwd=plain, env=env, stderr=subprocess.PIPE, start_new_session=True) as process,
        pipe.open("rb", buffering=0) as program,
    ):
        program.read(1)
        os.killpg(process.pid, blow)
        assert b"Traceback" not in process.stderr.read()
        assert select.select([program], [], [], 60)[0], "the worker's program is still running"
    assert process.returncode == (130 if blow == signal.SIGINT else -9)
    assert (log.read_text().count("converted"), plain.changes()) == (2, [])
    hang.unlink()
    answer = plain.ask("import", inbox, env=counting)
    assert [item["status"] for item in answer["items"]] == ["added"] * 3
    assert any("2 documents had been converted" in warning for warning in answer["warnings"])
    assert log.read_text().count("converted") == 3
    assert not (plain / ".litgit/conversions").exists()


def test_a_kept_conversion_is_the_same_and_serves_only_the_same_job(corpus, tmp_path):
    cache, file = KeptConversions(open_corpus(corpus.path)), min(SAMPLES.glob("*.pdf"))
    job = ConversionJob(file, file.name, "pdf", tmp_path / "draft.md", ReadOptions())
    made, again = convert_and_keep(cache.job(job, "a"), lambda: None), replace(job, draft=tmp_path / "again.md")
    assert resume(cache.job(again, "b")) is None
    for other in ({"options": ReadOptions(ocr="never")}, {"substitutions": {"a": "b"}}, {"name": "other.pdf"}):
        assert resume(cache.job(replace(again, **other), "a")) is None
    assert resume(cache.job(again, "a")) == made
    assert again.draft.read_bytes() == job.draft.read_bytes()
    next(corpus.path.glob(".litgit/conversions/*.md")).write_text("Cut sh")
    assert resume(cache.job(replace(job, draft=tmp_path / "third.md"), "a")) is None
