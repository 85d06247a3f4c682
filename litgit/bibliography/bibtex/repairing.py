"""The fields of an entry whose braces or quotes do not pair, found by where they start."""

import re
from itertools import pairwise

from litgit.bibliography.bibtex.expressions import Expressions, UnreadableError, field_name

_FIELD_START = re.compile(r"""(?:^[ \t,]*+|(?<=[}"\d]),[ \t]*+|,[ \t]*+(?=[\w-]++[ \t]*=[ \t]*[{"]))""", re.MULTILINE)
_FIELD = re.compile(rf"{_FIELD_START.pattern}([A-Za-z][\w-]*+(?: \d+)?)[ \t]*+=\s*+", re.MULTILINE)
_AFTER_VALUE = re.compile(r"(?:[\s,]++|%[^\n]*+)*+(?:[})]|\Z)")


def repaired_fields(values: Expressions, at: int, limit: int, closer: str, remarks: list[str]) -> list[tuple[str, str]]:
    starts = list(_FIELD.finditer(values.text, at, limit))
    fields = []
    for start, following in pairwise([*starts, None]):
        assert start
        name, end = field_name(start[1]), following.start() if following else limit
        value = _sound_value(values, start.end(), end, name, remarks, is_last=not following)
        if value is None:
            written = values.text[start.end() : end]
            value = _mended(written if following else _without_closer(written, closer, name))
        fields.append((name, value))
    return fields


def _sound_value(values: Expressions, at: int, end: int, name: str, remarks: list[str], is_last: bool) -> str | None:
    own: list[str] = []
    try:
        value, stop = values.read(at, end, name, own)
    except UnreadableError:
        return None
    after = _AFTER_VALUE.match(values.text, stop, end)
    if not after or (not is_last and values.text[after.end() : end].strip("}, \t\n")):
        return None
    remarks += own
    return value


def _without_closer(written: str, closer: str, name: str) -> str:
    own_line = re.search(rf"^[ \t]*{re.escape(closer)}[ \t,]*$", written, re.MULTILINE)
    if own_line:
        return written[: own_line.start()]
    if closer not in written:
        # Half a title or half a DOI would pass for the whole.
        raise UnreadableError(f"is cut off in its {name}")
    return written.rpartition(closer)[0]


def _mended(written: str) -> str:
    text = written.strip().rstrip(",").strip()
    if text.startswith(("{", '"')):
        text = text[1:-1] if len(text) > 1 and text.endswith(("}", '"')) else text[1:]
    characters, opened = list(text), []
    for at, character in enumerate(text):
        if character == "{":
            opened.append(at)
        elif character == "}" and opened:
            opened.pop()
        elif character == "}":
            characters[at] = ""
    for at in opened:
        characters[at] = ""
    return "".join(characters)
