"""Adding and removing entries in a sub-index's own text, so that every other byte stays as it is."""

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from litgit.corpus.references import exact_text
from litgit.errors import LitgitError
from litgit.project.subindex import REASON_KEYS, SubIndex, parse_sub_index

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\[\],:]|[^\s\ufeff"{}\[\],:]+')
_LINE_END = re.compile(r"(?<!\r)\r*+\n|\r")
_ESCAPED_LETTER = re.compile(r"(?<!\\)(?:\\\\)*\\u(?!00[0-7])([0-9a-fA-F]{4})")
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})|\\.")


class _Span(NamedTuple):
    start: int
    end: int


class _Layout(NamedTuple):
    """The white space of an object."""

    opening: str
    colon: str
    comma: str
    closing: str


def reason_key(index: SubIndex) -> str:
    """The one that most entries use; of equals, the one used last."""
    used = Counter(key for entry in reversed(index.entries) for key in REASON_KEYS if key in entry.fields)
    return used.most_common(1)[0][0] if used else REASON_KEYS[0]


def with_entries(index: SubIndex, added: Sequence[dict[str, str]]) -> SubIndex:
    """With these at the end, laid out and escaped like those before them."""
    text, encoding = exact_text(index.content)
    if index.pointer and "entries" not in index.value:
        text = _with_empty_list(text)
    listing = _entries_span(text)
    items = _children(text, listing)
    model = next((item for item in reversed(items) if text[item.start] == "{" and _children(text, item)), None)
    before, layout, after = _fresh_layout(text, listing)
    if items:
        before = _space_before(text, items[-1].start)
    if model:
        layout, order = _layout_of(text, model), list(json.loads(text[model.start : model.end]))
        added = [_in_order(fields, order) for fields in added]
        if len(items) == 1 and not _LINE_END.search(before):  # no comma between entries to go by
            before = " " * layout.comma.endswith(" ")
    written = ",".join(before + _object(fields, layout) for fields in added)
    written = _escaped_like(text, encoding, written)
    if items:
        text = f"{text[: items[-1].end]},{written}{text[items[-1].end :]}"
    elif added:
        text = f"{text[: listing.start + 1]}{written}{after}{text[listing.end - 1 :]}"
    return _proved(index, text, encoding, [*(entry.written for entry in index.entries), *added])


def without_entries(index: SubIndex, numbers: Collection[int]) -> SubIndex:
    text, encoding = exact_text(index.content)
    for number in sorted(numbers, reverse=True):
        listing = _entries_span(text)
        items = _children(text, listing)
        if number:
            start, end = items[number - 1].end, items[number].end
        else:
            start, end = (items[0].start, items[1].start) if items[1:] else (listing.start + 1, listing.end - 1)
        text = text[:start] + text[end:]
    return _proved(index, text, encoding, [entry.written for entry in index.entries if entry.number not in numbers])


def entry_lines(index: SubIndex) -> list[int]:
    """The line on which each entry starts."""
    if not index.entries:
        return []
    text, lines, line, counted_to = exact_text(index.content)[0], [], 1, 0
    for item in _children(text, _entries_span(text)):
        line += len(_LINE_END.findall(text, counted_to, item.start))
        counted_to = item.start
        lines.append(line)
    return lines


def _proved(index: SubIndex, text: str, encoding: str, entries: list[Any]) -> SubIndex:
    """Nothing is handed on that reads back as anything but what was meant."""
    changed = parse_sub_index(index.root, text.encode(encoding, "surrogateescape"))
    if changed.value != ({**index.value, "entries": entries} if index.pointer else entries):
        raise LitgitError(f"{index.path} cannot be changed without harm to the rest of it. Save it as UTF-8.")
    return changed


def _whole(text: str) -> _Span:
    return _Span(len(text) - len(text.lstrip("\ufeff \t\r\n")), len(text.rstrip()))


def _children(text: str, span: _Span) -> list[_Span]:
    """The items of a list; or an object's keys and values, in turn."""
    found, depth, start = [], 0, 0
    for token in _TOKEN.finditer(text, span.start + 1, span.end - 1):
        start = start if depth else token.start()
        depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
        if not depth and token[0] not in (",", ":"):
            found.append(_Span(start, token.end()))
    return found


def _entries_span(text: str) -> _Span:
    whole = _whole(text)
    if text[whole.start] == "[":
        return whole
    parts = _children(text, whole)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return next(value for key, value in pairs if json.loads(text[key.start : key.end]) == "entries")


def _with_empty_list(text: str) -> str:
    whole = _whole(text)
    if not (parts := _children(text, whole)):
        return f'{text[: whole.start + 1]}"entries": []{text[whole.start + 1 :]}'
    layout = _layout_of(text, whole)
    return f'{text[: parts[-1].end]}{layout.comma}"entries"{layout.colon}[]{text[parts[-1].end :]}'


def _space_before(text: str, place: int) -> str:
    return text[len(text[:place].rstrip()) : place]


def _layout_of(text: str, span: _Span) -> _Layout:
    parts = _children(text, span)
    opening, colon = text[span.start + 1 : parts[0].start], text[parts[0].end : parts[1].start]
    usual = "," + (opening if _LINE_END.search(opening) else " " * colon.endswith(" "))
    comma = text[parts[1].end : parts[2].start] if parts[2:] else usual
    return _Layout(opening, colon, comma, text[parts[-1].end : span.end - 1])


def _fresh_layout(text: str, listing: _Span) -> tuple[str, _Layout, str]:
    """For the first entry: what goes before it, in it and after it."""
    line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
    line = _LINE_END.split(text[: listing.start])[-1]
    margin = line[: len(line) - len(line.lstrip(" \t"))]
    outer, step = line_end + margin, margin or "  "
    inner = outer + step * 2
    return outer + step, _Layout(inner, ": ", f",{inner}", outer + step), outer


def _in_order(fields: dict[str, str], order: list[str]) -> dict[str, str]:
    if not set(fields) <= set(order):
        return fields
    return {key: fields[key] for key in order if key in fields}


def _object(fields: dict[str, str], layout: _Layout) -> str:
    pairs = (f'"{key}"{layout.colon}{json.dumps(value, ensure_ascii=False)}' for key, value in fields.items())
    return f"{{{layout.opening}{layout.comma.join(pairs)}{layout.closing}}}"


def _escaped_like(text: str, encoding: str, written: str) -> str:
    escapes = _ESCAPED_LETTER.findall(text)
    # In an older encoding, one more letter could change what the file is taken for.
    is_legacy = not encoding.startswith("utf") or re.search("[\udc80-\udcff]", text)
    if not is_legacy and not (escapes and text.lstrip("\ufeff").isascii()):
        return written
    written = re.sub(r"[^\x00-\x7f]", lambda letter: json.dumps(letter[0])[1:-1], written)
    if "".join(escapes).isupper():
        return _ESCAPE.sub(lambda escape: f"\\u{escape[1].upper()}" if escape[1] else escape[0], written)
    return written
