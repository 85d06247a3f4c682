"""One task under one condition, in a conversation of its own. Nothing here is given a task's criteria."""

import json
from functools import partial
from typing import Any

from litgit.libraries.layout import MASTER
from litgit.models.asking import as_data, ask_json
from litgit.models.model import UNUSABLE, Message, Model, ModelError
from litgit.skill.evaluating.asking import RecordedModel, tokens_of
from litgit.skill.evaluating.conditions import BASELINE, TARGETED, ReferenceReader, RefusedError
from litgit.text.wording import shorten

MOST_STEPS = 12
HOW_TO_ANSWER = (
    'Reply with one JSON object and nothing else. To answer the user: {"action":"answer","text":"..."}. '
    "In the answer, do not mention files or these instructions."
)
HOW_TO_READ = (
    "Before you answer, read the references that the task needs, one in each reply: "
    f'{{"action":"read","path":"..."}}. You have {MOST_STEPS} replies in all.'
)
HOW_TO_TARGET = "A path alone gives the list of its sections. Then read only the sections you need, as path#L<line>."

_MARGIN = 200  # for the fence around a read, and a correction of a bad reply


def reply_tokens(model: Model) -> int:
    return min(2000, model.context_tokens // 4)


def room_left(model: Model, messages: list[Message]) -> int:
    return model.context_tokens - tokens_of(messages) - reply_tokens(model) - _MARGIN


def opening(reader: ReferenceReader, baseline_prompt: str, prompt: str) -> list[Message]:
    parts = [baseline_prompt if reader.condition == BASELINE else reader.snapshot[MASTER], HOW_TO_ANSWER]
    if reader.paths:
        parts += [HOW_TO_READ, *[HOW_TO_TARGET] * (reader.condition == TARGETED)]
        parts.append("\n".join(["The references:", *(f"- {path}" for path in reader.paths)]))
    return [Message(role="system", content="\n\n".join(parts)), Message(role="user", content=prompt)]


def answer_task(
    model: RecordedModel, reader: ReferenceReader, messages: list[Message], *, give_up: bool
) -> dict[str, Any]:
    refused: list[dict[str, str]] = []
    answer, failure = "", f"no answer in {MOST_STEPS} steps"
    for step in range(1, MOST_STEPS + 1):
        try:
            action, value = ask_json(model, messages, partial(_action, reader), max_tokens=reply_tokens(model))
        except ModelError as error:
            if not give_up or error.cause not in UNUSABLE:
                raise
            failure = f"no usable reply ({error.cause})"
            break
        if action == "answer":
            answer, failure = value, ""
            break
        asked = shorten(value, 300)
        messages = [*messages, Message(role="assistant", content=json.dumps({"action": "read", "path": asked}))]
        try:
            told = as_data("reference", reader.read(value, room_left(model, messages)))
        except RefusedError as refusal:
            refused.append({"path": asked, "reason": str(refusal)})
            told = f"Refused: {refusal}."
        go_on = "Read on, or answer the user." if reader.paths and step < MOST_STEPS - 1 else "Answer the user now."
        messages.append(Message(role="user", content=f"{told}\n\n{go_on}"))
    return {
        "fresh_context": True,
        "answer": answer,
        **({"failure": failure} if failure else {}),
        "references_loaded": reader.loaded,
        "retrievals": reader.retrievals,
        "refused_reads": refused,
        "tokens_read": sum(retrieval["tokens"] for retrieval in reader.retrievals),
        "steps": step,
        "usage": dict(model.usage),
    }


def _action(reader: ReferenceReader, value: Any) -> tuple[str, str]:
    fields = value if isinstance(value, dict) else {}
    for action, key in (("read", "path"), ("answer", "text")):
        # A small model may copy the dots of the example.
        if (
            fields.get("action") == action
            and isinstance(fields.get(key), str)
            and fields[key].strip() not in ("", "...")
        ):
            return action, fields[key]
    reading = ' or {"action":"read","path":"..."}' if reader.paths else ""
    raise ValueError(f'fill in the dots of {{"action":"answer","text":"..."}}{reading}')
