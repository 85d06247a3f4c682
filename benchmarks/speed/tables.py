"""The results as Markdown, and which targets they miss."""

import os
import platform
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence

from benchmarks.speed.rows import GROWTH_ALLOWANCE, MOST_MEGABYTES, Row
from benchmarks.timing import PROJECT, SEES_PROCESS_TREES, Result, run

# Each row's result at each size, from the smallest up. A string says why there is none.
Outcomes = Mapping[Row, Mapping[int, Result | str]]
_VERSION_FLAGS = {"git": "--version", "rg": "--version", "pdftotext": "-v", "papis": "--version"}


def against_peers(outcomes: Outcomes) -> str:
    lines = []
    for row, by_size in outcomes.items():
        target = f"{row.target:g}" if row.target else "none"
        for size, result in by_size.items() if row.peer else ():
            if isinstance(result, str):
                figures = ["", "", "", target, result, ""]
            else:
                times = [duration(result.seconds), duration(result.peer_seconds)]
                holds = _verdict(result.ratio <= row.target) if row.target else ""
                figures = [*times, f"{result.ratio:.2f}", target, holds, f"{result.megabytes:,.0f} MB"]
            lines.append([row.work, row.peer, f"{size:,}", *figures])
    return _table(["work", "against", "sources", "litgit", "peer", "ratio", "at most", "holds", "memory"], lines)


def growth_and_memory(outcomes: Outcomes, sizes: Sequence[int]) -> str:
    lines = []
    for row, by_size in outcomes.items():
        times = [result if isinstance(result, str) else duration(result.seconds) for result in by_size.values()]
        results = [result for result in by_size.values() if isinstance(result, Result)]
        growth = _growth(by_size)
        grown = [f"{growth:.1f}", _verdict(growth <= _most_growth(sizes))] if growth else ["", ""]
        peak = max((result.megabytes for result in results), default=0)
        memory = [f"{peak:,.0f} MB", _verdict(peak <= MOST_MEGABYTES)] if peak else ["", ""]
        lines.append([row.work, *times, *(grown if len(sizes) > 1 else ()), *memory])
    growing = ["growth", f"at most {_most_growth(sizes):g}"] if len(sizes) > 1 else []
    return _table(["work", *(f"{size:,} sources" for size in sizes), *growing, "memory", "at most 1 GB"], lines)


def misses(outcomes: Outcomes, sizes: Sequence[int]) -> list[str]:
    """A ratio counts at the largest size only: in a small corpus, starting Python is most of the time."""
    missed = []
    for row, by_size in outcomes.items():
        results = [result for result in by_size.values() if isinstance(result, Result)]
        if reasons := sorted({result for result in by_size.values() if isinstance(result, str)}):
            missed.append(f"{row.name} ({'; '.join(reasons)})")
            continue
        if row.target and results[-1].ratio > row.target:
            missed.append(f"{row.name} (ratio {results[-1].ratio:.2f})")
        if (growth := _growth(by_size)) and growth > _most_growth(sizes):
            missed.append(f"{row.name} (growth {growth:.1f})")
        if (peak := max(result.megabytes for result in results)) > MOST_MEGABYTES:
            missed.append(f"{row.name} ({peak:,.0f} MB)")
    return missed


def method(turns: int, pdfs: str) -> str:
    programs = [f"Python {platform.python_version()}"]
    for name, flag in _VERSION_FLAGS.items():
        # pdftotext prints its version to standard error.
        printed = run(PROJECT, "sh", "-c", f"{name} {flag} 2>&1").output if shutil.which(name) else ""
        if version := re.search(r"(?:version|ripgrep) (\d[\d.]*)", printed):
            programs.append(f"{name} {version[1]}")
    memory = (
        "resident memory of all of litgit's processes together, with mapped files, and shared pages once"
        if SEES_PROCESS_TREES
        else "resident memory of litgit's largest process"
    )
    return (
        f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores; {', '.join(programs)}.\n"
        f"Times are wall times. litgit and its peer run in turns, {turns} each for a quick command. A ratio is the "
        f"median of the turns' ratios.\nMemory is the peak {memory}.\nThe texts are invented, about 60 KB each. {pdfs}"
    )


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms"
    return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.1f} s"


def _growth(by_size: Mapping[int, Result | str]) -> float | None:
    small, large = by_size[min(by_size)], by_size[max(by_size)]
    if len(by_size) == 1 or isinstance(small, str) or isinstance(large, str):
        return None
    return large.seconds / small.seconds


def _most_growth(sizes: Sequence[int]) -> float:
    return GROWTH_ALLOWANCE * max(sizes) / min(sizes)


def _verdict(holds: bool) -> str:
    return "yes" if holds else "**no**"


def _table(heads: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    body = [f"| {' | '.join(cells)} |" for cells in lines]
    return "\n".join([f"| {' | '.join(heads)} |", f"|{' --- |' * len(heads)}", *body]) if body else ""
