"""A server on loopback that says whatever a test tells it to, for replies that no sound service would give."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote

import pytest

from litgit.services import clock
from litgit.services.clients import service_names
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services

START = 1_800_000_000.0  # 2027-01-15 08:00 UTC
_UNSET = "OPENALEX_API_KEY CROSSREF_MAILTO CROSSREF_API_KEY SEMANTIC_SCHOLAR_API_KEY LITGIT_OFFLINE".split()


class Said(NamedTuple):
    body: Any = b""  # JSON, unless it is bytes
    status: int = 200
    headers: tuple | dict = ()


class Asked(NamedTuple):
    time: float
    target: str  # as sent
    path: str
    params: dict
    headers: dict
    body: Any


MISSING = Said(b"<html>Not Found</html>", 404)


class Stub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.asked, self.notes, self._replies = f"http://127.0.0.1:{self.server_port}", [], [], [MISSING]
        threading.Thread(target=self.serve_forever, args=(0.002,), daemon=True).start()

    def says(self, *replies, corpus=None):
        """New clients, which get these replies in turn and the last for ever. A function is given the request."""
        self._replies, self.asked = list(replies), []
        return Services(corpus, notify=self.notes.append)

    def reply_to(self, asked):
        self.asked.append(asked)
        reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        reply = reply(asked) if callable(reply) else reply
        return reply if isinstance(reply, Said) else Said(reply)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        headers = {name.lower(): value for name, value in self.headers.items()}
        said = self.server.reply_to(
            Asked(clock.now() - START, self.path, unquote(path), dict(parse_qsl(query)), headers, sent)
        )
        self.send_response(said.status)
        for name, value in dict(said.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(said.body if isinstance(said.body, bytes) else json.dumps(said.body).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(name="stub")
def stub_fixture(monkeypatch):
    now = [START]
    monkeypatch.setattr(clock, "now", lambda: now[0])
    monkeypatch.setattr(clock, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))
    for name in (*_UNSET, "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("UNPAYWALL_EMAIL", "ada@tides.test")
    with Stub() as server:
        for service in service_names():
            monkeypatch.setenv(f"LITGIT_{service.upper().replace('-', '_')}_URL", server.url)
        yield server
        server.shutdown()


def failure(call, *arguments, **options):
    with pytest.raises(UnavailableError) as caught:
        call(*arguments, **options)
    return caught.value
