"""Seeing that a plain value fits a schema, without the validator, which takes 15 ms to load.

Nothing is ever refused here. A value that fails, a keyword that is not known, and anything on which validators may
differ all go to the validator.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

_Schema = Mapping[str, Any]

_TYPES = {dict: ("object",), list: ("array",), str: ("string",), int: ("integer", "number"), bool: ("boolean",)}
_ANNOTATIONS = ("$schema", "$defs", "title", "description", "default", "then", "else")
_LARGEST_EXACT = 1 << 53


class _UnsureError(Exception):
    pass


def plainly_fits(schema: _Schema, value: Any) -> bool:
    try:
        return _Fitting(schema).fits(schema, value)
    except _UnsureError:
        return False


class _Fitting:
    def __init__(self, root: _Schema) -> None:
        self._definitions = {f"#/$defs/{name}": node for name, node in root.get("$defs", {}).items()}

    def fits(self, node: _Schema | bool, value: Any) -> bool:
        if isinstance(node, bool):
            return node
        if value is not None and (type(value) not in _TYPES or (type(value) is int and abs(value) > _LARGEST_EXACT)):
            raise _UnsureError
        return all(self._holds(node, keyword, value) for keyword in node if keyword not in _ANNOTATIONS)

    def _holds(self, node: _Schema, keyword: str, value: Any) -> bool:
        rule = node[keyword]
        match keyword:
            case "$ref" if rule in self._definitions:
                return self.fits(self._definitions[rule], value)
            case "type":
                wanted = [rule] if isinstance(rule, str) else rule
                return any(name in wanted for name in _TYPES.get(type(value), ("null",)))
            case "const" | "enum":
                return _is_among([rule] if keyword == "const" else rule, value)
            case "not":
                return not self.fits(rule, value)
            case "allOf" | "anyOf":
                return (all if keyword == "allOf" else any)(self.fits(part, value) for part in rule)
            case "if":
                return self.fits(node.get("then" if self.fits(rule, value) else "else", True), value)
            case "items":
                return type(value) is not list or all(self.fits(rule, item) for item in value)
            case "properties":
                return type(value) is not dict or all(self.fits(rule.get(key, True), value[key]) for key in value)
            case "additionalProperties":
                named = node.get("properties", ())
                return type(value) is not dict or all(key in named or self.fits(rule, value[key]) for key in value)
            case "propertyNames":
                return type(value) is not dict or all(self.fits(rule, key) for key in value)
            case _ if keyword in _TESTS:
                kind, test = _TESTS[keyword]
                return type(value) is not kind or test(rule, value)
        raise _UnsureError


def _is_among(choices: list[Any], value: Any) -> bool:
    # Python takes `true` for 1, also inside a list.
    if not all(choice is None or type(choice) in (str, int) for choice in choices):
        raise _UnsureError
    return type(value) is not bool and value in choices


def _matches(pattern: str, text: str) -> bool:
    # Dialects differ on line ends and on the rarer spaces.
    if not text.isprintable():
        raise _UnsureError
    return re.search(pattern, text, re.ASCII) is not None


# Each holds for all values of other types.
_TESTS: dict[str, tuple[type, Callable[[Any, Any], bool]]] = {
    "required": (dict, lambda keys, value: all(key in value for key in keys)),
    "pattern": (str, _matches),
    "minLength": (str, lambda least, value: len(value) >= least),
    "minimum": (int, lambda least, value: value >= least),
    "exclusiveMinimum": (int, lambda bound, value: value > bound),
    "maximum": (int, lambda most, value: value <= most),
}
