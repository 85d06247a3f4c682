"""A scripted model behind a real chat-completions endpoint on loopback.

    with ModelServer(lambda messages: {"items": []}) as server:
        place.litgit("skill", "plan", "book.md", *server.flags, env=server.environment)
        server.model().chat(...)  # or in this process

A script returns text, a dict or list to be sent as JSON text, or a `Fault`. Faults ask for no wait before the retry.
"""

import json
import os
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

from litgit.models.choosing import open_model

NAME, KEY = "scripted", "sk-stub-0123456789abcdef"
_AT_ONCE = {"Retry-After": "0"}


def completion(content, finish_reason="stop", **more):
    return {"choices": [{"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}], **more}


@dataclass(frozen=True)
class Fault:
    """A whole HTTP reply. The body is sent as JSON, unless it is bytes."""

    status: int | None = 200  # None: never answer
    body: object = b""
    headers: dict = field(default_factory=dict)

    @classmethod
    def error(cls, status, message, headers=_AT_ONCE):
        return cls(status, {"error": {"message": message}}, headers)

    @classmethod
    def timeout(cls):
        """Pass a short --model-timeout. The client tries twice, a second apart unless the clock is replaced."""
        return cls(None)

    @classmethod
    def throttled(cls, retry_after=0):
        """The client tries five times."""
        return cls.error(429, "Rate limit reached", {"Retry-After": str(retry_after)})

    @classmethod
    def failing(cls):
        """The client tries three times."""
        return cls.error(500, "Internal error")

    @classmethod
    def too_long(cls):
        return cls.error(400, "This model's maximum context length is 4096 tokens.")

    @classmethod
    def rubbish(cls):
        return cls(200, completion("As a teapot, I {{ would ]] rather not."))

    @classmethod
    def html(cls):
        return cls(200, b"<!doctype html><title>Sign in</title>", {"Content-Type": "text/html"})

    @classmethod
    def cut(cls, text='{"items": [{"name": "Half a'):
        return cls(200, completion(text, "length"))


def in_turn(*replies):
    """A script that gives these one after another, and the last for ever."""
    left = list(replies)
    return lambda messages: left.pop(0) if len(left) > 1 else left[0]


class ModelServer(ThreadingHTTPServer):
    """`requests` are the bodies that were posted; `headers` and `paths` go with them."""

    def __init__(self, script, path="/v1/chat/completions"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.served_path = script, path
        self.root = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.root}/v1"
        self.flags = ["--model", NAME, "--endpoint", self.url]
        self.environment = {"LITGIT_OFFLINE": "0", "LITGIT_MODEL_API_KEY": KEY}
        self.requests, self.headers, self.paths, self.script_errors = [], [], [], []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.002,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
        if self.script_errors:
            raise self.script_errors[0]

    def model(self, **options):
        """The real client, pointed at this server."""
        with mock.patch.dict(os.environ, self.environment):
            return open_model(**{"name": NAME, "endpoint": self.url, **options})

    def reply_to(self, request):
        try:
            said = self.script(request["messages"])
        except Exception as error:
            self.script_errors.append(error)
            return Fault.error(418, "the script failed")
        if isinstance(said, Fault):
            return said
        text = said if isinstance(said, str) else json.dumps(said)
        read = sum(len(message["content"]) for message in request["messages"])
        return Fault(200, completion(text, usage={"prompt_tokens": read // 4, "completion_tokens": len(text) // 4}))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, request = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        server.headers.append(dict(self.headers))
        server.paths.append(self.path)
        is_served = self.path.partition("?")[0] == server.served_path
        reply = server.reply_to(request) if is_served else Fault(404, b"Not Found")
        if reply.status is None:
            server.closing.wait()
            return
        self.send_response(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode())

    def log_message(self, *_):
        pass
