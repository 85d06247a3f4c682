"""A record's `latex` inside the overflow, since CSL's rich text can hold little of maths."""

import json
from collections.abc import Mapping
from typing import Any

from litgit.bibliography.bibtex.forms import WITH_FORMS, current_form, current_forms
from litgit.bibliography.entry import MARKED_UP, BibEntry
from litgit.bibliography.markup import from_html, to_html
from litgit.bibliography.values import paragraphs
from litgit.corpus.jsonfile import JsonError, parse_json


def with_forms_noted(overflow: str, fields: Mapping[str, Any], read: BibEntry) -> str:
    """The overflow, with each form that reading the item would not give."""
    found = read.fields.get("latex", {})
    forms = {key: form for key, form in current_forms(fields).items() if found.get(key) != form}
    if not forms:
        return overflow
    noted = f'"latex": {json.dumps({"is": forms})}'
    return f"{overflow[:-1]}, {noted}}}" if overflow else f"{{{noted}}}"


def with_noted_forms(entry: BibEntry, overflow: str) -> BibEntry:
    """Where another program has changed the markup, that holds."""
    noted = _noted(overflow)
    forms = dict(entry.fields.get("latex", {}))
    for key in WITH_FORMS:
        fields = entry.fields | {"latex": {key: paragraphs(noted[key])}} if isinstance(noted.get(key), str) else {}
        if not (form := current_form(fields, key)):
            continue
        if key not in MARKED_UP or key not in forms or from_html(to_html(fields, key))[1] == forms[key]:
            forms[key] = form
    entry.fields |= {"latex": forms} if forms else {}
    return entry


def _noted(overflow: str) -> dict[str, Any]:
    """A damaged overflow has been reported already."""
    try:
        value = parse_json(overflow.encode()) if '"latex"' in overflow else None
    except JsonError:
        return {}
    for name in ("latex", "is"):
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}
