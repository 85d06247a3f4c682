"""The server: it routes and logs requests, and fails when told to."""

import contextlib
import json
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from loopback import arxiv, crossref, europepmc, openalex, pmc, semantic_scholar, sites, unpaywall
from loopback.faults import FAULTS
from loopback.isolation import Clock
from loopback.messages import RefusalError, Request, Response, page
from loopback.running import run_here
from loopback.world import SERVICES, World

_PLAYERS = {one.NAME: one for one in (openalex, crossref, semantic_scholar, arxiv, europepmc, pmc, unpaywall, sites)}
_BASES = {name: f"/{name}" for name in _PLAYERS} | {
    "semantic-scholar": "/semantic-scholar/graph/v1",
    "europepmc": "/europepmc/webservices/rest",
}
_BETWEEN_COMMANDS = 5.0


@dataclass
class _Fault:
    service: str | None
    act: Callable
    after: int
    times: int | None
    matching: str
    seen: int = 0

    def strikes(self, request):
        if self.service not in (None, request.service) or self.matching not in request.path + str(request.params):
            return False
        self.seen += 1
        return self.seen > self.after and (self.times is None or self.seen <= self.after + self.times)


class Loopback(World):
    """A service is named as in SERVICES, or is "site"; None is all of them."""

    def __init__(self, folder):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        super().__init__(f"http://127.0.0.1:{self._server.server_address[1]}")
        self.folder, self.clock, self.requests = folder, Clock(folder), []
        self._faults, self._routes, self._lock = [], {}, threading.Lock()
        self._server.reply_to, self._server.errors = self._reply_to, []

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.socket.shutdown(socket.SHUT_RDWR)  # wakes it, so that it need not poll
        self._server.shutdown()
        self._server.server_close()
        if self._server.errors:
            raise self._server.errors[0]

    @property
    def environment(self):
        return {f"LITGIT_{name.upper().replace('-', '_')}_URL": self.base(name) for name in SERVICES}

    def base(self, service):
        return self.url + _BASES[service]

    def litgit(self, place, *words, status=0):
        self.clock.sleep(_BETWEEN_COMMANDS)
        return run_here(place, words, status)

    def ask(self, place, *words, status=0):
        return json.loads(self.litgit(place, "--json", *words, status=status).stdout)

    def fail(self, service, fault, *, after=0, times=None, matching=""):
        """Lets `after` more requests pass, then fails `times`, or until `mend`. A fault is in FAULTS, or like one."""
        self._faults.append(_Fault(service, fault if callable(fault) else FAULTS[fault], after, times, matching))

    def throttle(self, service, **options):
        self.fail(service, "throttle", **options)

    def mend(self):
        self._faults.clear()

    def route(self, path, reply):
        """Serves a Response, a body, or what a function makes of the request. Returns the whole address."""
        self._routes[path] = reply
        return self.url + path

    def asked(self, service=None):
        return [request for request in self.requests if service in (None, request.service)]

    def refused(self):
        """The requests that a service turned down as malformed, or for their key."""
        calls = (request for request in self.requests if request.service != "site" and not request.is_faulted)
        return [request for request in calls if request.status in (400, 401, 403, 422)]

    def too_fast(self):
        """The requests that went over their service's rate, counted by the second where that allows several."""
        earlier, hasty = {}, []
        for request in self.requests:
            if pace := getattr(_PLAYERS[request.service], "pace", None):
                lane, interval = pace(request)
                times, allowed = earlier.setdefault((request.service, lane), []), max(1, round(1 / interval))
                if len(times) >= allowed and request.time - times[-allowed] < allowed * interval - 1e-3:
                    hasty.append(request)
                times.append(request.time)
        return hasty

    def _reply_to(self, method, target, headers, body):
        path = target.partition("?")[0]
        service = next((name for name, base in _BASES.items() if f"{path}/".startswith(f"{base}/")), "site")
        request = Request(service, target.removeprefix(_BASES[service]), headers, body, self.clock.now(), method)

        def sound(asked=request):
            if path in self._routes:
                reply = self._routes[path](asked) if callable(self._routes[path]) else self._routes[path]
                return reply if isinstance(reply, Response) else Response(reply)
            try:
                return _PLAYERS[service].answer(self, asked) if asked.target != target else page("Not Found", 404)
            except RefusalError as refusal:
                return refusal.response

        with self._lock:
            self.requests.append(request)
            striking = [fault for fault in self._faults if fault.strikes(request)]
            response = striking[0].act(request, sound) if striking else sound()
            request.status, request.is_faulted = response.status, bool(striking)
        return response


class _Server(ThreadingTCPServer):
    daemon_threads = True

    def handle_error(self, *_):
        if not isinstance(error := sys.exception(), ConnectionError):
            self.errors.append(error)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.reply_to(self.command, self.path, headers, body)
        if response.status is None:
            self.close_connection = True
            return
        content = response.content
        is_stream = isinstance(content, Iterator)
        framing = {"Connection": "close"} if is_stream else {"Content-Length": len(content)}
        kind = "application/json" if response.is_json else "text/html; charset=utf-8"
        self.send_response_only(response.status)
        for name, value in {"Content-Type": kind, **framing, **response.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            for piece in content if is_stream else [content]:
                self.wfile.write(piece)

    def do_POST(self):
        self.do_GET()
