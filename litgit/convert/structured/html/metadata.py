"""What a page says of itself in its meta tags and its JSON-LD."""

import json
from collections.abc import Iterator
from html import unescape
from typing import Any

from litgit.convert.structured.html.tree import Node

_PREFIXES = ("citation_", "bepress_citation_", "dc.", "dcterms.", "prism.", "eprints.", "og.", "article.", "wkhealth_")
_PLAIN_NAMES = ("author", "keywords", "description", "date", "generator", "doi", "dcterms")
_WORKS = ("article", "posting", "book", "chapter", "thesis", "report")
_MOST_VALUES = 5_000


def page_metadata(root: Node) -> dict[str, tuple[str, ...]]:
    """Under the tags' own names, in lower case and with dots for colons. Those of JSON-LD begin with `schema.`."""
    found: dict[str, list[str]] = {}
    has_work = False
    for node in root.walk():
        pairs: list[tuple[str, str]] = []
        if node.tag == "title" and "title" not in found:
            pairs = [("title", node.text)]
        elif node.tag == "meta":
            name = (node.get("name") or node.get("property")).strip().lower().replace(":", ".")
            if (name.startswith(_PREFIXES) or name in _PLAIN_NAMES) and name != "citation_reference":
                is_doi = node.get("scheme").lower() == "doi" and name == "dc.identifier"
                pairs = [("dc.identifier.doi" if is_doi else name, node.get("content"))]
        elif node.tag == "script" and "ld+json" in node.get("type") and not has_work:
            pairs = list(_linked_data(node.text))
            has_work = bool(pairs)
        for name, value in pairs:
            values = found.setdefault(name, [])
            if value.strip() and len(values) < _MOST_VALUES:
                values.append(" ".join(value.split()))
    return {name: tuple(values) for name, values in found.items() if values}


def _linked_data(script: str) -> Iterator[tuple[str, str]]:
    try:
        data = json.loads(script, strict=False)
    except (ValueError, RecursionError):
        return
    tops = [item for item in _listed(data) if isinstance(item, dict)]
    items = [item for top in tops for item in [top, *_listed(top.get("mainEntity")), *_listed(top.get("@graph"))]]
    items = [item for item in items if isinstance(item, dict)]
    by_id = {item["@id"]: item for item in items if isinstance(item.get("@id"), str)}
    for item in items:
        kind = next((kind for kind in _strings(item.get("@type")) if kind.lower().endswith(_WORKS)), None)
        if kind is None:
            continue
        yield "schema.type", kind
        for key in ("headline", "name", "datePublished", "identifier", "sameAs", "keywords", "abstract"):
            yield from ((f"schema.{key.lower()}", value) for value in _strings(item.get(key)))
        for author in _listed(item.get("author")):
            reference = author.get("@id") if isinstance(author, dict) else None
            yield "schema.author", _person(by_id.get(reference, author) if isinstance(reference, str) else author)
        return


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _strings(value: Any) -> list[str]:
    values = (item.get("value") or item.get("@value") if isinstance(item, dict) else item for item in _listed(value))
    return [unescape(value) for value in values if isinstance(value, str)]


def _person(author: Any) -> str:
    if not isinstance(author, dict):
        return "".join(_strings(author))
    family, given, name = (" ".join(_strings(author.get(key))) for key in ("familyName", "givenName", "name"))
    if family and given:
        return f"{family}, {given}"
    return f"{{{name}}}" if name and "Organization" in _strings(author.get("@type")) else name
