"""Asking a model one step at a time, and keeping each answer, so that an interrupted draft loses nothing."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from litgit.corpus.writes.outcome import Notify
from litgit.errors import LitgitError
from litgit.libraries.layout import Library
from litgit.models.asking import ask_json
from litgit.models.conversing import prompt_tokens
from litgit.models.model import UNUSABLE, Cause, Message, Model, ModelError, Reply
from litgit.skill.drafting.prompts import Prompt
from litgit.skill.inventory import reply_tokens, slice_tokens
from litgit.text.tokens import estimate_tokens

T = TypeVar("T")
U = TypeVar("U")

LEAST_CONTEXT = 2048
PROMPT_TOKENS = 800  # the longest instructions, with a batch of names
_MOST_NOTES_TOKENS = 3500
STEPS = "drafts/steps"
_ROUNDS = "drafts/rounds.json"
# The failures that one prompt can cause. A rate limit is never the prompt's doing.
SKIPPABLE: tuple[Cause, ...] = (*UNUSABLE, "timeout", "refused", "outage")
_SIGN_OF_LIFE: Prompt = [{"role": "user", "content": "Reply with the one word: ready"}]


class GivenUpError(ModelError):
    """The model answers other prompts but not this one, and the user has said to go on without it."""


@dataclass(frozen=True)
class Sizes:
    reply: int
    material: int  # the most of a book, or of notes, in one prompt

    @property
    def notes(self) -> int:
        """The most of one book's notes in one prompt. They are sent several times."""
        return min(self.material, _MOST_NOTES_TOKENS)

    @property
    def batch(self) -> int:
        """How many entries fit in one reply."""
        return min(max((self.reply - 200) // 130, 1), 8)


def sizes_for(model: Model) -> Sizes:
    if model.context_tokens < LEAST_CONTEXT:
        raise LitgitError(
            f"drafting needs a context of {LEAST_CONTEXT:,} tokens, and the model has {model.context_tokens:,}. "
            "If it has more, say so with --context-tokens."
        )
    reply = reply_tokens(model)
    return Sizes(reply, min(slice_tokens(model), model.context_tokens - reply - PROMPT_TOKENS))


@dataclass
class Usage:
    """Of this run, by litgit's estimate."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    steps_saved: int = 0
    steps_resumed: int = 0


class MeteredModel:
    def __init__(self, model: Model, usage: Usage) -> None:
        self._model, self._usage = model, usage
        self.name, self.settings, self.context_tokens = model.name, model.settings, model.context_tokens

    def chat(self, messages: Sequence[Message], *, max_tokens: int, wants_json: bool = False) -> Reply:
        reply = self._model.chat(messages, max_tokens=max_tokens, wants_json=wants_json)
        self._usage.calls += 1
        self._usage.input_tokens += prompt_tokens(messages)
        self._usage.output_tokens += estimate_tokens(reply.text)
        return reply


@dataclass(frozen=True)
class Desk:
    """A step is known by the model, by all that it is shown, and by how often its file was ordered anew."""

    library: Library
    model: Model
    sizes: Sizes
    usage: Usage
    notify: Notify
    repairs: int
    skips_failed: bool = False
    round: int = 0
    skipped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _seen: set[str] = field(default_factory=set)

    def in_round(self, number: int) -> "Desk":
        return replace(self, round=number)

    def ask(self, prompt: Prompt, read: Callable[[Any], T], *, attempt: int = 0) -> T:
        return self.step([prompt, attempt], lambda: self.raw_reply(prompt, read), read)

    def raw_reply(self, prompt: Prompt, read: Callable[[Any], object]) -> Any:
        """One that `read` accepts, but as it came, since that is what a step saves."""

        def checked(reply: Any) -> Any:
            read(reply)
            return reply

        return ask_json(self.model, prompt, checked, max_tokens=self.sizes.reply)

    def ask_or(self, instead: U, what: str, prompt: Prompt, read: Callable[[Any], T], *, attempt: int = 0) -> T | U:
        try:
            return self.ask(prompt, read, attempt=attempt)
        except GivenUpError as error:
            self.skip(what, error)
            return instead

    def skip(self, what: str, error: GivenUpError) -> None:
        if what not in self.skipped:
            self.skipped.append(what)
            self.warnings.append(f"went on without {what}: {error}")

    def step(self, depends_on: Any, make: Callable[[], Any], read: Callable[[Any], T]) -> T:
        key = hashlib.sha256(json.dumps([self.model.name, self.round, depends_on]).encode()).hexdigest()[:32]
        path = f"{STEPS}/{key}.json"
        try:
            result = read(json.loads(self.library.read_private(path) or ""))
            self.usage.steps_resumed += key not in self._seen
        except (ValueError, TypeError, LookupError, LitgitError):  # not saved yet, or damaged
            self.library.write_private(path, saved := json.dumps(self._made(f"{STEPS}/{key}.failed", make)))
            self.usage.steps_saved += 1
            result = read(json.loads(saved))
        self._seen.add(key)
        return result

    def _made(self, failure_path: str, make: Callable[[], Any]) -> Any:
        """A step that was given up is not paid for again, until a run that skips nothing."""
        if not self.skips_failed:
            return make()
        cause, _, message = (self.library.read_private(failure_path) or "").partition("\n")
        if known := next((one for one in SKIPPABLE if one == cause), None):
            raise GivenUpError(known, message)
        try:
            return make()
        except ModelError as error:
            if error.cause not in SKIPPABLE:
                raise
            self._require_life()
            self.library.write_private(failure_path, f"{error.cause}\n{error}")
            raise GivenUpError(error.cause, str(error)) from None

    def _require_life(self) -> None:
        """Or a server that is down, or a spent key, would have the whole book skipped."""
        self.model.chat(_SIGN_OF_LIFE, max_tokens=self.sizes.reply)


def open_rounds(library: Library, redo: Sequence[str]) -> dict[str, int]:
    """By slug. A redo asks afresh, but one that was interrupted goes on where it stopped."""
    counts, unfinished = _rounds(library)
    counts |= {slug: counts.get(slug, 0) + 1 for slug in redo if slug not in unfinished}
    if redo:
        library.write_private(_ROUNDS, json.dumps({"counts": counts, "unfinished": sorted({*unfinished, *redo})}))
    return counts


def close_rounds(library: Library, done: Sequence[str]) -> None:
    counts, unfinished = _rounds(library)
    if set(done) & set(unfinished):
        library.write_private(_ROUNDS, json.dumps({"counts": counts, "unfinished": sorted({*unfinished} - {*done})}))


def _rounds(library: Library) -> tuple[dict[str, int], list[str]]:
    try:
        saved = json.loads(library.read_private(_ROUNDS) or "")
        return {slug: int(count) for slug, count in saved["counts"].items()}, list(map(str, saved["unfinished"]))
    except (ValueError, TypeError, LookupError, AttributeError, LitgitError):
        return {}, []
