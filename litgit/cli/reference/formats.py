"""The page of formats: what litgit reads and writes, from their registries, and its own files, from their schemas."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any, get_args

from litgit.bibliography.formats import titles_read
from litgit.cli.reference.markdown import codes, page, prose, table
from litgit.corpus.schema import SchemaName
from litgit.corpus.settings import Settings
from litgit.corpus.source_formats import KEEP_THEIR_LINES, SOURCE_FORMATS
from litgit.exporting.formats import EXTENSIONS, FORMATS, OLDER_FORMATS
from litgit.resources import read_resource

_Schema = dict[str, Any]

_OPENING = """# Formats

`make docs` generates this page from the code and from [`schemas/`](../../schemas). It says what each value may be.
[A corpus on disk](corpus/layout.md) says what the values mean."""
_BYTE_UNITS = (("GiB", 1 << 30), ("MiB", 1 << 20))


def formats_page() -> str:
    blocks = [_OPENING, *_documents(), *_bibliographies(), "## litgit's own files"]
    for name in get_args(SchemaName):
        blocks += _own_file(name)
    return page(blocks)


def _documents() -> Iterator[str]:
    yield "## Documents that are read"
    yield "A file's content decides its format. The ending only settles what the content cannot."
    rows = [
        (f"`{name}`", codes(known.suffixes), "keeps its lines" if name in KEEP_THEIR_LINES else "is converted")
        for name, known in SOURCE_FORMATS.items()
    ]
    yield table(("`source_format`", "endings", "[the text](importing/text.md)"), rows)


def _bibliographies() -> Iterator[str]:
    yield "## Bibliographies that are read"
    yield "\n".join(f"- {title}" for title in titles_read())
    yield "[Bibliography formats](importing/bibliography-formats.md) says what becomes of their fields."
    yield "## Formats that are written"
    rows = [
        (f"`{name}`", title, codes(ending for ending, format_ in EXTENSIONS.items() if format_ == name))
        for name, title in FORMATS.items()
    ]
    rows += [(f"`{name}`", "an older tool's file", f"`{file}`") for name, file in OLDER_FORMATS.items()]
    yield table(("`export --format`", "is", "the default for"), rows)


def _own_file(name: str) -> Iterator[str]:
    file = f"{name}.schema.json"
    schema = json.loads(read_resource("schemas", file))
    defaults = dict(_defaults(Settings()._asdict())) if name == "settings" else {}
    described = [(key, value + defaults.get(key, "")) for key, value in _keys(schema, schema.get("$defs", {}))]
    rows = [(codes(key for key, _ in alike), value) for value, alike in groupby(described, key=lambda row: row[1])]
    yield f"### {prose(schema['title'])}"
    yield f"{prose(schema['description'])} Schema: [`{file}`](../../schemas/{file})."
    yield table(("key", "value"), rows)


def _keys(schema: _Schema, definitions: _Schema, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each key with what it may hold, and then the keys inside it: `a.b` in an object, `a[].b` in a list's items."""
    for key, written in schema.get("properties", {}).items():
        value = _resolved(written, definitions)
        required = "required: " if key in schema.get("required", ()) else ""
        yield prefix + key, required + prose(value["description"])
        yield from _keys_inside(value, definitions, prefix + key)


def _keys_inside(schema: _Schema, definitions: _Schema, path: str) -> Iterator[tuple[str, str]]:
    yield from _keys(schema, definitions, f"{path}.")
    for keyword, step in (("items", "[]"), ("additionalProperties", ".*")):
        if isinstance(schema.get(keyword), dict):
            yield from _keys_inside(_resolved(schema[keyword], definitions), definitions, path + step)


def _resolved(schema: _Schema, definitions: _Schema) -> _Schema:
    """What stands beside a reference counts for more than what it refers to."""
    referred: _Schema = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else {}
    return referred | schema


def _defaults(settings: _Schema, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if hasattr(value, "_asdict"):
            yield from _defaults(value._asdict(), f"{prefix}{key}.")
        elif isinstance(value, int | float):
            yield prefix + key, f"; by default {_amount(key, value)}"


def _amount(key: str, value: float) -> str:
    if isinstance(value, bool):
        return json.dumps(value)
    for unit, size in _BYTE_UNITS if key.endswith("bytes") else ():
        if value % size == 0:
            return f"{value // size:,} {unit}"
    return f"{value:,}"
