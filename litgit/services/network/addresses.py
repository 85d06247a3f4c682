"""Which addresses may be reached. One that a stranger names must not lead into the user's own network."""

import ipaddress
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from litgit.environment import from_environment
from litgit.errors import LitgitError
from litgit.services.clients import service_names
from litgit.text.wording import printable, shorten

ALLOWED_VARIABLE = "LITGIT_ALLOW_HOSTS"
_PORTS = {"http": 80, "https": 443}
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
# IPv6 addresses whose last four bytes are the IPv4 address that they reach.
_WRAPPERS = tuple(map(ipaddress.IPv6Network, ("::/96", "::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96")))


class ForbiddenAddressError(Exception):
    """The message follows "the address"."""


class Origin(NamedTuple):
    scheme: str
    host: str
    port: int

    @property
    def name(self) -> str:
        host = shorten(printable(f"[{self.host}]" if ":" in self.host else self.host), 80)
        return host if self.port == _PORTS[self.scheme] else f"{host}:{self.port}"


def origin_of(url: str) -> Origin:
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise ForbiddenAddressError("is malformed") from None
    if parts.scheme not in _PORTS:
        raise ForbiddenAddressError("is neither http nor https")
    # Parsers disagree on which side of these the host is.
    if "@" in parts.netloc or "\\" in parts.netloc:
        raise ForbiddenAddressError("holds a user's name or a backslash before its host")
    if not parts.hostname or port == 0:
        raise ForbiddenAddressError("names no host")
    return Origin(parts.scheme, parts.hostname, port or _PORTS[parts.scheme])


def mirror_of(service: str) -> str | None:
    """What the user has put in place of a service's own address, as in $LITGIT_SEMANTIC_SCHOLAR_URL."""
    variable = f"LITGIT_{service.upper().replace('-', '_')}_URL"
    address = from_environment(variable).rstrip("/")
    try:
        return address if address and origin_of(address) else None
    except ForbiddenAddressError as error:
        raise LitgitError(f"the address in ${variable} {error}. Give one such as https://mirror.example.org") from None


def is_configured(origin: Origin) -> bool:
    """Only the environment counts: a corpus's settings come with a clone, from whoever wrote them."""
    mirrors = filter(None, map(mirror_of, service_names()))
    if any(origin_of(mirror)[1:] == origin[1:] for mirror in mirrors):
        return True
    host = f"[{origin.host}]" if ":" in origin.host else origin.host
    listed = from_environment(ALLOWED_VARIABLE).lower().replace(",", " ").split()
    return any(
        entry.rpartition("://")[2].rstrip("/") in (origin.host, host, f"{host}:{origin.port}") for entry in listed
    )


def is_public(address: str) -> bool:
    number = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(number, ipaddress.IPv6Address):
        if any(number in wrapper for wrapper in _WRAPPERS):
            number = ipaddress.IPv4Address(number.packed[-4:])
        elif number.is_site_local or number.sixtofour or number.teredo:
            return False
    return number.is_global and not number.is_multicast and not number.is_reserved


def public_addresses(host: str, port: int) -> list[str]:
    """The numbers to connect to. Connecting by name would let it resolve to something else the second time."""
    found = list(dict.fromkeys(str(info[4][0]) for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)))
    if not all(map(is_public, found)):
        raise _private()
    return found


def require_public_through_proxy(origin: Origin) -> None:
    """The proxy resolves the name, and this machine may be unable to."""
    name = origin.host.rstrip(".")
    if name.endswith(_LOCAL_ENDINGS) or not {".", ":"} & set(name):
        raise _private()
    try:
        public_addresses(origin.host, origin.port)
    except (OSError, UnicodeError):
        return


def _private() -> ForbiddenAddressError:
    return ForbiddenAddressError(f"is private or local. If it is yours, list its host in ${ALLOWED_VARIABLE}")
