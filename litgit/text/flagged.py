"""Carrying the injection scan's warning along with a passage, and leaving flagged sentences out of generated text."""

import math

from litgit.text.injection import Flag, ScanTimeoutError, scan

_AROUND, _LONG_LINE = 1000, 4000  # characters
_UNSCANNED = Flag(1, 1, "unscanned", False, "the injection scan ran out of time on it", "", "")


def flag_at(text: str, start: int, end: int) -> Flag | None:
    """The strongest flag on the lines that hold these characters. Its lines count from the first of those."""
    low, high = _surroundings(text, start, end)
    line_start, line_end = max(low, text.rfind("\n", low, start) + 1), _line_end(text, end, high)
    try:
        flags = scan(text[low:high]) if _may_be_flagged(text[low:high], line_start - low, line_end - low) else []
    except ScanTimeoutError:
        return _UNSCANNED
    if not flags:
        return None
    first = text.count("\n", low, start) + 1
    last = first + text.count("\n", start, max(start, end - 1))
    touching = [flag for flag in flags if flag.line <= last and first <= flag.last_line]
    best = max(touching, key=lambda flag: flag.is_strong, default=None)
    return best._replace(line=best.line - first + 1, last_line=best.last_line - first + 1) if best else None


def _surroundings(text: str, start: int, end: int) -> tuple[int, int]:
    """Whole lines where they are short, so that a flag's hash is the one that a scan of the whole text gives."""
    low, high = max(0, start - _AROUND), min(len(text), end + _AROUND)
    line_start = text.rfind("\n", max(0, low - _LONG_LINE), low) + 1
    if line_start or low <= _LONG_LINE:
        low = line_start
    return low, _line_end(text, high, min(len(text), high + _LONG_LINE))


def _line_end(text: str, start: int, limit: int) -> int:
    end = text.find("\n", start, limit)
    return limit if end < 0 else end


def _may_be_flagged(text: str, start: int, end: int) -> bool:
    """Judging is what costs, and most sentences that the gate suspects lie too far from these characters to matter."""
    from litgit.text.injection.gate import excerpts

    return any(first <= end and start <= last for first, last in excerpts(text, math.inf))


def of_a_source(flag: Flag) -> Flag:
    """With a hash of its own, so that to accept a paper's words is not to accept them in a file that agents load."""
    import hashlib

    return flag._replace(hash=hashlib.sha256(f"source {flag.hash}".encode()).hexdigest()[: len(flag.hash)])


def warning_at(text: str, start: int, end: int, lines_around: int = 0) -> str | None:
    for _ in range(lines_around):
        start = max(0, text.rfind("\n", 0, start))
        start, end = text.rfind("\n", 0, start) + 1, text.find("\n", end + 1) + 1 or len(text)
    return flag.why if (flag := flag_at(text, start, end)) else None


def warning_in(text: str) -> str | None:
    return warning_at(text, 0, len(text))


def warnings_by_line(text: str, first_line: int) -> list[str]:
    try:
        return [f"L{flag.line + first_line - 1} may be an injection: {flag.why}." for flag in scan(text)]
    except ScanTimeoutError as error:
        return [f"{error}."]


def without_flagged(prose: str) -> str:
    """Of one line of prose. Two sentences that come together may be flagged in turn, so it goes on until none is."""
    try:
        if not scan(prose):
            return prose
        from litgit.text.sentences import split_sentences

        sentences = split_sentences(prose)
        while flags := scan("\n".join(sentences)):
            lines = {line for flag in flags for line in range(flag.line, flag.last_line + 1)}
            sentences = [sentence for line, sentence in enumerate(sentences, 1) if line not in lines]
        return "" if scan(rest := " ".join(sentences)) else rest
    except ScanTimeoutError:
        return ""
