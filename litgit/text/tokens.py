"""The one estimate of how many tokens a model needs to read a text."""

import re

from litgit.text.rare_characters import rare_characters

# Thai, CJK and Hangul, where one character carries about as much as three Latin letters.
_DENSE = re.compile(
    "[\u0e00-\u0e7f\u2e80-\u2eff\u3000-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
    "\U00020000-\U0002a6df]+"
)


def estimate_tokens(text: str) -> int:
    """floor(dense / 1.5 + other / 4), counting code points."""
    dense = 0 if text.isascii() else sum(map(len, _DENSE.findall(rare_characters(text))))
    return (8 * dense + 3 * (len(text) - dense)) // 12
