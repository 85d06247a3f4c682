"""A request as the server saw it, and the reply to it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote


@dataclass
class Request:
    service: str
    target: str  # as sent, without the service's base
    headers: dict  # by their names in lower case
    body: bytes
    time: float  # by the replaced clock
    method: str = "GET"
    status: int | None = None  # of the reply
    is_faulted: bool = False

    @property
    def path(self):
        return unquote(self.target.partition("?")[0])

    @property
    def params(self):
        return dict(parse_qsl(self.target.partition("?")[2], keep_blank_values=True))

    def number(self, name, default):
        """None if it is no whole number."""
        written = self.params.get(name, str(default))
        return int(written) if written.isdecimal() else None


@dataclass
class Response:
    """A body is JSON unless it is bytes, text (HTML), or an iterator of bytes, which is sent with no length."""

    body: object = b""
    status: int | None = 200  # None hangs up without a word
    headers: dict = field(default_factory=dict)

    @property
    def is_json(self):
        return not isinstance(self.body, bytes | str | Iterator)

    @property
    def content(self):
        body = json.dumps(self.body) if self.is_json else self.body
        return body.encode() if isinstance(body, str) else body


class RefusalError(Exception):
    def __init__(self, *arguments, **options):
        self.response = Response(*arguments, **options)


def page(title, status=200, head="", headers=()):
    text = f"<!doctype html><html><head><title>{title}</title>{head}</head><body><h1>{title}</h1></body></html>"
    return Response(text, status, dict(headers))


def xml(text, status=200):
    return Response(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}', status, {"Content-Type": "application/xml"})


def without_gaps(fields):
    return {name: value for name, value in fields.items() if value not in (None, [], "")}
