"""Looking at a value as BibTeX does: what stands in braces is one piece."""

import re

_BRACE = re.compile("[{}]")


def split_outside_braces(value: str, separator: re.Pattern[str]) -> list[str]:
    if "{" not in value:
        return separator.split(value)
    parts, start, counted, depth = [], 0, 0, 0
    for found in separator.finditer(value):
        depth += value.count("{", counted, found.start()) - value.count("}", counted, found.start())
        counted = found.start()
        if depth <= 0:
            parts.append(value[start : found.start()])
            start = found.end()
    return [*parts, value[start:]]


def is_one_group(value: str) -> bool:
    """Whether one pair of braces encloses it all."""
    if not value.startswith("{") or not value.endswith("}"):
        return False
    depth = 0
    for brace in _BRACE.finditer(value):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end() == len(value)
    return False


def without_outer_braces(value: str) -> str:
    """Those of `{\\em Salix}` stay, since they end the emphasis."""
    return value[1:-1].strip() if is_one_group(value) and not value.startswith("{\\") else value
