"""The items of a JSON file one by one, so that a syntax error costs only the item that has it."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from litgit.bibliography.recognising import CSL_WRAPPER
from litgit.corpus.jsonfile import JsonError, parse_json

UNCLOSED = "ends before its list is closed, so it may be cut short"

_GAP = re.compile(r"(?:[\s,\ufeff]++|(?://|#).*|/\*(?s:.*?)(?:\*/|\Z))*+")  # with comments, which people add
_OBJECT_START = re.compile(r'\{\s*"([^"\n]{0,40})"\s*:')
_ID = re.compile(r'"id"\s*:\s*"([^"\\\n]{1,200})"')
_FIRST_WINDOW = 1 << 13
_DECODER = json.JSONDecoder(strict=False)


class Item(NamedTuple):
    line: int
    value: Any
    fault: str | None = None  # with one, `value` is the item's id, if that can be seen


def scan_items(text: str, nesting: int) -> Iterator[Item]:
    """Of a list, of a list under `items` or `references`, of several lists in a row, or one item alone."""
    at = _skip_gap(text, 0)
    if text.startswith("{", at) and not _is_item(_value_at(text, at)[0]) and (wrapper := CSL_WRAPPER.search(text)):
        at = wrapper.end()
    is_listed = text.startswith("[", at)
    at += is_listed
    line, counted_to = 1, 0
    while (at := _skip_gap(text, at)) < len(text):
        line, counted_to = line + text.count("\n", counted_to, at), at
        if text[at] == "]":
            at, is_listed = _skip_gap(text, at + 1), False
            if not text.startswith("[", at):
                return
            at, is_listed = at + 1, True
            continue
        end = _value_at(text, at)[1] or _next_item(text, at)
        item = _parsed(text[at:end], line, nesting)
        yield item
        at, is_listed = end, is_listed and not (item.fault and end == len(text))
    if is_listed:
        yield Item(line, None, UNCLOSED)


def _parsed(written: str, line: int, nesting: int) -> Item:
    try:
        return Item(line, parse_json(written.rstrip().removesuffix(",").encode(), nesting))
    except JsonError as error:
        key = _ID.search(written)
        reason = str(error).replace("the file ends", "it ends")
        return Item(line, key and key[1], f"is not valid JSON at line {line + error.line - 1}: {reason}")


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _value_at(text: str, at: int) -> tuple[Any, int | None]:
    """The value and its end. A window keeps each error cheap, for the decoder counts the lines before one."""
    size = _FIRST_WINDOW
    while True:
        window = text[at : at + size]
        try:
            value, end = _DECODER.raw_decode(window)
        except json.JSONDecodeError as error:
            is_cut = error.pos > len(window) - 10 or error.msg.startswith("Unterminated")
            if not is_cut or at + size >= len(text):
                return None, None
            size *= 8
        except (ValueError, RecursionError):
            return None, None
        else:
            # After a brace too many, the rest of the item follows.
            follows = _skip_gap(text, at + end)
            is_early = isinstance(value, dict) and text[follows : follows + 1] in ('"', "}")
            return value, None if is_early else at + end


def _next_item(text: str, broken: int) -> int:
    """Where the item after a broken one starts: at an object that begins as that did, or that is a whole item."""
    own = _OBJECT_START.match(text, broken)
    for found in _OBJECT_START.finditer(text, broken + 1):
        before = text[max(broken, found.start() - 200) : found.start()].rstrip()
        if before.endswith((":", "[")):
            continue
        if (own and found[1] == own[1]) or _is_item(_value_at(text, found.start())[0]):
            return found.start()
    return len(text)


def _is_item(value: Any) -> bool:
    return isinstance(value, dict) and len(value.keys() & {"id", "type", "title"}) > 1 and "items" not in value
