"""A record's `latex`: how a field was written, where its plain value would print otherwise.

A form holds only while it agrees with its field. That of an edited text is carried over to the new text.
"""

import re
from collections.abc import Mapping
from typing import Any

from litgit.bibliography.bibtex.lists import LISTS, edited_list, is_list, list_text
from litgit.bibliography.bibtex.names import is_spelling_of
from litgit.bibliography.dates import parse_date
from litgit.bibliography.entry import MARKED_UP, PEOPLE
from litgit.bibliography.latex import to_plain
from litgit.bibliography.latex.carrying import carried
from litgit.bibliography.latex.escaping import with_unicode_scripts
from litgit.bibliography.latex.rewriting import says_more
from litgit.bibliography.values import find_arxiv

TEXTS = (*MARKED_UP, "address", "language")
WITH_FORMS = (*TEXTS, *PEOPLE, "year", "doi", "arxiv")
VERSIONED_ARXIV = re.compile(r"(?:[A-Za-z.-]{1,30}/)?[0-9.]{7,10}v[0-9]+")


def stored_form(fields: Mapping[str, Any], key: str) -> str | None:
    """Whether or not it still holds."""
    forms = fields.get("latex")
    latex = forms.get(key) if isinstance(forms, dict) else None
    return latex if isinstance(latex, str) and latex.strip() else None


def current_forms(fields: Mapping[str, Any]) -> dict[str, str]:
    if not fields.get("latex"):
        return {}
    return {key: latex for key in WITH_FORMS if (latex := current_form(fields, key))}


def current_form(fields: Mapping[str, Any], key: str) -> str | None:
    latex, value = stored_form(fields, key), fields.get(key)
    if latex is None or not value:
        return None
    if key in TEXTS:
        return _of_text(key, latex, value) if isinstance(value, str) else None
    return latex if _agrees(key, latex, fields) else None


def _of_text(key: str, latex: str, plain: str) -> str | None:
    if (list_text if key in LISTS else to_plain)(latex) == plain:
        return latex
    plain = with_unicode_scripts(plain)
    form = carried(latex, plain)
    if key in LISTS and is_list(latex) and (items := edited_list(latex, plain, form)) and is_list(items):
        return items
    if not says_more(form, key == "title"):
        return None
    return f"{{{form}}}" if key in LISTS and is_list(form) else form


def _agrees(key: str, latex: str, fields: Mapping[str, Any]) -> bool:
    value = fields[key]
    if key in PEOPLE:
        return isinstance(value, list) and is_spelling_of(latex, value)
    if key == "year":
        date = parse_date(to_plain(latex))
        return (date.year, date.text) == (value, fields.get("date_text")) and date.iso in (None, fields.get("date"))
    if key == "arxiv":
        return VERSIONED_ARXIV.fullmatch(latex) is not None and find_arxiv(latex) == value
    return key == "doi" and latex.lower() == value
