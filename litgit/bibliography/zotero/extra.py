"""The `extra` field, where people and plugins write `Name: value` for what an item's type has no field for."""

import re
from typing import NamedTuple

_LINE = re.compile(r"\s*(?:\{:)?([A-Za-z][A-Za-z. _-]{1,30})[:=](.*)")
_FIELDS = {
    **dict.fromkeys(("citationkey", "bibtex"), "citationKey"),
    **{name.lower(): name for name in ("DOI", "PMID", "PMCID", "ISBN", "ISSN", "arXiv")},
    **{name: name for name in ("publisher", "place", "volume", "issue", "pages", "edition")},
    "arxivid": "arXiv",
    "publisherplace": "place",
    "page": "pages",
    "issued": "date",
}
_ALIASES = ("tex.ids", "citationkeyalias")


class Extra(NamedTuple):
    values: dict[str, str]  # under Zotero's names for the fields
    aliases: list[str]
    rest: str


def read_extra(text: str, filled: dict[str, str]) -> Extra:
    """A line that disagrees with a field of `filled`, or with an earlier line, stays in the rest."""
    values: dict[str, str] = {}
    aliases: list[str] = []
    rest = []
    for line in text.splitlines():
        found = _LINE.fullmatch(line)
        label = re.sub("[ _-]", "", found[1]).lower() if found else ""
        value = found[2].strip() if found else ""
        value = value.removesuffix("}") if line.lstrip().startswith("{:") else value
        name = _FIELDS.get(label)
        if label in _ALIASES:
            aliases += value.replace(",", " ").split()
        elif name and value and (filled.get(name) or values.get(name) or value) == value:
            values[name] = value
        else:
            rest.append(line.rstrip())
    return Extra(values, aliases, "\n".join(rest).strip())
