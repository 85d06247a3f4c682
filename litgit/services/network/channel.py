"""Asking one service: through the cache, at its pace, and never taking a failure for an answer."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from litgit.services.clock import MONTH
from litgit.services.failures import BadReplyError, NoAnswerError, TooLargeError, UnavailableError
from litgit.services.network.addresses import ForbiddenAddressError, mirror_of
from litgit.services.network.connection import Connection
from litgit.services.network.pacing import ONCE, Lane, SetbackError
from litgit.services.replies.reply import Reply
from litgit.services.replies.values import at
from litgit.text.cleaning import clean_line
from litgit.text.wording import shorten

Result = TypeVar("Result")
Params = Mapping[str, str | int]
# A shorter one is no key, and taking it out of replies would damage them.
_SHORTEST_SECRET = 6


@dataclass(frozen=True)
class Service:
    name: str  # its module's, with hyphens
    title: str  # for people
    address: str
    intervals: Mapping[str, float]  # seconds between requests, for each lane
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    private_params: Mapping[str, str] = field(default_factory=dict, repr=False)  # sent, but in no file or message
    secrets: Collection[str] = field(default=(), repr=False)  # taken out of a reply that repeats them
    throttling: Collection[int] = (429,)
    stop: Callable[[Reply], UnavailableError | None] | None = None  # given a failed reply that no retry will mend
    pace: Callable[[Reply], float | None] | None = None  # the interval that a reply asks for


class Channel:
    def __init__(self, service: Service, connection: Connection) -> None:
        self._service, self._connection = service, connection
        self._lanes = {name: Lane(service.name, gap, connection.notify) for name, gap in service.intervals.items()}
        self.address = mirror_of(service.name) or service.address
        self._pages: list[str] | None = None  # the requests of the list under way

    def ask(
        self,
        path: str,
        params: Params | None,
        read: Callable[[Reply], Result],
        *,
        lane: str = "",
        body: Any = None,
        max_age: float = MONTH,
        answers: Collection[int] = (),
    ) -> Result:
        """`read` is given a 2xx, a 404 or one of `answers`. Only a reply that it accepts is kept."""
        request, cache = self._request(path, params, body), self._connection.cache
        if self._pages is not None:
            self._pages.append(request)
        if kept := cache.get(request, max_age):
            try:
                return read(replace(kept, nesting=self._connection.limits.nesting))
            except BadReplyError:
                pass
        self._connection.require_online(self._service.name, self._service.title)

        def attempt() -> Result:
            reply = self._exchange(self._url(path, {**(params or {}), **self._service.private_params}), body)
            self._heed(reply, self._lanes[lane], answers)
            try:
                result = read(reply)
            except BadReplyError as error:
                raise self._bad_reply(self._discreet(str(error)), ONCE) from None
            cache.put(request, reply)
            return result

        return self._lanes[lane].run(attempt)

    @contextmanager
    def paging(self) -> Iterator[None]:
        """A page that is refused or makes no sense may be the fault of the cursor before it, so no page is kept."""
        self._pages = pages = list[str]()
        try:
            yield
        except UnavailableError as error:
            if error.cause in ("bad-reply", "refused"):
                for request in pages:
                    self._connection.cache.forget(request)
            raise
        finally:
            self._pages = None

    def is_cached(self, path: str, params: Params | None = None, *, body: Any = None, max_age: float = MONTH) -> bool:
        return self._connection.cache.get(self._request(path, params, body), max_age) is not None

    def _url(self, path: str, params: Params | None) -> str:
        query = urlencode(params or {}, quote_via=quote, safe=":/*,", errors="replace")
        return f"{self.address}{path}?{query}" if query else self.address + path

    def _request(self, path: str, params: Params | None, body: Any) -> str:
        return f"{self._url(path, params)} {json.dumps(body)}"

    def _exchange(self, url: str, body: Any) -> Reply:
        service, limit = self._service, self._connection.limits.reply_bytes
        if not all(value.isascii() and value.isprintable() for value in service.headers.values()):
            reason = f"the key or e-mail address set for {service.title} has a character that cannot be sent"
            raise UnavailableError(service.name, "refused", reason)
        transport = self._connection.transport(service.name, service.title)
        try:
            with transport.open(url, is_trusted=True, headers=service.headers, body=body) as incoming:
                content = b"".join(incoming.pieces(limit))
        except NoAnswerError as error:
            raise SetbackError.silent(service.title, error) from None
        except TooLargeError:
            raise self._bad_reply(f"is over {limit:,} bytes (limits.reply_bytes)", ()) from None
        except ForbiddenAddressError as error:
            raise self._bad_reply(f"leads to an address that {error}", ()) from None
        for secret in (secret for secret in service.secrets if len(secret) >= _SHORTEST_SECRET):
            content = content.replace(secret.encode(errors="replace"), b"[key]")
        return Reply(incoming.status, incoming.headers, content, self._connection.limits.nesting)

    def _heed(self, reply: Reply, lane: Lane, answers: Collection[int]) -> None:
        service, status = self._service, reply.status
        if service.pace and (interval := service.pace(reply)) is not None:
            lane.interval = interval
        if 200 <= status < 300 or status == 404 or status in answers:
            return
        if service.stop and (final := service.stop(reply)):
            lane.closed = final
            raise final
        if status in service.throttling:
            raise SetbackError.throttled(service.title, status, reply.headers)
        if status >= 500 or status == 408:
            raise SetbackError.failing(service.title, status, reply.headers)
        said = self._discreet(_complaint(reply))
        answer = f"HTTP {status}: {said}" if said else f"HTTP {status}"
        raise SetbackError("refused", f"{service.title} refused the request ({answer})", ())

    def _bad_reply(self, fault: str, waits: tuple[float, ...]) -> SetbackError:
        return SetbackError("bad-reply", f"the reply from {self._service.title} {fault}", waits)

    def _discreet(self, said: str) -> str:
        for private in filter(None, (*self._service.secrets, *self._service.private_params.values())):
            said = said.replace(private, "...").replace(quote(private, errors="replace"), "...")
        return shorten(clean_line(said), 160)


def _complaint(reply: Reply) -> str:
    try:
        value = reply.json()
    except BadReplyError:
        return ""
    said = at(value, "message") or at(value, "error")
    if isinstance(said, list) and said:
        said = at(said[0], "message")
    return said.rstrip(". ") if isinstance(said, str) else ""
