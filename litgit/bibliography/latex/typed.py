"""Telling LaTeX from plain text in what a person types."""

import re

from litgit.bibliography.latex.escaping import SCRIPT
from litgit.bibliography.latex.plain import to_plain

# As in pandoc, maths has no space inside its dollar signs and no digit after them. `$ \alpha $` is no price either.
_DOLLARS = re.compile(
    r"\\.|\$\$[^$]+\$\$|\$(?=[^$]*[\\^])[^$]+\$(?![0-9])|\$(?!\s)(?![^$]*\s[A-Za-z]{3,}\s)[^$]+(?<!\s)\$(?![0-9])|\$"
)
_MARKUP = re.compile(r"""\\(?:[A-Za-z]+|[&%$#_'"`^~(])|[{}$]""")


def typed_latex(typed: str, before: str) -> str | None:
    """The text as LaTeX, if it has braces, maths or commands other than those that the field's plain text had."""
    signs = _signs(typed)
    if not signs or signs == _signs(before):
        return None
    latex = _DOLLARS.sub(lambda found: "\\$" if found[0] == "$" else found[0], typed)
    return latex if to_plain(latex) not in ("", typed) else None


def _signs(text: str) -> list[str]:
    """Scripts in braces are plain text, and so is a price."""
    without_prices = _DOLLARS.sub(lambda found: "" if found[0] == "$" else found[0], text)
    return _MARKUP.findall(SCRIPT.sub(lambda found: found[0] if "\\" in found[0] else "", without_prices))
