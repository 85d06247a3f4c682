"""A service's reply, read whole."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from litgit.services.failures import BadReplyError


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]  # by their names in lower case
    body: bytes

    def json(self) -> Any:
        try:
            return json.loads(self.body, parse_constant=lambda _: None)
        except RecursionError:
            raise BadReplyError("is nested too deeply") from None
        except ValueError:
            start = self.body.lstrip()[:1]
            what = {b"": "is empty", b"<": "is a web page, where JSON was promised"}
            raise BadReplyError(what.get(start, "is not valid JSON")) from None
