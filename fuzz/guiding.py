"""Fuzzing guided by coverage, with atheris. Its mutations take turns with those that know the parser's words."""

import ast
import gc
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from types import FunctionType
from typing import NoReturn

from fuzz.mutating import mutated
from fuzz.target import Target
from fuzz.watching import PACKAGE, Watch

_SPARE_BYTES = 1_000  # beyond the longest seed. Long inputs are slow, and are the other method's job
# Slow to instrument, and no guide to the parsers.
_NO_PARSERS = ("/injection/", "/git/")


def instrument(target: Target, scratch: Path) -> list[bytes]:
    """Instruments the modules that the target's seeds reach, and gives the words in their strings."""
    import atheris

    files: set[str] = set()
    sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
    try:
        for seed in target.seeds():
            target.run(seed, scratch)
    finally:
        sys.setprofile(None)
    files = {file for file in files if file.startswith(PACKAGE) and not any(part in file for part in _NO_PARSERS)}
    for function in gc.get_objects():
        if type(function) is FunctionType and function.__code__.co_filename in files:
            atheris.instrument_func(function)
    return sorted({word.encode() for file in files for word in _words_in(Path(file))})


def _words_in(module: Path) -> list[str]:
    nodes = ast.walk(ast.parse(module.read_bytes()))
    strings = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    # A string with a full stop is prose, for people.
    return [word for string in strings if not string.endswith(".") for word in re.findall(r"[A-Za-z][\w-]+", string)]


def explore(
    watch: Watch, inputs: Path, words: Sequence[bytes], seconds: float, chance: Random, leave: Callable[[], NoReturn]
) -> None:
    """libFuzzer never returns, so `leave` ends the process. Inputs that reach new code are added to `inputs`."""
    import atheris

    def try_one(data: bytes) -> None:
        watch.run(data)
        if watch.seconds > seconds:
            leave()

    def mutate(data: bytes, most_bytes: int, _: int) -> bytes:
        changed: bytes = atheris.Mutate(data, most_bytes) if chance.random() < 0.3 else mutated(data, chance, words)
        return changed[:most_bytes]

    longest = max(map(len, watch.target.seeds())) + _SPARE_BYTES
    options = [f"-max_len={longest}", "-len_control=0", "-timeout=3600", f"-seed={chance.randrange(1, 1 << 31)}"]
    options.append(f"-artifact_prefix={watch.kept}/{watch.target.name}.")
    atheris.Setup([sys.argv[0], *options, str(inputs)], try_one, custom_mutator=mutate)
    atheris.Fuzz()
