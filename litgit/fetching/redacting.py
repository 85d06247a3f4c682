"""Addresses without the passwords and tokens in them, for records and for messages."""

import re
from urllib.parse import urlsplit, urlunsplit

_SECRET = re.compile(r"token|signature|^sig$|secret|password|credential|session|auth$|key$|key-pair|^x-amz-", re.I)

# A password may hold a `/`, `?` or `#` that should have been escaped. Digits up to one of those are a port.
_USER = re.compile(r"(?<=://)(?:[^/?#@:\[]*:(?!\d*[/?#]).*|[^/?#]*)@", re.DOTALL)
_PARAMETER = re.compile(r"(?<=[?&#])([^=?&#]*)=[^&#]+")


def public_address(url: str) -> str:
    """Without what may let someone in, since records are shared."""
    parts = urlsplit(url)
    query = "&".join(pair for pair in parts.query.split("&") if not _SECRET.search(pair.partition("=")[0]))
    return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], parts.path, query, ""))


def without_secrets(word: str) -> str:
    """What was typed, to be shown: terminals are logged, and their output is pasted into reports."""
    if "://" not in word:
        return word
    word = _USER.sub("***@", word, count=1)
    return _PARAMETER.sub(lambda pair: f"{pair[1]}=***" if _SECRET.search(pair[1]) else pair[0], word)
