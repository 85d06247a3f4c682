"""Strangers' words in the queue. They must not make a cell, a row, a link or any other markup."""

import re

from litgit.text.cleaning import clean_line
from litgit.text.wording import shorten

# Forges also make links of bare addresses, maths of dollars, and emoji of words between colons.
_ACTIVE = re.compile(r"[\\`*\[\]<>&|~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def inert_markdown(text: str, width: int = 300) -> str:
    """On one line, as Markdown that shows just these words. Tables are also read with wide bars, so none is left."""
    return _ACTIVE.sub(r"\\\g<0>", shorten(clean_line(text).replace("｜", "|"), width))
