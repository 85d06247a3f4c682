"""A clock on which no wait takes time, and a fence round loopback. Both keep their state in one folder.

Every process of a test runs this file's text as it starts, so it imports little, and nothing from this package.
"""

import os
import socket
import struct

START = 1_800_000_000.0  # 2027-01-15 08:00 UTC


class Clock:
    def __init__(self, folder):
        self._path = os.path.join(folder, "clock")

    def now(self):
        try:
            with open(self._path, "rb") as file:
                return struct.unpack("d", file.read())[0]
        except FileNotFoundError:
            return START

    def sleep(self, seconds):
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        with open(f"{self._path}.new", "wb") as file:
            file.write(struct.pack("d", self.now() + seconds))
        os.replace(file.name, self._path)


def fenced(function, host_of, folder):
    """A stray is written down as well as stopped, since litgit would take the error for an outage and go on."""

    def call(*arguments, **options):
        host = host_of(*arguments, **options)
        if host not in (None, "127.0.0.1", "::1", "localhost"):
            with open(os.path.join(folder, "strays"), "a", encoding="utf-8") as file:
                file.write(f"{host}\n")
            raise OSError(f"a test may not reach {host}")
        return function(*arguments, **options)

    return call


def isolate(folder, assign=setattr):
    from litgit.services import clock

    assign(clock, "now", Clock(folder).now)
    assign(clock, "sleep", Clock(folder).sleep)
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex"):
        assign(socket, name, fenced(getattr(socket, name), lambda host, *_, **__: host, folder))
    for name in ("connect", "connect_ex"):
        assign(socket.socket, name, fenced(getattr(socket.socket, name), _host_of_address, folder))


def _host_of_address(_, address):
    return address[0] if isinstance(address, tuple) else None
