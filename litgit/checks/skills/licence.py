"""What a published library's LICENSE is. It is stated as a fact, and never judged."""

import hashlib
import re
from typing import Any

_MIT_OPENING = "permission is hereby granted free of charge"
# Of the licence's words from that opening on, in lower case and with single spaces.
_MIT_WORDS = "0cf21bdfd1964a97a8615e128534845826afbc887edc95aa5c925cbf64386b5c"
_BY_TITLE = {
    "apache license version 2 0": "Apache-2.0",
    "mozilla public license version 2 0": "MPL-2.0",
    "cc0 1 0 universal": "CC0-1.0",
    "attribution 4 0 international": "CC-BY-4.0",
    "attribution sharealike 4 0 international": "CC-BY-SA-4.0",
}
_NOTICE = re.compile(r"(?im)^[ \t]*((?:copyright\b[^\w\n]*(?:c\b|\d{4})|©).*)")


def licence_facts(text: str) -> dict[str, Any]:
    """None stands for what litgit cannot tell. It knows the wording of the MIT licence alone."""
    words = " ".join(re.findall("[a-z0-9]+", text.lower()))
    name = next((spdx for title, spdx in _BY_TITLE.items() if title in words[:120]), None)
    is_standard = None
    if _MIT_OPENING in words or words.startswith("mit license"):
        terms = words[max(words.find(_MIT_OPENING), 0) :]
        is_standard = hashlib.sha256(terms.encode()).hexdigest() == _MIT_WORDS
        name = "MIT" if is_standard or "mit license" in words[:120] else None
    notices = [notice.strip() for notice in _NOTICE.findall(text)]
    return {"spdx_id": name, "standard_text": is_standard, "copyright_notices": notices}
