"""The options of `litgit edit` that make one side's changes to a record again."""

import json
import re
from typing import Any

from litgit.bibliography.entry import MARKED_UP
from litgit.corpus.record import Record
from litgit.editing.field_types import field_named, type_of, typed_items, typed_value
from litgit.errors import LitgitError
from litgit.reconciling.objects import Fields, canonical
from litgit.reconciling.records import SETS

_PLAIN_NAME = re.compile(r"[a-z][a-z0-9_]{0,60}")
_LONGEST = 300


def is_pasteable(word: str) -> bool:
    """Whether quoting is enough. Some shells read a backslash even between single quotes."""
    return word.isprintable() and "\\" not in word


def edit_options(key: str, base: Fields, edited: Fields) -> list[str]:
    """None at all unless the command would give the very value, and is safe to paste."""
    try:
        is_plain = _PLAIN_NAME.fullmatch(key) and field_named(key, (), force=False) == key
    except LitgitError:
        return []
    options = _options(key, base, edited) if is_plain else []
    return options if all(is_pasteable(word) and len(word) <= _LONGEST for word in options) else []


def _options(key: str, base: Fields, edited: Fields) -> list[str]:
    value, kind = edited.get(key), type_of(key, None)
    if (key,) in SETS:
        old, new = Record(base).texts(key), Record(edited).texts(key)
        steps = [("--add", item) for item in new if item not in old]
        steps += [("--drop", item) for item in old if item not in new]
        is_exact = (value or []) == new and all(typed_items(key, item) == [item] for _, item in steps)
        return [word for option, item in steps for word in (option, f"{key}={item}")] if is_exact else []
    if value in (None, "", []):
        return ["--unset", key]
    typed = _typed(value)
    is_read_as_latex = key in MARKED_UP and not set(typed).isdisjoint("${}")
    if kind == "object" or is_read_as_latex or canonical(typed_value(key, typed, kind)) != canonical(value):
        return []
    has_more = key == "authors" and edited.get("more_authors") is True  # which setting the authors would clear
    return ["--set", f"{key}={typed}", *(["--set", "more_authors=true"] if has_more else [])]


def _typed(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
