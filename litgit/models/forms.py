"""The form of a reply: shown to the model as an example, and to a server that can enforce it as a schema."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from litgit.models.model import Message

_LEAD = "Reply in this form:"


def asking_for(form: Mapping[str, Any]) -> str:
    """These must be the prompt's last lines."""
    return f"{_LEAD}\n{json.dumps(form, ensure_ascii=False)}"


def schema_asked_for(messages: Sequence[Message]) -> dict[str, Any]:
    """Any object, unless the first question ends with a form. A document cannot give one: its fence follows it."""
    question = next((message["content"] for message in messages if message["role"] == "user"), "")
    match question.rsplit("\n", 2):
        case [*_, lead, example] if lead == _LEAD:
            try:
                return _schema_of(json.loads(example))
            except ValueError:
                pass
    return {"type": "object"}


def _schema_of(example: Any) -> dict[str, Any]:
    if isinstance(example, dict):
        properties = {key: _schema_of(value) for key, value in example.items()}
        return {"type": "object", "properties": properties, "required": list(example), "additionalProperties": False}
    if isinstance(example, list):
        return {"type": "array", "items": _schema_of(example[0] if example else "")}
    return {"type": "boolean" if isinstance(example, bool) else "string"}
