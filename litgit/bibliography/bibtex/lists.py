"""The fields that BibLaTeX reads as lists, parted by `and`, and whose items may be keys that it translates."""

import re

from litgit.bibliography.bibtex.braces import split_outside_braces, without_outer_braces
from litgit.bibliography.latex import to_plain
from litgit.bibliography.latex.rewriting import Rewriter

LISTS = frozenset(("publisher", "address", "language"))

_AND = re.compile(r"\sand\s", re.IGNORECASE)
_LANGUAGES = (
    "american basque brazilian bulgarian catalan croatian czech danish dutch english estonian finnish french galician "
    "german greek hungarian italian japanese latin latvian lithuanian marathi norwegian polish portuguese romanian "
    "russian serbian slovak slovene spanish swedish turkish ukrainian"
)
_KEYS = {f"lang{name}": name.capitalize() for name in _LANGUAGES.split()} | {
    "countryde": "Germany",
    "countryep": "European Union",
    "countryeu": "European Union",
    "countryfr": "France",
    "countryuk": "United Kingdom",
    "countryus": "United States of America",
}


def is_list(latex: str) -> bool:
    """Whether it has several items or a key, which its plain text would not show."""
    return latex in _KEYS or (_AND.search(latex) is not None and len(_items(latex)) > 1)


def list_text(latex: str) -> str:
    """With words for the keys."""
    if "lang" not in latex and "country" not in latex:
        return to_plain(latex)
    items = _items(latex)
    return to_plain(" and ".join(_KEYS.get(item, item) for item in items) if _KEYS.keys() & items else latex)


def edited_list(latex: str, plain: str, carried: str) -> str | None:
    """It is still a list while one of its items is there. `carried` is `plain` with what is left of the markup."""
    written = {list_text(item): item for item in _items(latex)}
    items = _items(carried)
    if not any(to_plain(item) in written for item in items):
        return None
    form = " and ".join(written.get(to_plain(item), item) for item in items)
    return form if list_text(form) == plain else None


def as_one_item(latex: str) -> str:
    return f"{{{latex}}}" if len(_items(latex)) > 1 else latex


def write_list(latex: str, rewriter: Rewriter) -> str:
    """The classic styles know no keys."""
    items = [_KEYS.get(item, item) if rewriter.ascii_only else item for item in _items(latex)]
    written = [as_one_item(rewriter.rewrite(without_outer_braces(item))) for item in items]
    joint = _AND.search(latex)  # in capitals, if the names are
    return (f" {joint[0].strip()} " if joint else " and ").join(written)


def _items(latex: str) -> list[str]:
    return [item.strip() for item in split_outside_braces(latex, _AND)]
