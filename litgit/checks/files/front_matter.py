"""The front matter of routes, cards and findings."""

import re
from collections.abc import Iterator
from typing import Any

from litgit.checks.problem import Problem
from litgit.corpus.schema import SchemaName, violations
from litgit.knowledge.guides import Parts, split_front_matter

_FIELD = re.compile(r"""["']?([\w-]+)["']? *:[ \t]*(?:"(.*)"|'(.*)'|([^#]*))""")
_PLAIN_FIELDS = re.compile(r"(?:[\w-]+: \w[\w.-]*\n)*+")
_CODE = "schema-front-matter"

Fields = dict[str, tuple[int, str]]


def fields_of(parts: Parts) -> Fields:
    """Each key's line and value. Read a line at a time, so that a slip elsewhere does not switch a check off."""
    return {key: (line, value) for line, key, value in _field_lines(parts)}


def check_front_matter(path: str, text: str, schema: SchemaName) -> Iterator[Problem]:
    parts = split_front_matter(text)
    if parts.is_unclosed:
        yield Problem(path, 1, _CODE, "the front matter never ends. Close it with a line of `---`.")
    if not parts.front:
        return
    fields = fields_of(parts)
    value: Any = {key: written for key, (_, written) in fields.items()}
    if not _PLAIN_FIELDS.fullmatch(parts.front):
        import yaml

        try:
            value = yaml.load(parts.front, yaml.BaseLoader) or {}
        except (yaml.YAMLError, RecursionError) as error:
            mark, why = getattr(error, "problem_mark", None), getattr(error, "problem", None) or "it cannot be read"
            message = f"the front matter is not YAML: {why}. Write `key: value` lines, with quotes around any colon."
            yield Problem(path, parts.front_line + (mark.line if mark else 0), _CODE, message)
            return
    if not isinstance(value, dict):
        yield Problem(path, parts.front_line, _CODE, "the front matter has no keys. Write `key: value` lines.")
        return
    for line, key, _ in _field_lines(parts):
        if fields[key][0] != line:
            yield Problem(path, line, _CODE, f"{key} is given again on line {fields[key][0]}. Keep only one.")
    # No schema looks inside a list, and YAML's aliases can make one enormous.
    shallow = {key: inner if isinstance(inner, str) else ["…"] for key, inner in value.items() if inner != ""}
    for pointer, message in violations(schema, shallow):
        yield Problem(path, fields.get(str(pointer[0]), (parts.front_line, ""))[0], _CODE, message)


def _field_lines(parts: Parts) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate((parts.front or "").split("\n"), parts.front_line):
        if found := _FIELD.match(line):
            yield number, found[1], found[found.lastindex or 0].strip()
