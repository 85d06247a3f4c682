"""Kill and race commands on one growing corpus, with its hook and real workers, and see that nothing is lost.

python -m benchmarks.faults.stress [--rounds 200] [--seed 1]

The seed fixes the commands, the faults and their steps. Where a delayed blow falls, and who wins a race, is up to the
machine. A round counts only if its blow fell before the command ended.
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from benchmarks.faults.faulting import (
    Fault,
    Kind,
    Running,
    git,
    litgit,
    prepare_process,
    require,
    require_sound,
    succeed,
    write_paper,
)

_KILLS: tuple[Kind, ...] = ("kill", "kill-group", "ctrl-c")
_TROUBLES = (*_KILLS, "litgit-race", "kill-group", "git-race", "kill")
_QUOTED = "quoted"
_USERS_WORK = "A  draft.txt\n"


@dataclass(frozen=True)
class Job:
    words: list[str]
    is_done: Callable[[], bool]


class Stress:
    """`_texts` is the model: each source that must be there, by its id, with sentences of which its text has one."""

    def __init__(self, home: Path, seed: int, rounds: int) -> None:
        self._home, self._corpus, self._random = home, home / "corpus", random.Random(seed)
        self._numbers = count(1)
        self._texts: dict[str, list[str]] = {}
        self._arriving: list[str] = []
        self._diary: list[str] = []
        self._quotes: list[str] = []
        self._steps: dict[str, list[str]] = {}
        self.tally = Counter[str]()
        succeed(home, "init", self._corpus)
        sentences = (f"The lag grows with depth in basin {n} too." for n in range(4 * rounds + 20))
        answer = succeed(self._corpus, "import", write_paper(home / "quoted.md", "Basins", *sentences), "--json").answer
        succeed(self._corpus, "rename", answer["items"][0]["id"], _QUOTED, "--id")
        succeed(self._corpus, "claim", "The lag grows with depth")
        (self._corpus / "draft.txt").write_text("Staged, and not litgit's to commit.\n")
        git(self._corpus, "add", "draft.txt")

    def round(self, trouble: str) -> bool:
        """Whether the trouble came about."""
        jobs, struck = [self._job()], True
        name = jobs[0].words[0]
        if name not in self._steps:
            self._steps[name], struck = succeed(self._corpus, *jobs[0].words).steps, False
        elif trouble == "litgit-race":
            jobs.append(self._import())
            for ended in [running.wait() for running in [Running(self._corpus, job.words) for job in jobs]]:
                require(ended.status == 0, ended.said)
        elif trouble == "git-race":
            self._race_with_git(jobs[0])
        else:
            fault = self._fault(_KILLS[_KILLS.index(trouble)], self._steps[name])
            struck = litgit(self._corpus, *jobs[0].words, fault=fault).status in (-9, 130)
        self._finish(jobs)
        self._verify()
        return struck

    def _fault(self, kind: Kind, steps: list[str]) -> Fault:
        in_git = [number for number, step in enumerate(steps) if step.startswith("git")]
        if self._random.random() < 0.4:
            return Fault(kind, self._random.choice(in_git), 10 ** self._random.uniform(-3, -0.4))
        return Fault(kind, self._random.randrange(len(steps)))

    def _race_with_git(self, job: Job) -> None:
        """The user commits by hand, again and again, for as long as litgit is at work."""
        running, until = Running(self._corpus, job.words), time.monotonic() + 60
        pauses, flags = random.Random(self._random.random()), self._random.choice([[], ["--no-verify"]])
        while running.is_alive() and time.monotonic() < until:
            line = f"Entry {len(self._diary)}.\n"
            with (self._corpus / "diary.txt").open("a") as diary:
                diary.write(line)
            for words in (["add", "diary.txt"], ["commit", "-m", "Diary", *flags, "--", "diary.txt"]):
                done = subprocess.run(["git", *words], cwd=self._corpus, capture_output=True)
            self._diary += [line] if done.returncode == 0 else []
            time.sleep(pauses.uniform(0, 1.5))
        ended = running.wait()
        require(ended.status == 0 or "`litgit commit` finishes" in ended.said, ended.said)
        committed = git(self._corpus, "show", "HEAD:diary.txt") if self._diary else ""
        require(all(line in committed for line in self._diary), "a commit of the user's was reverted")
        git(self._corpus, "add", "diary.txt")
        git(self._corpus, "commit", "--allow-empty", "--no-verify", "-m", "Diary", "--", "diary.txt")

    def _finish(self, jobs: list[Job]) -> None:
        ended = litgit(self._corpus, "commit")
        # git died in the instant in which its lock says nothing of its owner. litgit names it; the user deletes it.
        while ended.status and "git is locked by " in ended.said:
            lock = Path(ended.said.rpartition("git is locked by ")[2].partition(". If no other")[0])
            require(lock.name != "index.lock" and not lock.read_bytes(), f"{lock} should have been known for litgit's")
            lock.unlink()
            self.tally["locks deleted by hand"] += 1
            ended = litgit(self._corpus, "commit")
        require(ended.status == 0, ended.said)
        self.tally.update(word for word in ("Finished", "Rolled back", "locks were removed") if word in ended.said)
        for job in jobs:
            if not job.is_done():
                self.tally["run again"] += 1
                succeed(self._corpus, *job.words)

    def _verify(self) -> None:
        listed = {s["id"]: s["title"] for s in succeed(self._corpus, "list", "--json").answer["sources"]}
        for source, title in listed.items():
            if title in self._arriving:
                self._arriving.remove(title)
                self._texts[source] = [f"{title} says something."]
        require(not self._arriving and listed.keys() == {_QUOTED, *self._texts}, f"the sources are {listed}")
        for source, sentences in self._texts.items():
            require(any(self._has(f"sources/{source}/text.md", s) for s in sentences), f"{source} has lost its text")
            require((self._corpus / f"pdfs/{source}.md").exists(), f"{source} has lost its original")
        require(all(self._has(self._finding, quote) for quote in self._quotes), "a quote is lost")
        status = git(self._corpus, "status", "--porcelain")
        require(status == _USERS_WORK, f"git's status is {status}")
        succeed(self._corpus, "check")
        require_sound(self._corpus)

    def _job(self) -> Job:
        if len(self._texts) < 2:
            return self._import()
        source, other = self._random.sample(sorted(self._texts), 2)
        name = self._random.choice(["import", "import", "rename", "merge", "remove", "convert", "claim"])
        number = next(self._numbers)
        if name == "rename":
            new = f"renamed_{number}"
            self._texts[new] = self._texts.pop(source)
            return Job([name, source, new, "--id"], lambda: self._has(f"sources/{source}/source.json", '"moved_to"'))
        if name in ("merge", "remove"):
            self._texts[source] += self._texts.pop(other) * (name == "merge")
            words = [name, source, other, "--yes"] if name == "merge" else [name, other]
            return Job(words, lambda: not (self._corpus / f"sources/{other}/text.md").exists())
        if name == "convert":
            sentence = f"Version {number} says more."
            self._texts[source] = [sentence]
            file = write_paper(self._home / f"{number}.md", "Better", sentence)
            words = [name, source, "--from", str(file), "--force"]
            return Job(words, lambda: self._has(f"sources/{source}/text.md", sentence))
        if name == "claim":
            quote = f"The lag grows with depth in basin {number} too."
            self._quotes.append(quote)
            words = [name, "add", "the-lag", _QUOTED, "--quote", quote, "--verdict", "weaker", "--rationale", "One."]
            return Job(words, lambda: self._has(self._finding, quote))
        return self._import()

    def _import(self) -> Job:
        titles = [f"Paper {self._random.getrandbits(64):x}" for _ in range(self._random.randint(1, 2))]
        files = [write_paper(self._home / f"{title}.md", title, f"{title} says something.") for title in titles]
        self._arriving += titles
        flags = self._random.choice([[], [], ["--commit-each"], ["--copy"]])

        def is_done() -> bool:
            return titles[0] in succeed(self._corpus, "list", "--json").printed

        return Job(["import", *map(str, files), *flags], is_done)

    @property
    def _finding(self) -> str:
        return str(next((self._corpus / "findings").glob("the-lag*.md")))

    def _has(self, path: str, words: str) -> bool:
        return (self._corpus / path).is_file() and words in (self._corpus / path).read_text()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        prepare_process(Path(home))
        stress, troubles = Stress(Path(home), arguments.seed, arguments.rounds), Counter[str]()
        while troubles.total() < arguments.rounds:
            trouble = _TROUBLES[troubles.total() % len(_TROUBLES)]
            try:
                troubles[trouble] += stress.round(trouble)
            except AssertionError as error:
                raise SystemExit(f"round {troubles.total() + 1} ({trouble}): {error}") from None
        print(json.dumps({"rounds": troubles.total(), "troubles": troubles, "afterwards": stress.tally}))


if __name__ == "__main__":
    main()
