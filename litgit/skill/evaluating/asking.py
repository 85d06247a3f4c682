"""What answering and grading share: the record of each call, the estimate, and going on after a bad reply."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from litgit.models.conversing import prompt_tokens
from litgit.models.model import UNUSABLE, Message, Model, ModelError, Reply
from litgit.skill.evaluating.runs import Run

T = TypeVar("T")
_FAILURES_IN_A_ROW = 3
_TOKENS_AROUND_A_MESSAGE = 4


@dataclass(frozen=True)
class Estimate:
    """Of what is still to do. Retries of unusable replies are not counted."""

    items: int
    done: int
    calls: int
    tokens_in: int
    tokens_out: int
    most_calls: int
    warnings: list[str] = field(default_factory=list)


@dataclass
class RecordedModel:
    """A model whose every request and response goes into a run."""

    model: Model
    run: Run
    usage: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def settings(self) -> str:
        return self.model.settings

    @property
    def context_tokens(self) -> int:
        return self.model.context_tokens

    def chat(self, messages: Sequence[Message], *, max_tokens: int, wants_json: bool = False) -> Reply:
        number = self.run.count("events/*-request.json") + 1
        self.run.put(f"events/{number}-request.json", {"messages": list(messages), "max_tokens": max_tokens})
        reply = self.model.chat(messages, max_tokens=max_tokens, wants_json=wants_json)
        self.run.put(f"events/{number}-response.json", {"text": reply.text, "cut": reply.is_cut, "usage": reply.usage})
        self.usage.update(reply.usage)
        return reply


def tokens_of(messages: Sequence[Message]) -> int:
    return prompt_tokens(messages) + _TOKENS_AROUND_A_MESSAGE * len(messages)


def has_heard_nothing(run: Run) -> bool:
    return not run.seal and not run.count("events/*-response.json") and not run.count("finished/*.json")


def with_way_on(failure: ModelError, kept: int, wanted: str, way_out: str) -> ModelError:
    """The failure that stopped a run, with how to go on. `way_out` is for an item that the model cannot manage."""
    advice = f" {way_out}" if failure.cause in UNUSABLE else ""
    return ModelError(failure.cause, f"{failure}\n{kept} of {wanted} are kept, and the same command resumes.{advice}")


def do_each(items: Sequence[T], do: Callable[[T], None]) -> ModelError | None:
    """Goes on past an item that the model cannot manage, but not past a model that is down. Gives the last failure."""
    failure, in_a_row = None, 0
    for item in items:
        try:
            do(item)
            in_a_row = 0
        except ModelError as error:
            failure, in_a_row = error, in_a_row + 1
            if error.cause not in UNUSABLE or in_a_row == _FAILURES_IN_A_ROW:
                break
    return failure
