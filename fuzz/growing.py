"""Finding time that grows faster than the input: a long run is put into a seed, and then made four times longer."""

from collections.abc import Sequence
from random import Random

from fuzz.mutating import Gap, with_a_gap
from fuzz.watching import HANG_SECONDS, Watch

_RUN_BYTES = (2_000, 8_000, 32_000, 128_000)
# Four times the input takes four times as long if the parser is linear, and sixteen times if it is quadratic.
_SUSPECT_RATIO, _PROVEN_RATIO = 6.5, 9
_NOISE_SECONDS, _PROVEN_SECONDS = 0.003, 0.15


def grow(watch: Watch, seeds: Sequence[bytes], seconds: float, chance: Random) -> None:
    usual = {seed: min(watch.run(seed), watch.run(seed)) for seed in seeds}
    while watch.seconds < seconds:
        seed = chance.choice(seeds)
        _lengthen(watch, with_a_gap(seed, chance), usual[seed])


def _lengthen(watch: Watch, gap: Gap, usual: float) -> None:
    last = 0.0
    for size in _RUN_BYTES:
        data = gap.filled(size)
        took = watch.run(data) - usual
        if took < _NOISE_SECONDS or took < last * _SUSPECT_RATIO or took + usual >= HANG_SECONDS:
            return
        if any(fault.endswith(watch.busiest_line) for fault in watch.faults):
            return
        # Twice, since the garbage collector can hold up any one run.
        if last and took > (bar := max(last * _PROVEN_RATIO, _PROVEN_SECONDS)) and watch.run(data) - usual > bar:
            watch.report(f"more than linear time in {watch.busiest_line}", data)
            return
        last = took
