"""A service's reply, read whole."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from litgit.corpus.jsonfile import DEFAULT_NESTING, line_too_deep
from litgit.services.failures import BadReplyError


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]  # by their names in lower case
    body: bytes
    nesting: int = DEFAULT_NESTING  # the limit under which it is read

    def too_deep(self) -> BadReplyError:
        return BadReplyError(f"is nested more than {self.nesting} levels deep (limits.nesting)")

    def json(self) -> Any:
        # Brackets and quotes are the same bytes in Latin-1, which takes no more memory than the body.
        if line_too_deep(self.body.decode("latin-1"), self.nesting):
            raise self.too_deep()
        try:
            return json.loads(self.body, parse_constant=lambda _: None)
        except RecursionError:
            raise BadReplyError("is nested too deeply") from None
        except ValueError:
            start = self.body.lstrip()[:1]
            what = {b"": "is empty", b"<": "is a web page, where JSON was promised"}
            raise BadReplyError(what.get(start, "is not valid JSON")) from None
