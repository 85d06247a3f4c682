"""Taking values out of a reply, in which any field may be missing, null or of another type than promised."""

import re
from typing import Any

from litgit.bibliography.markup import from_html
from litgit.services.failures import BadReplyError
from litgit.services.replies.reply import Reply
from litgit.text.cleaning import clean_line
from litgit.text.wording import shorten

Json = dict[str, Any]

LONGEST_LINE = 1_000
LONGEST_ABSTRACT = 10_000
LONGEST_URL = 2_000
# Europe PMC's abstracts have headings, which `from_html` does not know.
_HEADING = re.compile(r"</?h[1-6]>")


def at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def each(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def objects(value: Any) -> list[Json]:
    return [item for item in each(value) if isinstance(item, dict)]


def first(value: Any) -> Any:
    """Of a list; or the value itself, where it stands without one."""
    return next(filter(None, value), None) if isinstance(value, list) else value


def word(value: Any) -> str:
    """Clean text on one line, or nothing. A whole number counts, as a volume may be one."""
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value) if 0 <= value < 10**15 else ""
    return clean_line(value[: 2 * LONGEST_URL]) if isinstance(value, str) else ""


def prose(value: Any, longest: int = LONGEST_LINE) -> str:
    """Without tags and entities, which publishers often escape twice."""
    if not isinstance(value, str):
        return ""
    text = value[: 4 * longest]
    for _ in range(2):
        if "<" in text or "&" in text:
            text = from_html(_HEADING.sub(" ", text))[0]
    return shorten(clean_line(text), longest)


def count(value: Any) -> int | None:
    digits = word(value)
    return int(digits) if re.fullmatch(r"[0-9]{1,15}", digits) else None


def truth(value: Any) -> bool | None:
    return value if isinstance(value, bool) else None


def year_of(value: Any) -> int | None:
    year = count(value)
    return year if year and 1000 <= year <= 2999 else None


def object_in(reply: Reply) -> Json:
    """For a request that has an answer even when nothing is found, so that a 404 is a wrong address."""
    value = json_in(reply)
    if not isinstance(value, dict):
        raise BadReplyError("is not a JSON object")
    return value


def json_in(reply: Reply) -> Any:
    require_known_route(reply)
    return reply.json()


def require_known_route(reply: Reply) -> None:
    if reply.status == 404:
        raise BadReplyError("is HTTP 404, which it never gives for this kind of request")


def list_at(value: Any, *keys: str) -> list[Any]:
    found = at(value, *keys)
    if not isinstance(found, list):
        raise BadReplyError(f"has no list under `{'.'.join(keys)}`")
    return found
