"""The commands that read a whole corpus without searching it, and the start of one that reads nothing."""

import json
import sys
from collections.abc import Callable

from benchmarks.speed.workspace import Workspace, emptied
from benchmarks.timing import LITGIT, Result, Run, in_turns, require, run

_ENOUGH_SECONDS = 4


def show_help(space: Workspace) -> Result:
    return in_turns(
        space.turns,
        lambda _: run(space.folder, *LITGIT, "--help").saying("usage: litgit"),
        lambda _: run(space.folder, sys.executable, "-c", "pass"),
    )


def list_sources(space: Workspace) -> Result:
    def whole(listed: Run) -> Run:
        require(listed.output.count("\n") >= space.size, f"`{listed.command}` left some out.")
        return listed

    space.litgit("list")
    return in_turns(space.turns, lambda _: whole(space.litgit("list")), lambda _: whole(space.papis("list", "--all")))


def check_stubs(space: Workspace) -> Result:
    """papis runs its five default checks on its cache. litgit must also notice a record that was broken by hand."""

    def ours(_: int) -> Run:
        return run(space.stubs, *LITGIT, "check").saying(space.all_sources)

    def theirs(_: int) -> Run:
        checked = space.papis("doctor", "--all")
        require(not checked.output, f"papis finds fault with its library: {checked.output[:300]}")
        return checked

    ours(0)
    result = in_turns(space.turns, ours, theirs)
    with space.changing(space.stubs) as stubs:
        record = max(stubs.glob("sources/*/source.json"))
        record.write_text("{", "utf-8")
        run(stubs, *LITGIT, "check", statuses=(1,)).saying(record.parent.name)
    return result


def first_check(space: Workspace) -> Result:
    space.forget_caches()
    return Result([space.litgit("check").saying(space.all_sources)])


def check(space: Workspace) -> Result:
    return _warm(space, lambda: space.litgit("check").saying(space.all_sources))


def status(space: Workspace) -> Result:
    return _warm(space, lambda: space.litgit("status").saying(space.all_sources))


def duplicates(space: Workspace) -> Result:
    copied = [work.title for work in space.works if not work.doi]

    def finding() -> Run:
        found = space.litgit("duplicates", "--json")
        groups = len(json.loads(found.output)["groups"])
        require(groups >= len(copied), f"`{found.command}` found {groups} groups of {len(copied)}.")
        return found

    return _warm(space, finding)


def export(space: Workspace) -> Result:
    def exporting() -> Run:
        exported = space.litgit("export")
        require(f"\n{exported.output}".count("\n@") == space.size, f"`{exported.command}` left some out.")
        return exported

    return _warm(space, exporting)


def report(space: Workspace) -> Result:
    return Result([space.litgit("report", "-o", emptied(space.folder / "report")).saying(space.all_sources)])


def review(space: Workspace) -> Result:
    """The largest review there can be: of the commit that brought every source."""
    first = run(space.corpus, "git", "rev-list", "--max-parents=0", "HEAD").output.strip()
    reviewed = space.litgit("review", first, "--json", statuses=(0, 1))
    require(len(json.loads(reviewed.output)["changes"]) == space.size, f"`{reviewed.command}` left some out.")
    return Result([reviewed])


def _warm(space: Workspace, once: Callable[[], Run]) -> Result:
    """After a run that fills the caches. A slow command gets fewer turns."""
    once()
    runs = [once()]
    while len(runs) < space.turns and sum(run.seconds for run in runs) < _ENOUGH_SECONDS:
        runs.append(once())
    return Result(runs)
