"""The references that a text prints: finding its lists, splitting them, and taking each entry apart."""

import re

from litgit.expand.printed.model import Printed

__all__ = ["Printed", "parse_reference", "references_in"]


def parse_reference(text: str) -> Printed:
    year = re.search(r"\b(?:1[6-9]|20)\d\d\b", text)
    doi = re.search(r"10\.\d{4,9}/\S+", text)
    title = re.search(r'(?:["“]|\d{4}\)\. )([^"”.]{10,300})', text)
    return Printed(
        text=" ".join(text.split()),
        title=title[1].strip(", ") if title else None,
        year=int(year[0]) if year else None,
        doi=doi[0].rstrip(".,").lower() if doi else None,
    )


def references_in(text: str) -> list[Printed]:
    found, listing = [], False
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("#"):
            listing = line.strip("# ").lower() in ("references", "bibliography")
        elif listing and (printed := parse_reference(line)).year:
            printed.line = number
            found.append(printed)
    return found
