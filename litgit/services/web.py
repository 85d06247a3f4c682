"""Downloads from addresses that strangers name. A site that turns programs away is left alone."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from litgit.errors import LitgitError
from litgit.services.failures import NoAnswerError, TooLargeError, UnavailableError
from litgit.services.network.addresses import ForbiddenAddressError, Origin, is_configured, origin_of
from litgit.services.network.connection import Connection
from litgit.services.network.pacing import Lane, SetbackError
from litgit.services.sites import Archive, Site, site_of

if TYPE_CHECKING:
    from litgit.services.network.transport import Incoming

Kind = Literal["pdf", "html", "other"]
Failure = Literal["missing", "blocked", "forbidden-address", "too-large", "unreachable"]

_HEAD_BYTES = 1 << 16
_BLOCKS = (401, 402, 403, 406, 418, 451)
_TITLE = re.compile(rb"<title[^<>]{0,200}>\s*([^<]{0,200})", re.I)
_CHALLENGE = re.compile(
    rb"(just a moment|preparing to download|attention required|checking your browser|making sure you.{1,6}re not a bot"
    rb"|client challenge|access denied|are you a (robot|human)|(human|bot|security) (verification|check)|radware"
    rb"|ddos-guard|pardon our interruption|one moment, please|(re)?captcha)(?![ :]+\w+ \w+ \w+ \w+)",
    re.I,
)
_MARKUP = re.compile(rb"<(!doctype html|html|head|body|meta|title)\b", re.I)


@dataclass(frozen=True)
class Download:
    url: str  # after redirects
    kind: Kind  # by its bytes, since the status and the content type mislead
    path: Path
    content_type: str = ""


class DownloadError(LitgitError):
    """This address gave no file. Unlike `UnavailableError`, that is an answer, and may be recorded."""

    def __init__(self, outcome: Failure, reason: str) -> None:
        super().__init__(reason)
        self.outcome, self.reason = outcome, reason


class Web:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._lanes: dict[str, Lane] = {}
        self._turned_away: dict[Origin, DownloadError] = {}

    def download(self, url: str, destination: Path, *, typed: bool = False) -> Download:
        """`typed` says that the user gave this very address, which may then be a local one."""
        try:
            site = site_of(url)
            self._connection.require_online(site.name, site.title)
            self._require_welcome(origin_of(url))
            fresh = Lane(site.name, site.interval, self._connection.notify, is_one_service=isinstance(site, Archive))
            lane = self._lanes.setdefault(site.name, fresh)
            return lane.run(lambda: self._attempt(url, destination, site, typed))
        except ForbiddenAddressError as error:
            raise DownloadError("forbidden-address", f"the address, or one that it leads to, {error}") from None
        except UnavailableError as error:
            # A publisher's site may be gone for good, and must not keep a work waiting for ever.
            if error.cause == "outage" and not isinstance(site, Archive):
                raise DownloadError("unreachable", error.reason) from None
            raise

    def _attempt(self, url: str, destination: Path, site: Site, typed: bool) -> Download:
        limit = self._connection.limits.download_bytes
        transport = self._connection.transport(site.name, site.title)
        try:
            with transport.open(url, is_trusted=typed, before_each=self._require_welcome) as incoming:
                self._heed(incoming, site)
                head = _save(incoming, destination, limit)
        except NoAnswerError as error:
            raise SetbackError.silent(site.title, error) from None
        except TooLargeError:
            raise DownloadError("too-large", f"the file is over {limit:,} bytes (limits.download_bytes)") from None
        content_type = incoming.headers.get("content-type", "")
        kind = _kind_of(head, content_type)
        if kind == "html" and _is_challenge(incoming, head):
            destination.unlink()
            raise self._turn_away(incoming)
        return Download(incoming.url, kind, destination, content_type)

    def _heed(self, incoming: "Incoming", site: Site) -> None:
        status, host = incoming.status, origin_of(incoming.url).name
        title = site.title if isinstance(site, Archive) else host
        if status == 200:
            return
        if status != 429 and _is_challenge(incoming, _start_of(incoming)):
            raise self._turn_away(incoming)
        if status in site.throttling:
            raise SetbackError.throttled(title, status, incoming.headers)
        if status >= 500 or status == 408:
            raise SetbackError.failing(title, status, incoming.headers)
        if status in _BLOCKS:
            raise DownloadError("blocked", f"{host} refused access (HTTP {status})")
        raise DownloadError("missing", f"{host} has no file there (HTTP {status})")

    def _turn_away(self, incoming: "Incoming") -> DownloadError:
        origin = origin_of(incoming.url)
        error = DownloadError("blocked", f"{origin.name} blocks programs, and asks for a browser")
        # The user's own mirror stands for many sites.
        if not is_configured(origin):
            self._turned_away[origin] = error
        return error

    def _require_welcome(self, origin: Origin) -> None:
        if origin in self._turned_away:
            raise self._turned_away[origin].with_traceback(None)


def _save(incoming: "Incoming", destination: Path, limit: int) -> bytes:
    """Returns the file's start. No part of a file is left."""
    head = b""
    try:
        with destination.open("wb") as file:
            for piece in incoming.pieces(limit):
                head += piece[: _HEAD_BYTES - len(head)]
                file.write(piece)
    except BaseException:
        destination.unlink(missing_ok=True)
        raise
    return head


def _start_of(incoming: "Incoming") -> bytes:
    try:
        return b"".join(incoming.pieces(16 * _HEAD_BYTES))
    except (NoAnswerError, TooLargeError):
        return b""


def _kind_of(head: bytes, content_type: str) -> Kind:
    if head.lstrip(b"\xef\xbb\xbf\0\t\r\n ").startswith(b"%PDF-"):
        return "pdf"
    return "html" if _MARKUP.search(head[:4096]) or "html" in content_type.lower() else "other"


def _is_challenge(incoming: "Incoming", head: bytes) -> bool:
    if "challenge" in (incoming.headers.get("cf-mitigated"), incoming.headers.get("x-amzn-waf-action")):
        return True
    title = _TITLE.search(head)
    return bool(title and _CHALLENGE.match(title[1])) and b"citation_" not in head
