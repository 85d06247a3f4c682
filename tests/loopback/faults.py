"""Ways to fail. Each takes the request, and a function that gives the sound reply."""

import itertools
from dataclasses import replace

from loopback import arxiv, crossref, openalex, semantic_scholar
from loopback.messages import Response, page

_THROTTLED = {service.NAME: service.throttled for service in (arxiv, crossref, openalex, semantic_scholar)}


def _throttle(request, sound):
    return _THROTTLED[request.service](request) if request.service in _THROTTLED else page("Too Many Requests", 429)


def _allowance(request, sound):
    return openalex.out_of_budget(request) if request.service == "openalex" and openalex.cost_of(request) else sound()


def _cut(request, sound):
    whole = sound()
    headers = {**whole.headers, "Content-Length": len(whole.content), "Connection": "close"}
    return Response(whole.content[: len(whole.content) // 2], whole.status, headers)


def _in_json(change):
    def fault(request, sound):
        response = sound()
        return replace(response, body=change(response.body)) if response.is_json else response

    return fault


def _nulls(value):
    if isinstance(value, dict):
        return {name: _nulls(inner) for name, inner in value.items()}
    return list(map(_nulls, value)) if isinstance(value, list) else None


def _same_page(request, sound):
    """The first page, whichever is asked for, and always a promise of more."""
    start, _, query = request.target.partition("?")
    kept = [pair for pair in query.split("&") if not pair.startswith(("cursor=", "cursorMark=", "offset="))]
    response = sound(replace(request, target=f"{start}?{'&'.join(kept)}"))
    body = response.body if isinstance(response.body, dict) else {}
    if "meta" in body and "cursor" in request.params:
        body["meta"] |= {"count": 1_000_000, "next_cursor": "Il1=="}
    elif "offset" in body:
        body["next"] = 1
    elif "hitCount" in body:
        body |= {"hitCount": 1_000_000, "nextCursorMark": "Ao1=="}
    return response


def _echo(request, sound):
    """Repeats all that it was sent, keys included."""
    sent = [value for name, value in request.headers.items() if name.endswith(("authorization", "key", "token"))]
    return Response(
        {"error": "Bad request", "message": " ".join([*sent, *request.params.values()][::-1][:3] + sent)}, 400
    )


FAULTS = {
    "throttle": _throttle,
    "allowance": _allowance,
    "outage": lambda request, sound: page("Bad Gateway", 502),
    "hang-up": lambda request, sound: Response(status=None),
    "cut": _cut,
    "html": lambda request, sound: page("Sign in to this network"),
    "empty": lambda request, sound: Response(b""),
    "wrong-shape": lambda request, sound: Response({"unexpected": [1, 2]}),
    "deep": lambda request, sound: Response(b"[" * 100_000),
    "nulls": _in_json(_nulls),
    "endless": lambda request, sound: Response(itertools.repeat(b" " * (1 << 16))),
    "huge": lambda request, sound: Response(b"{", headers={"Content-Length": 1 << 40, "Connection": "close"}),
    "redirect-loop": lambda request, sound: Response(b"", 302, {"Location": "?again"}),
    "repeating-cursor": _same_page,
    "echo": _echo,
}
