"""A model behind an OpenAI-compatible address."""

import ipaddress
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from litgit.corpus.writes.outcome import Notify
from litgit.errors import LitgitError
from litgit.models.completions import Completion, Dialect, addresses_for, complaint_in, completion_in, decoded
from litgit.models.conversing import (
    KEY_VARIABLES,
    MOST_REPLY_BYTES,
    SHORTEST_REAL_KEY,
    SMALLER_CONTEXT,
    answer_in,
    keys_in_environment,
    prompt_tokens,
    public_name,
    quotable,
    require_room,
    tells_of_overflow,
)
from litgit.models.model import Message, ModelError, Reply
from litgit.services.failures import NoAnswerError, TooLargeError, UnavailableError
from litgit.services.network.addresses import ForbiddenAddressError, Origin, origin_of
from litgit.services.network.pacing import BACKING_OFF, Lane, SetbackError, retry_after
from litgit.services.network.transport import Transport

# A model's thoughts count against the limit on its reply.
_ROOM_TO_THINK = 8000
# No tokenizer needs under a third of the estimate for a prompt of this size.
_LEAST_TELLING_PROMPT, _LEAST_SHARE_READ = 2000, 1 / 3
_BUSY = (503, 529)  # as while a local server loads its model


class EndpointModel:
    settings = "chat completions; temperature 0 where the server accepts it"

    def __init__(self, name: str, address: str, *, context_tokens: int, timeout: float, notify: Notify) -> None:
        self._origin, self._addresses = _origin(address), addresses_for(address)
        self.name, self.context_tokens = public_name(name), context_tokens
        self._model, self._timeout, self._notify = name, timeout, notify
        self._title = f"the model at {self._origin.name}"
        keys = keys_in_environment()
        self._headers = _authorization(keys[0]) if keys else {}
        in_address = [value for _, value in parse_qsl(urlsplit(address).query)]
        self._secrets = keys + [value for value in in_address if len(value) >= SHORTEST_REAL_KEY]
        self._dialect, self._lane = Dialect(), Lane("model", 0, notify)
        self._room_to_think, self._timed_out, self._has_doubted = 0, False, False
        if keys and self._origin.scheme == "http" and not _is_this_machine(self._origin):
            notify(f"warning: the key goes to {self._origin.name} unencrypted, since the address is not https.")

    def chat(self, messages: Sequence[Message], *, max_tokens: int, wants_json: bool = False) -> Reply:
        require_room(messages, self.context_tokens)
        tokens = prompt_tokens(messages)
        spare = max(0, self.context_tokens - tokens - max_tokens)
        completion = self._complete(messages, max_tokens + min(spare, self._room_to_think), wants_json)
        text = answer_in(completion.content, self._secrets)
        if completion.refusal:
            raise ModelError("refused", f"{self._title} declined: {quotable(completion.refusal, self._secrets)}.")
        if not text and completion.is_cut and spare and not self._room_to_think:
            self._notify(f"{self.name} spent its reply on thinking, so replies may now be longer.")
            self._room_to_think = _ROOM_TO_THINK
            return self.chat(messages, max_tokens=max_tokens, wants_json=wants_json)
        if not text:
            why = "spent its whole reply on thinking" if completion.is_cut else "gave an empty reply"
            raise ModelError("rubbish", f"{self._title} {why}.")
        if wants_json:
            self._dialect.learn_from(text, is_cut=completion.is_cut)
        self._doubt_reading(tokens, completion.usage.get("prompt_tokens", 0))
        return Reply(text, completion.is_cut, completion.usage)

    def _complete(self, messages: Sequence[Message], max_tokens: int, wants_json: bool) -> Completion:
        def attempt() -> Completion:
            while True:  # each round gives up an address or a field for good
                request = self._dialect.request(self._model, messages, max_tokens, wants_json)
                status, headers, body = self._post(request)
                if status == 200 and (completion := completion_in(decoded(body))):
                    self._addresses = self._addresses[:1]
                    return completion
                self._mend(request, status, headers, body)

        try:
            return self._lane.run(attempt)
        except UnavailableError as error:
            if error.cause == "throttled":
                raise ModelError("throttled", str(error)) from None
            if self._timed_out:
                patience = f"gave no answer in {self._timeout:g} s, twice. Allow more with --model-timeout."
                raise ModelError("timeout", f"{self._title} {patience}") from None
            raise ModelError("outage", f"{error.reason}.") from None

    def _post(self, request: dict[str, Any]) -> tuple[int, Mapping[str, str], bytes]:
        self._timed_out = False
        try:
            with (
                closing(Transport(self._timeout, is_direct=_is_this_machine(self._origin))) as transport,
                transport.open(
                    self._addresses[0], is_trusted=True, headers=self._headers, body=request, before_each=self._stay
                ) as reply,
            ):
                return reply.status, reply.headers, b"".join(reply.pieces(MOST_REPLY_BYTES))
        except NoAnswerError as error:
            self._timed_out = error.is_slow
            raise SetbackError.silent(self._title, error) from None
        except TooLargeError:
            raise ModelError("rubbish", f"{self._title} sent more than {MOST_REPLY_BYTES >> 20} MB.") from None
        except ForbiddenAddressError as error:
            raise ModelError("refused", f"{self._title} leads to an address that {error}.") from None

    def _stay(self, origin: Origin) -> None:
        if origin != self._origin:
            elsewhere = quotable(f"{origin.scheme}://{origin.name}", self._secrets)
            raise ModelError("refused", f"{self._title} redirects to {elsewhere}. If you trust it, name that address.")

    def _mend(self, request: dict[str, Any], status: int, headers: Mapping[str, str], body: bytes) -> None:
        """Returns if the request is worth making again at once, in another way."""
        complaint = complaint_in(body)
        words = quotable(complaint, self._secrets)
        said = f"(HTTP {status}: {words})" if words else f"(HTTP {status})"
        if status in (401, 403):
            # Its words are left out, since servers repeat a part of the key.
            remedy = "Check the key in" if self._headers else "Put its key in"
            raise ModelError("refused", f"{self._title} denies access (HTTP {status}). {remedy} ${KEY_VARIABLES[0]}.")
        if status == 413 or tells_of_overflow(complaint):
            raise ModelError("too-long", f"the prompt is too long for {self._title} {said}. {SMALLER_CONTEXT}")
        if status == 429 and "insufficient_quota" not in complaint:
            raise SetbackError.throttled(self._title, status, headers)
        if status in (404, 405) and len(self._addresses) > 1 and "model" not in complaint.lower():
            del self._addresses[0]
            return
        if status in (400, 422, 500, 501) and (field := self._dialect.give_way(complaint, request)):
            self._notify(f"The server does not accept {field}; going on without.")
            return
        if status >= 500 or status == 408:
            failing = SetbackError.failing(self._title, status, headers)
            waits = BACKING_OFF if status in _BUSY else failing.waits
            raise SetbackError("outage", f"{self._title} is failing {said}", waits, retry_after(headers))
        if status == 200:
            raise ModelError("rubbish", f"{self._title} sent no chat completion {said}. Is that its API's address?")
        hint = " Check the address and the model's name." if status in (404, 405) else ""
        raise ModelError("refused", f"{self._title} refused the request {said}.{hint}")

    def _doubt_reading(self, estimated: int, counted: int) -> None:
        if estimated >= _LEAST_TELLING_PROMPT and 0 < counted < estimated * _LEAST_SHARE_READ and not self._has_doubted:
            self._has_doubted = True
            self._notify(
                f"warning: {self._title} counted {counted:,} tokens in a prompt of about {estimated:,}, "
                f"so it may have dropped the rest. {SMALLER_CONTEXT}"
            )


def _origin(address: str) -> Origin:
    try:
        return origin_of(address)
    except ForbiddenAddressError as error:
        raise LitgitError(f"the model's address {error}. Give one such as http://localhost:8080/v1") from None


def _authorization(key: str) -> dict[str, str]:
    if not (key.isascii() and key.isprintable()):
        raise LitgitError(f"the key in ${' or $'.join(KEY_VARIABLES)} has a line break or a character outside ASCII")
    return {"Authorization": f"Bearer {key.removeprefix('Bearer ')}"}


def _is_this_machine(origin: Origin) -> bool:
    try:
        number = ipaddress.ip_address(origin.host)
    except ValueError:
        return origin.host == "localhost"
    return number.is_loopback or number.is_unspecified
