"""Keeping a record's `latex` in step with an edit."""

from typing import Any

from litgit.bibliography.bibtex.forms import TEXTS, WITH_FORMS, current_form, stored_form
from litgit.bibliography.bibtex.lists import LISTS, as_one_item
from litgit.bibliography.latex import to_plain
from litgit.bibliography.latex.carrying import lost_markup
from litgit.bibliography.latex.rewriting import says_more
from litgit.bibliography.latex.typed import typed_latex
from litgit.editing.workspace import Fields
from litgit.text.wording import printable, shorten, some_of


def take_as_latex(fields: Fields, key: str, before: Any) -> list[str]:
    """If the field's new value is LaTeX, that becomes its form, and the field its plain text. Gives the note."""
    typed = fields.get(key)
    if not isinstance(typed, str) or not (latex := typed_latex(typed, before if isinstance(before, str) else "")):
        return []
    fields[key] = to_plain(latex)
    form = as_one_item(latex) if key in LISTS else latex
    set_form(fields, key, form if says_more(latex, key == "title") else None)
    return [rf"{key} was read as LaTeX, and holds its plain text. For the signs themselves, type \{{, \}} or \$."]


def refresh_forms(old: Fields, new: Fields) -> list[str]:
    """Carries each form over to its edited field, and says what markup is gone."""
    warnings = []
    for key in (key for key in WITH_FORMS if old.get(key) != new.get(key)):
        before = current_form(old, key)
        if stored_form(new, key) == stored_form(old, key):
            set_form(new, key, current_form(new, key))
        if key not in TEXTS or not before or not new.get(key):
            continue
        if lost := lost_markup(before, stored_form(new, key) or "", key == "title"):
            listed = printable(some_of([shorten(source, 60) for source in lost]))
            warnings.append(f"{key} has lost the markup of {listed}. To have markup, give --set the {key} in LaTeX.")
    return warnings


def set_form(fields: Fields, key: str, latex: str | None) -> None:
    forms = fields.get("latex", {})
    if not isinstance(forms, dict) or forms.get(key) == latex:
        return
    fields["latex"] = {name: form for name, form in (forms | {key: latex}).items() if name != key or latex}
    if not fields["latex"]:
        del fields["latex"]
