"""Holding values against the JSON Schemas, and saying in plain words how one fails."""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from litgit.corpus.jsonfile import Pointer
from litgit.corpus.layout import ACCEPTED, CANDIDATES, DECISIONS, HARVEST, SEEDS, SETTINGS_FILE, TOPIC_TERMS
from litgit.corpus.plain_values import plainly_fits
from litgit.resources import read_resource
from litgit.text.wording import shorten

if TYPE_CHECKING:
    from jsonschema import ValidationError

SchemaName = Literal[
    "settings",
    "source",
    "topic-term",
    "accepted",
    "seed",
    "harvest",
    "candidate",
    "decision",
    "route",
    "card",
    "finding",
    "project",
    "library-manifest",
    "acceptance-suite",
    "acceptance-results",
]

# What a schema describes depends on the file: all of a JSON file, a line or row of a table, or Markdown's front matter.
_SCHEMAS: dict[str, SchemaName] = {
    re.escape(SETTINGS_FILE): "settings",
    r"sources/[^/]+/source\.json": "source",
    r"sources/[^/]+/route\.md": "route",
    r"sources/[^/]+/card\.md": "card",
    r"findings/.+\.(?i:md|markdown|qmd)": "finding",
    re.escape(TOPIC_TERMS): "topic-term",
    re.escape(ACCEPTED): "accepted",
    re.escape(SEEDS): "seed",
    re.escape(HARVEST): "harvest",
    re.escape(CANDIDATES): "candidate",
    re.escape(DECISIONS): "decision",
}
# For more than these, the validator is worth loading.
_FEW_VALUES, _VALUES_SEEN = 32, count()


class Violation(NamedTuple):
    pointer: Pointer
    message: str


def schema_of(path: str) -> SchemaName | None:
    return next((name for pattern, name in _SCHEMAS.items() if re.fullmatch(pattern, path)), None)


def required_fields(name: SchemaName) -> list[str]:
    return list(_schema(name).get("required", ()))


@cache
def known_fields() -> dict[str, list[str]]:
    """A record's, each with the fields inside it where those are a fixed set."""
    return {key: list(node.get("properties", ())) for key, node in _schema("source")["properties"].items()}


def violations(name: SchemaName, value: Any) -> list[Violation]:
    """How the value fails its schema, at most once for each place."""
    is_among_few = next(_VALUES_SEEN) < _FEW_VALUES
    if (is_among_few and plainly_fits(_schema(name), value)) or _quick_validator(name).is_valid(value):
        return []
    # A hundred times slower, and so kept for failures, but it tells which part of the schema was broken.
    from jsonschema import Draft202012Validator

    found: dict[Pointer, Violation] = {}
    for error in Draft202012Validator(_schema(name)).iter_errors(value):
        for violation in _in_words(error, _schema(name)):
            found.setdefault(violation.pointer, violation)
    # The two differ on a pattern's `$`, which in Python also matches before a final newline.
    for other in () if found else _quick_validator(name).iter_errors(value):
        pointer = tuple(other.instance_path)
        found.setdefault(pointer, Violation(pointer, _mismatch(pointer, other.instance, _schema(name))))
    return list(found.values())


def field_name(pointer: Pointer) -> str:
    """`authors[2]`, `quality.status`."""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in pointer).removeprefix(".")


@cache
def _schema(name: SchemaName) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(read_resource("schemas", f"{name}.schema.json"))
    return schema


@cache
def _quick_validator(name: SchemaName) -> Any:
    import jsonschema_rs

    return jsonschema_rs.Draft202012Validator(_schema(name))


def _in_words(error: "ValidationError", schema: dict[str, Any]) -> Iterator[Violation]:
    pointer = tuple(error.absolute_path)
    if error.validator != "required":
        yield Violation(pointer, _mismatch(pointer, error.instance, schema))
        return
    assert isinstance(error.validator_value, list)
    assert isinstance(error.instance, dict)
    for key in error.validator_value:
        if key not in error.instance:
            missing = (*pointer, key)
            yield Violation(missing, f"{field_name(missing)} is missing. Add it: {_expectation(missing, schema)}.")


def _mismatch(pointer: Pointer, value: Any, schema: dict[str, Any]) -> str:
    shown = shorten(json.dumps(value, ensure_ascii=False), 60)
    if not pointer:
        return f"the file holds {shown}. Make it one JSON object, in braces."
    return f"{field_name(pointer)} is {shown}. Make it {_expectation(pointer, schema)}."


def _expectation(pointer: Pointer, schema: dict[str, Any]) -> str:
    """The description of a field. Each is worded to follow "Make it"."""
    node = schema
    for part in pointer:
        if isinstance(part, int):
            node = node["items"]
        else:
            node = node.get("properties", {}).get(part) or node["additionalProperties"]
        if "$ref" in node:
            node = {**schema["$defs"][node["$ref"].rpartition("/")[2]], **node}
    return str(node["description"])
