"""Reading JSON that people edit, and writing it the same way every time."""

import json
import math
import re
from collections.abc import Iterator
from json.encoder import encode_basestring
from typing import Any, Literal, NoReturn

from litgit.errors import LitgitError
from litgit.text.decoding import DecodingError, decode
from litgit.text.markers import CONFLICT_MARKER

Pointer = tuple[str | int, ...]
DEFAULT_NESTING = 200
_DEEPEST_FOREIGN_VALUE = 16

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\[\],:]|[^\s"{}\[\],:]+')
# It matches wherever it starts, also in a string that is never closed, so no stretch is read twice.
_NEXT_BRACKET = re.compile(r'(?:[^"{}\[\]]++|"(?:[^"\\]++|\\.)*+"?)*+(?:([{\[])|([}\]])|\Z)', re.DOTALL)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


class JsonError(LitgitError):
    """A file is not JSON that could be written back without loss."""

    def __init__(self, message: str, line: int = 1, kind: Literal["syntax", "conflict", "repeat"] = "syntax") -> None:
        super().__init__(message)
        self.line, self.kind = line, kind


class _RepeatedKeyError(Exception):
    pass


def parse_json(data: bytes, nesting: int = DEFAULT_NESTING) -> Any:
    try:
        text = decode(data).text
    except DecodingError as error:
        raise JsonError(f"the file {error}") from None
    if line := line_too_deep(text, nesting):
        raise JsonError(f"it is nested more than {nesting} levels deep (limits.nesting)", line)
    try:
        value = _DECODER.decode(text)
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise _explain(text, error) from None
    except _RepeatedKeyError:
        pointer, line = _first_repeat(text)
        raise JsonError(f'the field "{pointer[-1]}" is given twice', line, "repeat") from None
    except UnicodeEncodeError:
        raise JsonError("a \\u escape stands for half a character") from None
    except RecursionError:
        raise JsonError("lists and objects are nested too deeply") from None
    except ValueError:
        raise JsonError("a number is NaN, infinite or too long") from None
    return value


def dump_json(value: Any) -> bytes:
    return (_indented(value, "\n") + "\n").encode()


def line_of(data: bytes, pointer: Pointer) -> int:
    """The line on which a value stands in a file that parses; for one that is absent, that of what should hold it."""
    lines = dict(_walk(decode(data).text))
    while pointer and pointer not in lines:
        pointer = pointer[:-1]
    return lines.get(pointer, 1)


def line_too_deep(text: str, nesting: int) -> int | None:
    """The first line on which lists and objects are nested more than so many levels deep."""
    if text.count("[") + text.count("{") <= nesting:
        return None
    depth = 0
    for found in _NEXT_BRACKET.finditer(text):
        depth += bool(found[1]) - bool(found[2])
        if depth > nesting:
            return text.count("\n", 0, found.end()) + 1
    return None


def kept_shallow(value: Any) -> Any:
    """Another format's value, or its JSON as text if it is so deep that the record around it could pass the limit."""
    if not isinstance(value, dict | list):
        return value
    text = json.dumps(value, ensure_ascii=False)
    return text if line_too_deep(text, _DEEPEST_FOREIGN_VALUE) else value


def _indented(value: Any, margin: str) -> str:
    """What `json.dumps` gives with an indent of 2, in a third of its time."""
    if isinstance(value, str):
        return encode_basestring(value)
    inner = margin + "  "
    if isinstance(value, dict) and value:
        fields = [f"{encode_basestring(key)}: {_indented(item, inner)}" for key, item in value.items()]
        return f"{{{inner}{f',{inner}'.join(fields)}{margin}}}"
    if isinstance(value, list | tuple) and value:
        return f"[{inner}{f',{inner}'.join([_indented(item, inner) for item in value])}{margin}]"
    return str(value) if type(value) is int else json.dumps(value, allow_nan=False)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise _RepeatedKeyError
    return fields


def _finite(written: str) -> float:
    number = float(written)
    return number if math.isfinite(number) else _not_a_number(written)


def _not_a_number(written: str) -> NoReturn:
    raise ValueError(written)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_finite, parse_constant=_not_a_number)


def _explain(text: str, error: json.JSONDecodeError) -> JsonError:
    conflict = CONFLICT_MARKER.search(text)
    if conflict:
        return JsonError("it holds git's conflict markers", text.count("\n", 0, conflict.start()) + 1, "conflict")
    if not text.strip():
        return JsonError("the file is empty")
    before, after = text[: error.pos].rstrip(), text[error.pos :]
    # Python 3.13 points at the comma, and earlier versions at the bracket.
    if (before.endswith(",") and after[:1] in ("}", "]")) or "trailing comma" in error.msg:
        return JsonError("a comma stands after the last item", before.count("\n") + 1)
    if not after.strip():
        return JsonError("the file ends before its brackets are closed", before.count("\n") + 1)
    if after[0] in "“”„‘’'":
        return JsonError(f'JSON needs straight double quotes ("), not {after[0]}', error.lineno)
    reason = error.msg.removesuffix(" at").removesuffix(" starting")
    return JsonError(f"{reason[0].lower()}{reason[1:]} at column {error.colno}", error.lineno)


def _first_repeat(text: str) -> tuple[Pointer, int]:
    seen = set()
    for pointer, line in _walk(text):
        if pointer in seen:
            return pointer, line
        seen.add(pointer)
    raise AssertionError("the decoder saw a repeated key")


def _walk(text: str) -> Iterator[tuple[Pointer, int]]:
    """Each field and list item, with its line."""
    path: list[str | int] = []
    line, counted_to, previous = 1, 0, ""
    for match in _TOKEN.finditer(text):
        token = match[0]
        line += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        if token in ("}", "]"):
            path.pop()
        elif previous in ("{", "[", ","):
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else json.loads(token)
            yield tuple(path), line
        if token in ("{", "["):
            path.append("" if token == "{" else -1)
        previous = token
