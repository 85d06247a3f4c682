"""Strike a command at every step of its writing, and see that the corpus ends as it was or as it should be.

python -m benchmarks.faults.every_step [--commands import rename ...] [--faults kill full-disk ctrl-c] [--every N]

The steps are those of a recorded run. To be quick, the corpus has no hook and converts without workers; `stress.py`
has both.
"""

import argparse
import json
import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.faults.faulting import (
    Ended,
    Fault,
    Kind,
    convert_in_process,
    git,
    litgit,
    prepare_process,
    require,
    require_sound,
    succeed,
    write_paper,
)

_QUOTE = "The lag grows with depth in every basin."
_COMMANDS = {
    "import": ["import", "../new"],
    "rename": ["rename", "tides", "currents", "--id"],
    "merge": ["merge", "tides", "waves", "--yes"],
    "remove": ["remove", "waves"],
    "convert": ["convert", "waves", "--from", "../better.md", "--force"],
    "claim-add": ["claim", "add", "the-lag", "tides", f"--quote={_QUOTE}", "--verdict=weaker", "--rationale=Basins."],
}
_KINDS: list[Kind] = ["kill", "full-disk", "ctrl-c"]


def build(home: Path) -> Path:
    """Two sources, a finding, and staged work of the user's. `new/` has two papers, and a new copy of an old one."""
    corpus, new = home / "model", home / "new"
    new.mkdir()
    succeed(home, "init", corpus)
    shutil.rmtree(corpus / ".git/hooks")
    sentences = ["The sea rises twice a day along this coast.", _QUOTE]
    tides = write_paper(new / "tides.md", "Tides", *sentences)
    for name, paper in {"tides": tides, "waves": write_paper(home / "waves.md", "Waves", "Waves break.")}.items():
        succeed(corpus, "rename", succeed(corpus, "import", paper, "--json").answer["items"][0]["id"], name, "--id")
    succeed(corpus, "claim", "The lag grows with depth")
    write_paper(tides, "Tides", *sentences, "So it is.")
    write_paper(home / "better.md", "Waves", "Waves break.", "Then they run up the beach.")
    for title in ("Eddies", "Storms"):
        write_paper(new / f"{title}.md", title, f"{title} stir the water.")
    (corpus / "draft.txt").write_text("Staged, and not litgit's to commit.\n")
    git(corpus, "add", "draft.txt")
    return corpus


def files_of(corpus: Path) -> dict[str, object]:
    paths = (path for name in ("sources", "findings", "pdfs") for path in (corpus / name).rglob("*"))
    return {
        str(path.relative_to(corpus)): os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes()
        for path in paths
    }


def state_of(corpus: Path) -> tuple[object, ...]:
    return files_of(corpus), git(corpus, "log", "--format=%T %s"), git(corpus, "status", "--porcelain")


class Trials:
    def __init__(self, model: Path, words: list[str]) -> None:
        self._model, self._words = model, words
        corpus = self._fresh()
        self._before = state_of(corpus)
        self.recorded = succeed(corpus, *words)
        self._after = state_of(corpus)
        require(self._before != self._after, "the command changes nothing")
        # Each trial must end in these very files, so this speaks for all.
        succeed(corpus, "check")

    def strike(self, fault: Fault) -> str:
        corpus = self._fresh()
        struck = litgit(corpus, *self._words, fault=fault)
        require(len(struck.steps) > fault.step, "the step was never reached")
        require(struck.status == {"kill": -9, "ctrl-c": 130}.get(fault.kind, struck.status), struck.said)
        if struck.status == 0 and "could not be put under pdfs/" in struck.said:
            succeed(corpus, "relink", "../new")
        was_half_done = state_of(corpus) not in (self._before, self._after)
        said = self._read(corpus) if fault.step % 2 else ""
        said += succeed(corpus, "commit").said
        state = state_of(corpus)
        require(state in (self._before, self._after), f"neither as it was nor as it should be: {said}")
        require(struck.status != 0 or state == self._after, "it claimed a success that was none")
        if was_half_done and fault.kind == "kill":
            require(("Finished" if state == self._after else "Rolled back") in said, f"it does not say which: {said}")
        if state == self._before:
            self._repeat(corpus, struck)
        require_sound(corpus)
        return "as it was" if state == self._before else "as it should be"

    def _read(self, corpus: Path) -> str:
        """Every other time, a command that only reads comes first."""
        said, files = succeed(corpus, "list").said, files_of(corpus)
        require(files in (self._before[0], self._after[0]) or "pdfs/" in said, "a reader saw a half-written corpus")
        return said

    def _repeat(self, corpus: Path, struck: Ended) -> None:
        again = succeed(corpus, *self._words)
        require(state_of(corpus) == self._after, "running it again gives another result")
        if self._words[0] == "import":
            # On a full disk, one conversion may have found no room.
            extra = struck.conversions + again.conversions - self.recorded.conversions
            require(extra == 0 or (extra == 1 and struck.status > 0), f"{extra} conversions were repeated")
            require(not (corpus / ".litgit/conversions").exists(), "conversions were left behind")

    def _fresh(self) -> Path:
        corpus = self._model.with_name("corpus")
        shutil.rmtree(corpus, ignore_errors=True)
        return shutil.copytree(self._model, corpus, symlinks=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", nargs="+", choices=_COMMANDS, default=list(_COMMANDS))
    parser.add_argument("--faults", nargs="+", choices=_KINDS, default=_KINDS)
    parser.add_argument("--every", type=int, default=1, help="strike only at every Nth step")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        prepare_process(Path(home))
        convert_in_process()
        model, turn = build(Path(home)), 0
        for command in arguments.commands:
            trials = Trials(model, _COMMANDS[command])
            for kind in arguments.faults:
                ends, turn = Counter[str](), turn + 1
                for step, name in list(enumerate(trials.recorded.steps))[turn % arguments.every :: arguments.every]:
                    try:
                        ends[trials.strike(Fault(kind, step))] += 1
                    except AssertionError as error:
                        raise SystemExit(f"{command}, {kind} at step {step} ({name}): {error}") from None
                print(json.dumps({"command": command, "fault": kind, "steps": len(trials.recorded.steps), **ends}))


if __name__ == "__main__":
    main()
