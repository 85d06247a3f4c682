"""Between the SDK's schemas and a model: short definitions, lenient arguments, and errors in the tools' own words."""

import re
from typing import Any

from pydantic import ValidationError

# Bounds that no sensible call meets are still enforced, but not worth a place in every conversation.
_UNSAID = ("title", "minLength", "maxLength", "maxItems")
_COMMAND = re.compile(r"`litgit (toc|list|show|status|read|find|search|verify)\b[^`]*`")
_LINES_FLAG = re.compile(r"\(--(lines \d+-\d+)\)")


def plain_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """The same arguments, where one that may be left out no longer also offers null."""
    plain = {key: value for key, value in schema.items() if key not in _UNSAID}
    if plain.get("default") is None or plain["default"] is False:
        plain.pop("default", None)
    if len(kinds := [kind for kind in plain.get("anyOf", ()) if kind != {"type": "null"}]) == 1:
        del plain["anyOf"]
        plain = plain_schema(kinds[0]) | plain
    if "items" in plain:
        plain["items"] = plain_schema(plain["items"])
    if "properties" in plain:
        plain["properties"] = {name: plain_schema(one) for name, one in plain["properties"].items()}
    return plain


def as_meant(value: object, schema: dict[str, Any]) -> object:
    """A whole number for a text, or one text for a list. `2.10` as a number has lost a digit, and is left to fail."""
    if schema.get("type") == "string" and type(value) is int:
        return str(value)
    # Some clients send a list as its JSON, which the SDK reads.
    if schema.get("type") == "array" and isinstance(value, str) and not re.fullmatch(r'(?s)\[\s*(".*")?\s*\]', value):
        return [value]
    return value


def faults_of(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])


def naming_tools(message: str) -> str:
    """A message written for a terminal names commands and flags, and the client may have no shell."""
    return _LINES_FLAG.sub(r"(\1)", _COMMAND.sub(r"`\1`", message))
