"""The chat-completions protocol, and the ways in which servers depart from it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from litgit.models.forms import schema_asked_for
from litgit.models.model import Message

_PATH = "/chat/completions"
_VERSION = re.compile(r"/v\d\w*(?:/|$)")
_NO_SYSTEM_ROLE = re.compile(r"system\W+(?:role|message|prompt|instruction)|role\b.*\bsystem|roles must alternate")


def addresses_for(base: str) -> list[str]:
    """Where to post, the likeliest first. People give a server's root, its /v1, or the whole path."""
    parts = urlsplit(base)
    path = parts.path.rstrip("/")
    if path.endswith(_PATH):
        paths = [path]
    else:
        paths = [path + _PATH] if _VERSION.search(path) else [f"{path}/v1{_PATH}", path + _PATH]
    return [parts._replace(path=one, fragment="").geturl() for one in paths]


@dataclass
class Dialect:
    """What a server accepts, as learnt from what it refuses."""

    limit_field: str | None = "max_tokens"
    takes_temperature: bool = True
    json_mode: str | None = "json_object"
    takes_system: bool = True

    def request(self, model: str, messages: Sequence[Message], max_tokens: int, wants_json: bool) -> dict[str, Any]:
        body: dict[str, Any] = {"model": model, "messages": list(messages) if self.takes_system else _merged(messages)}
        if self.limit_field:
            body[self.limit_field] = max_tokens
        if self.takes_temperature:
            body["temperature"] = 0
        if wants_json and self.json_mode:
            body["response_format"] = {"type": self.json_mode}
            if self.json_mode == "json_schema":
                body["response_format"]["json_schema"] = {"name": "reply", "schema": schema_asked_for(messages)}
        return body

    def learn_from(self, answer: str, *, is_cut: bool) -> None:
        """llama.cpp may ignore `json_object`, but holds a model to a schema, which also keeps it from running on."""
        bare = answer.strip("`").removeprefix("json").strip()
        if self.json_mode == "json_object" and (is_cut or decoded(bare.encode()) is None):
            self.json_mode = "json_schema"

    def give_way(self, complaint: str, sent: dict[str, Any]) -> str | None:
        """Stops sending what the complaint names, and returns its name. None if there is nothing to give up."""
        said = complaint.lower()
        if self.limit_field and re.search(r"max_(?:completion_|output_|new_)?tokens", said):
            refused = self.limit_field
            self.limit_field = "max_completion_tokens" if refused == "max_tokens" else None
            return refused
        if self.takes_temperature and "temperature" in said:
            self.takes_temperature = False
            return "temperature"
        if any(message["role"] == "system" for message in sent["messages"]) and _NO_SYSTEM_ROLE.search(said):
            self.takes_system = False
            return "system messages"
        if "response_format" in sent and re.search(r"response.format|json|grammar|schema", said):
            mode = self.json_mode
            self.json_mode = "json_schema" if mode == "json_object" else None
            return f"the response_format {mode}"
        return None


@dataclass(frozen=True)
class Completion:
    content: str
    is_cut: bool
    refusal: str
    usage: dict[str, int]


def decoded(body: bytes) -> Any:
    """None for what is not JSON."""
    try:
        return json.loads(body.decode("utf-8-sig", "replace"), strict=False)
    except (ValueError, RecursionError):
        return None


def completion_in(value: Any) -> Completion | None:
    match value:
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            ending, counts = choice.get("finish_reason"), value.get("usage")
        case _:
            return None
    filtered = "its content filter stopped the reply" if ending == "content_filter" else ""
    usage = {
        name: counts[name]
        for name in ("prompt_tokens", "completion_tokens")
        if isinstance(counts, dict) and type(counts.get(name)) is int and counts[name] >= 0
    }
    is_cut = ending in ("length", "max_tokens", "model_length")
    return Completion(_text(message.get("content")), is_cut, _text(message.get("refusal")) or filtered, usage)


def complaint_in(body: bytes) -> str:
    """The words of an error. A web page has none worth repeating."""
    match decoded(body):
        case {"error": dict(error)} | [{"error": dict(error)}, *_]:
            labels = [label for name in ("param", "code") if isinstance(label := error.get(name), str) and label]
            return f"{error.get('message') or error.get('type') or ''}" + "".join(f" ({label})" for label in labels)
        case {"message": str(words)} | {"error": str(words)} | {"detail": str(words)}:
            return words
        case {"detail": list(faults)} | {"message": {"detail": list(faults)}}:
            # Each fault also has the input, which is the book.
            return "; ".join(f"{one.get('loc')}: {one.get('msg')}" for one in faults if isinstance(one, dict))
        case None if not body.lstrip().startswith(b"<"):
            return body.decode(errors="replace")
    return ""


def _text(content: Any) -> str:
    if isinstance(content, list):
        parts = (part.get("text") for part in content if isinstance(part, dict) and part.get("type") == "text")
        return "".join(part for part in parts if isinstance(part, str))
    return content if isinstance(content, str) else ""


def _merged(messages: Sequence[Message]) -> list[Message]:
    merged: list[Message] = []
    for message in messages:
        turn: Message = {**message, "role": "assistant" if message["role"] == "assistant" else "user"}
        if merged and merged[-1]["role"] == turn["role"]:
            turn["content"] = f"{merged.pop()['content']}\n\n{turn['content']}"
        merged.append(turn)
    return merged
