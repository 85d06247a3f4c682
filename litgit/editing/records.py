"""`litgit edit`: changing the fields of one record."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from litgit.bibliography.bibtex.names import write_names
from litgit.bibliography.dates import date_points, parse_date
from litgit.bibliography.entry import MARKED_UP
from litgit.bibliography.work_types import kind_fields
from litgit.checks.history.identity import FORMER_TITLES, described, is_another_work
from litgit.checks.history.keys import RETIRED_KEYS
from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import dump_json
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record
from litgit.corpus.sources import resolve_source
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.corpus.writes.plan import Change, Plan
from litgit.editing.field_types import field_named, known_fields, type_of, typed_items, typed_value
from litgit.editing.latex_forms import refresh_forms, set_form, take_as_latex
from litgit.editing.names import require_free, require_key, with_aliases, with_listed
from litgit.editing.workspace import Fields, InvalidEditError, Report, Workspace, land
from litgit.errors import LitgitError
from litgit.text.wording import printable, some_of

_OTHER_COMMANDS = {"id": "rename", "removed": "remove", "moved_to": "merge"}
_DOUBTED = {"title": "title", "authors": "author", "year": "year", "doi": "DOI"}
_ET_AL = re.compile(r"[\s,;]+(?:et\.? al\.?|and others)\s*$", re.IGNORECASE)


class FieldEdit(NamedTuple):
    """`add` and `drop` are for the items of a list. The value is text, as a person types it."""

    action: Literal["set", "add", "drop", "unset"]
    key: str
    value: str = ""


@dataclass
class EditReport(Report):
    id: str
    fields: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # before and after


def edit_source(
    corpus: Corpus,
    name: str,
    edits: Sequence[FieldEdit],
    *,
    force: bool = False,
    dry_run: bool = False,
    notify: Notify = ignore,
) -> EditReport:
    """Make the edits in order, as one commit.

    `force` accepts a field whose name looks like a slip, and a description that looks like another work's.
    """
    return land(corpus, lambda space: _plan(space, name, edits, force), dry_run, notify)


def plan_record(space: Workspace, source_id: str, old: Fields, new: Fields, force: bool = False) -> EditReport:
    """From one state of a record to the next, however the user arrived at it."""
    for key, command in _OTHER_COMMANDS.items():
        if new.get(key) != (source_id if key == "id" else None):
            raise InvalidEditError(f"{key} cannot be edited. `litgit {command}` changes it, and all that goes with it.")
    before, after = Record(old), Record(new)
    names = [*before.texts("bib_key"), *before.texts("aliases")]
    for added in [name for name in (*after.texts("bib_key"), *after.texts("aliases")) if name not in names]:
        require_key(added)
        require_free(space.catalog, added, source_id)
    if after.text("bib_key") != before.text("bib_key") and isinstance(new.get("aliases", []), list):
        new = with_aliases(new, [before.text("bib_key")])
    new, notes = _accounted_for(before, dict(new), force)
    lost = refresh_forms(old, new)
    changed = [key for key in {**old, **new} if key not in old or key not in new or _differ(old[key], new[key])]
    report = EditReport(source_id, {key: (old.get(key), new.get(key)) for key in changed})
    report.outcome.warnings += lost + notes
    if changed:
        content = Record(_vouched_for(new, changed)).to_bytes()
        message = printable(f"edit: {source_id} ({some_of(changed)})")
        report.plan = Plan([Change(message, {record_path(source_id): content})])
    return report


def _accounted_for(before: Record, fields: Fields, force: bool) -> tuple[Fields, list[str]]:
    """The record, saying which names and which description were given up on purpose; and warnings of that."""
    after, warnings = Record(fields), []
    names = {after.text("id"), after.text("bib_key"), *after.texts("aliases"), *after.texts(RETIRED_KEYS)}
    if dropped := [alias for alias in before.texts("aliases") if alias not in names]:
        fields = with_listed(fields, RETIRED_KEYS, dropped)
        warnings.append(f"A manuscript may still cite {some_of(dropped)}, which is now among the {RETIRED_KEYS}.")
    if force and is_another_work(before, after):
        fields = with_listed(fields, FORMER_TITLES, before.texts("title"))
        warnings.append(f"Whatever cited {described(before)} now cites {described(after)}.")
    return fields, warnings


def _differ(one: Any, other: Any) -> bool:
    return one != other or isinstance(one, bool) != isinstance(other, bool)


def _vouched_for(fields: Fields, changed: list[str]) -> Fields:
    """The record no longer credits or doubts what a person has replaced."""
    record, result = Record(fields), dict(fields)
    # Where there is a checksum, that already tells the edit.
    given = {key: "given" for key in changed if record.text("provenance", key) and not record.text("proposed", key)}
    if given and "provenance" not in changed:
        result["provenance"] = {**fields["provenance"], **given}
    settled = [word for key, word in _DOUBTED.items() if key in changed]
    if settled and "doubts" not in changed and (doubts := record.texts("doubts")):
        result["doubts"] = [doubt for doubt in doubts if not any(word in doubt for word in settled)]
        if not result["doubts"]:
            del result["doubts"]
    return result


def _plan(space: Workspace, name: str, edits: Sequence[FieldEdit], force: bool) -> EditReport:
    source_id = space.resolve(name).id
    old = space.fields(source_id)
    new, already_set, warnings = deepcopy(old), set(), []
    for edit in edits:
        key = field_named(edit.key, new, force or (edit.action == "unset" and edit.key in old))
        holder, inner = _holder(new, key)
        kind = type_of(key, holder.get(inner, [] if edit.action in ("add", "drop") else None))
        if edit.action == "unset" or (edit.action == "set" and not edit.value.strip()):
            _unset(holder, inner)
        elif edit.action != "set" or (kind == "array" and key in already_set):
            warnings += _change_items(space, holder, inner, kind, edit)
        else:
            typed = _ET_AL.sub("", edit.value) if kind == "array" else edit.value
            _set(space, holder, inner, typed_value(key, typed, kind))
            already_set.add(key)
            warnings += take_as_latex(new, key, old.get(key)) if key in MARKED_UP else []
        _keep_in_step(new, key, edit)
    new = {key: value for key, value in new.items() if value != {} or key in old}
    warnings += [f"{key} is no field of litgit's. It is kept as your own." for key in new.keys() - old - known_fields()]
    report = plan_record(space, source_id, old, new, force)
    report.outcome.warnings += sorted(warnings)
    return report


def _holder(fields: Fields, key: str) -> tuple[Fields, str]:
    """The object that holds a field such as `quality.status`, and the field's name in it."""
    *outer, inner = [key] if key in fields else key.split(".")
    for part in outer:
        fields = fields.setdefault(part, {})
        if not isinstance(fields, dict):
            raise InvalidEditError(f"{part} holds no fields, so there can be no {key}")
    return fields, inner


def _unset(holder: Fields, key: str) -> None:
    if key == "authors":  # a record must have the list
        holder[key] = []
    else:
        holder.pop(key, None)


def _set(space: Workspace, holder: Fields, key: str, value: Any) -> None:
    if key == "parent_doc":
        value = _id_of(space, key, value)
    holder[key] = [_id_of(space, key, item) for item in value] if key == "distinct_from" else value


def _id_of(space: Workspace, key: str, name: Any) -> str:
    try:
        return resolve_source(space.catalog, str(name)).id
    except LitgitError as error:
        raise InvalidEditError(f"{key} must name a source in the corpus: {error}") from None


def _change_items(space: Workspace, holder: Fields, key: str, kind: str, edit: FieldEdit) -> list[str]:
    present = holder.get(key) or []
    if kind != "array" or not isinstance(present, list):
        raise InvalidEditError(f"{key} is not a list. Use --set {key}=VALUE, or --unset {key}.")
    items = [edit.value] if edit.value in present else typed_items(key, edit.value)
    if key == "distinct_from":
        items = [item if item in present else _id_of(space, key, item) for item in items]
    if edit.action == "drop":
        items_after = [item for item in present if item not in items]
    else:
        items_after = present + [item for item in items if item not in present]
    if items_after != present:
        holder[key] = items_after
    absent = [item for item in items if item not in present] if edit.action == "drop" else []
    return [f"{key} does not hold {dump_json(item).decode().strip()}" for item in absent]


def _keep_in_step(fields: Fields, key: str, edit: FieldEdit) -> None:
    """Fields that say one thing twice must not come to disagree."""
    value = fields.get(key)
    if key == "authors" and edit.action in ("set", "unset"):
        fields.pop("more_authors", None)
        if _ET_AL.search(edit.value):
            fields["more_authors"] = True
    elif key in ("editors", "translators") and edit.action == "set" and _ET_AL.search(edit.value):
        set_form(fields, key, write_names(Record(fields).texts(key), has_more=True, ascii_only=False))
    elif key == "date" and isinstance(value, str) and (year := parse_date(value).year) is not None:
        fields["year"] = year
        fields.pop("date_text", None)
    elif key == "year":
        if date_points(fields) in ([], [(value,)]):
            fields.pop("date", None)
        if value is not None and parse_date(str(fields.get("date_text") or "")).year != value:
            fields.pop("date_text", None)
    elif key in ("doc_type", "entry_type") and isinstance(value, str):
        kinds = kind_fields(value)
        # `type=inproceedings` names the finer of the two.
        if key == "entry_type" or kinds["doc_type"] not in ("misc", value):
            fields |= kinds
