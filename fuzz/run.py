"""Fuzz litgit's parsers, each for a bounded time. Needs Linux or macOS, and atheris for the method `coverage`.

A fault is an exception other than the parser's own clear error, a hang, time that grows faster than the input, great
memory, or a broken promise such as a lost entry or a failed round trip. The status is 1 if there is one.
"""

import argparse
import gc
import hashlib
import json
import os
import resource
import sys
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NoReturn

from fuzz.growing import grow
from fuzz.guiding import explore, instrument
from fuzz.target import Target
from fuzz.targets import TARGETS
from fuzz.watching import Watch

METHODS = ("growth", "coverage")  # in this order, since instrumented code is too slow to time
_SAMPLE_BYTES, _MOST_SAMPLES = 2_000, 10
_GRACE_SECONDS = 60


def main() -> int:
    options = _options()
    os.environ["LITGIT_OFFLINE"] = "1"
    targets = [TARGETS[name] for name in options.targets or TARGETS]
    with tempfile.TemporaryDirectory(prefix="litgit-fuzz-") as scratch:
        for file in options.replay:
            TARGETS[file.name.partition(".")[0]].run(file.read_bytes(), Path(scratch))
        if options.replay:
            return 0
        (options.work / "faults").mkdir(parents=True, exist_ok=True)
        print(f"{'target':<22}{'method':<10}{'CPU s':>7}{'runs':>9}{'faults':>8}", flush=True)
        methods = [method for method in METHODS if options.method in (None, method)]
        return max([_fuzz(target, method, options, Path(scratch)) for method in methods for target in targets])


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Targets: {', '.join(TARGETS)}.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="all, if none is named")
    parser.add_argument("--seconds", type=float, default=10, help="of CPU time, for each target and method (10)")
    parser.add_argument("--method", choices=METHODS, help="long runs at growing sizes, or atheris (both)")
    parser.add_argument("--seeds", type=Path, metavar="FOLDER", help="real files, to take further seeds from")
    parser.add_argument("--random-seed", type=int, default=None, metavar="N", help="to repeat the same choices")
    parser.add_argument("--work", type=Path, default=Path("build/fuzz"), help="keeps inputs and faults (build/fuzz)")
    parser.add_argument("--replay", type=Path, nargs="+", default=[], metavar="FILE", help="run kept faults again")
    options = parser.parse_args()
    if unknown := [name for name in options.targets if name not in TARGETS]:
        parser.error(f"no such target: {', '.join(unknown)}; --help lists them")
    return options


def _fuzz(target: Target, method: str, options: argparse.Namespace, scratch: Path) -> int:
    """In a process of its own, so that a crash or a leak is this target's alone."""
    for seed in target.seeds():
        target.run(seed, scratch)
    words = instrument(target, scratch) if method == "coverage" else []
    result, log = scratch / "result.json", options.work / f"{target.name}.log"
    result.unlink(missing_ok=True)
    if not (child := os.fork()):
        try:
            gc.freeze()  # or each collection would go through all that is loaded, and upset the timing
            os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644), sys.stderr.fileno())
            _work(Watch(target, scratch, options.work / "faults"), method, options, words, result)
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.waitpid(child, 0)
    seconds, runs, faults = json.loads(result.read_text()) if result.exists() else (0, 0, {"it died": str(log)})
    print(f"{target.name:<22}{method:<10}{seconds:>7.1f}{runs:>9}{len(faults):>8}", flush=True)
    for fault, file in faults.items():
        print(f"    {fault}: {file}", flush=True)
    return 1 if faults else 0


def _work(watch: Watch, method: str, options: argparse.Namespace, words: list[bytes], result: Path) -> NoReturn:
    def leave() -> NoReturn:
        result.write_text(json.dumps([watch.seconds, watch.runs, watch.faults]))
        os._exit(0)

    # No signal handler runs during a hang inside a compiled library.
    resource.setrlimit(resource.RLIMIT_CPU, (int(options.seconds) + _GRACE_SECONDS,) * 2)
    target, chance = watch.target, Random(options.random_seed)
    if method == "growth":
        grow(watch, target.seeds(), options.seconds, chance)
    else:
        inputs = options.work / "inputs" / target.name
        inputs.mkdir(parents=True, exist_ok=True)
        for seed in (*target.seeds(), *_samples(target, options.seeds, chance)):
            (inputs / hashlib.sha256(seed).hexdigest()).write_bytes(seed)
        explore(watch, inputs, words, options.seconds, chance, leave)
    leave()


def _samples(target: Target, folder: Path | None, chance: Random) -> Iterator[bytes]:
    """The start of each file, since short inputs run quickly."""
    files = sorted(file for file in folder.rglob("*") if file.name.endswith(target.suffixes)) if folder else []
    for file in chance.sample(files, min(len(files), _MOST_SAMPLES)):
        if file.is_file():
            yield file.read_bytes()[:_SAMPLE_BYTES]


if __name__ == "__main__":
    sys.exit(main())
