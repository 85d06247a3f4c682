"""What the jobs need of a model."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypedDict

from litgit.errors import LitgitError

Cause = Literal["timeout", "throttled", "outage", "refused", "too-long", "rubbish", "offline"]
# These may lie with one prompt alone, so that the model is still worth asking something else.
UNUSABLE: tuple[Cause, ...] = ("rubbish", "too-long")


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Reply:
    text: str
    is_cut: bool = False  # it ran into `max_tokens`
    usage: dict[str, int] = field(default_factory=dict)  # `prompt_tokens` and `completion_tokens`, if the model says


class ModelError(LitgitError):
    """The model gave nothing usable, even after the retries that its cause deserves."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class Model(Protocol):
    """Each call is a fresh context. `name` and `settings` may be committed, so they hold no key and no path."""

    @property
    def name(self) -> str: ...

    @property
    def settings(self) -> str: ...

    @property
    def context_tokens(self) -> int:
        """What a prompt and its reply may come to together, by litgit's estimate."""

    def chat(self, messages: Sequence[Message], *, max_tokens: int, wants_json: bool = False) -> Reply: ...
