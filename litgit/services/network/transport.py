"""One exchange over HTTP, bounded in time and size, with every redirect held to the rules on addresses."""

import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import RemoteDisconnected
from typing import Any
from urllib.parse import urljoin

import requests
import urllib3
from requests.adapters import HTTPAdapter
from requests.utils import get_environ_proxies, select_proxy
from urllib3.connection import HTTPConnection, HTTPSConnection

from litgit import __version__
from litgit.environment import from_environment
from litgit.errors import LitgitError
from litgit.services import clock
from litgit.services.failures import NoAnswerError, TooLargeError
from litgit.services.network.addresses import (
    ForbiddenAddressError,
    Origin,
    is_configured,
    origin_of,
    public_addresses,
    require_public_through_proxy,
)

_MOST_REDIRECTS = 10
_REDIRECTS = (301, 302, 303, 307, 308)
_PIECE = 1 << 16
_TIMEOUT_VARIABLE = "LITGIT_TIMEOUT"
_DEFAULT_TIMEOUT = 30.0
# A reply may take two time-outs, and a second more for so many bytes. That ends one which trickles for ever.
_SLOWEST_BYTES_A_SECOND = 20_000
_FAILURES = (requests.RequestException, urllib3.exceptions.HTTPError, OSError)


@dataclass(frozen=True)
class Incoming:
    """A reply whose body is still to be read."""

    url: str
    status: int
    headers: Mapping[str, str]  # by their names in lower case
    raw: urllib3.HTTPResponse
    deadline: float

    def pieces(self, limit: int) -> Iterator[bytes]:
        declared, size = self.headers.get("content-length", ""), 0
        if declared.isdecimal() and (len(declared) > 18 or int(declared) > limit):
            raise TooLargeError
        try:
            while piece := self.raw.read1(_PIECE, decode_content=True):
                size += len(piece)
                if size > limit:
                    raise TooLargeError
                if clock.now() > self.deadline + size / _SLOWEST_BYTES_A_SECOND:
                    raise NoAnswerError("its reply trickled on without an end", is_slow=True)
                yield piece
        except _FAILURES as error:
            raise _no_answer(error, "its reply broke off") from None


class Transport:
    def __init__(self, timeout: float | None = None, *, is_direct: bool = False) -> None:
        """`is_direct` takes trusted addresses past any proxy."""
        self._timeout = timeout or _timeout()
        self._trusting, self._guarded = _Session(), _Session()
        self._proxies = dict.fromkeys(("http", "https", "all"), "") if is_direct else {}
        for scheme in ("http://", "https://"):
            self._guarded.mount(scheme, _GuardedAdapter())

    def close(self) -> None:
        self._trusting.close()
        self._guarded.close()

    @contextmanager
    def open(
        self,
        url: str,
        *,
        is_trusted: bool = False,
        headers: Mapping[str, str] | None = None,
        body: Any = None,
        before_each: Callable[[Origin], None] = lambda origin: None,
    ) -> Iterator[Incoming]:
        """A `body` is posted as JSON. Trust, the headers and the body are for the first origin alone."""
        first, deadline = origin_of(url), clock.now() + 2 * self._timeout
        for _ in range(_MOST_REDIRECTS + 1):
            origin = origin_of(url)
            before_each(origin)
            is_first = origin == first
            is_allowed = (is_trusted and is_first) or is_configured(origin)
            with self._send(
                url, origin, is_allowed, headers if is_first else None, body if is_first else None
            ) as reply:
                said = {name.lower(): value for name, value in reply.headers.items()}
                if reply.status_code not in _REDIRECTS or not said.get("location"):
                    yield Incoming(reply.url, reply.status_code, said, reply.raw, deadline)
                    return
                url = _redirected(reply.url, said["location"])
        raise NoAnswerError("it redirects without an end", is_lasting=True)

    def _send(
        self, url: str, origin: Origin, is_allowed: bool, headers: Mapping[str, str] | None, body: Any
    ) -> requests.Response:
        session, method = self._trusting if is_allowed else self._guarded, "GET" if body is None else "POST"
        try:
            if not is_allowed and select_proxy(url, get_environ_proxies(url)):
                require_public_through_proxy(origin)
            proxies = dict(self._proxies) if is_allowed else None
            return session.request(
                method, url, headers=headers, json=body, timeout=self._timeout, stream=True, proxies=proxies
            )
        except ValueError:
            raise ForbiddenAddressError("is malformed") from None
        except _FAILURES as error:
            raise _no_answer(error, "no connection could be made") from None


class _Session(requests.Session):
    def __init__(self) -> None:
        super().__init__()
        self.headers["User-Agent"] = f"litgit/{__version__}"
        # Otherwise requests offers the passwords in ~/.netrc, in place of a key.
        self.auth = lambda request: request

    def get_redirect_target(self, resp: requests.Response) -> None:
        """requests would follow it unchecked, and read its body however long."""


class _PublicOnly(HTTPConnection):
    def _new_conn(self) -> socket.socket:
        name = self._dns_host
        failure: Exception = OSError()
        for address in public_addresses(name, self.port):
            self._dns_host = address
            try:
                return super()._new_conn()
            except urllib3.exceptions.HTTPError as error:
                failure = error
            finally:
                self._dns_host = name  # the certificate must be for this
        raise failure


class _PublicOnlySecure(_PublicOnly, HTTPSConnection):
    pass


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _PublicOnly


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _PublicOnlySecure


class _GuardedAdapter(HTTPAdapter):
    def init_poolmanager(self, *arguments: Any, **options: Any) -> None:
        super().init_poolmanager(*arguments, **options)
        self.poolmanager.pool_classes_by_scheme = {"http": _Pool, "https": _SecurePool}


def _redirected(url: str, location: str) -> str:
    try:
        # Headers are read as Latin-1, and servers write them as UTF-8.
        return urljoin(url, location.encode("latin-1").decode(errors="replace").strip())
    except ValueError:
        raise ForbiddenAddressError("is malformed") from None


def _no_answer(error: BaseException, otherwise: str) -> NoAnswerError:
    """In our own words, since the libraries' messages quote the request, with whatever is private in it."""
    causes: list[BaseException] = [error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    if any(isinstance(cause, TimeoutError) for cause in causes):
        return NoAnswerError("it timed out", is_slow=True)
    if any(isinstance(cause, socket.gaierror) for cause in causes):
        return NoAnswerError("its name was not found", is_lasting=True)
    if isinstance(error, requests.exceptions.SSLError):
        return NoAnswerError("no secure connection could be made", is_lasting=True)
    if isinstance(causes[-1], RemoteDisconnected):
        return NoAnswerError("it closed the connection")
    return NoAnswerError("the proxy failed" if isinstance(error, requests.exceptions.ProxyError) else otherwise)


def _timeout() -> float:
    written = from_environment(_TIMEOUT_VARIABLE)
    try:
        seconds = float(written or _DEFAULT_TIMEOUT)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= clock.DAY:
        raise LitgitError(f"${_TIMEOUT_VARIABLE} is {written!r}, which is not a number of seconds above 0")
    return seconds
