"""Bringing what a service says into a record.

It counts as litgit's own proposal, with the service as its provenance. So it replaces what litgit read off a file,
and yields to a bibliography and to a person.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from litgit.bibliography.entry import EXPORTED, PARAGRAPHS, PEOPLE
from litgit.bibliography.values import paragraphs
from litgit.corpus.record import WEAK_ORIGINS, Record, fingerprint
from litgit.importing.records.fields import REFINES, faults_of, with_value
from litgit.importing.records.of_documents import SERVICES, open_doubts
from litgit.text.cleaning import clean_line
from litgit.text.names import looks_joined

WRONG_DOI = "The DOI may be another work's: the services describe a different one under it."
_IDENTIFIERS = ("doi", "arxiv", "pmid", "pmcid")
_PLACE = ("journal", "journal_short", "booktitle", "series", "volume", "number", "pages", "publisher", "issn")
# Fields that are one answer under two names.
_RIVALS = {"journal": "booktitle", "booktitle": "journal", "authors": "editors"}


@dataclass(frozen=True)
class Completion:
    """What is known of a document beyond what it says itself."""

    fields: Mapping[str, Any] = field(default_factory=dict)
    told_by: str = ""
    remark: str | None = None
    has_wrong_doi: bool = False  # the DOI that litgit read off it is another work's
    address: str | None = None  # from which it was downloaded

    def applied_to(self, record: Record) -> Record:
        if self.fields:
            return with_service_fields(record, self.fields, self.told_by, has_wrong_doi=self.has_wrong_doi)
        is_news = self.has_wrong_doi and WRONG_DOI not in record.texts("doubts")
        return Record({**record.fields, "doubts": [*record.texts("doubts"), WRONG_DOI]}) if is_news else record


def with_service_fields(
    record: Record, said: Mapping[str, Any], service: str, *, has_wrong_doi: bool = False
) -> Record:
    """An identifier is only ever filled in, unless it is a DOI that litgit misread."""
    told, fields = storable(said), dict(record.fields)
    taken = {
        key: value
        for key, value in told.items()
        if _is_open(record, key, service, is_published="doi" in told)
        and (key not in _IDENTIFIERS or not fields.get(key) or (key == "doi" and has_wrong_doi))
    }
    now = {**fields, **taken}
    # A preprint's year beside the journal's volume would cite something that does not exist.
    if abs((Record(now).number("year") or 0) - told.get("year", 0)) > 1 and now.get("year") and "year" in told:
        taken = {key: value for key, value in taken.items() if key not in _PLACE}
    for key, main in REFINES.items():
        if now.get(main) != told.get(main):
            taken.pop(key, None)
    stale = [
        key
        for key, main in REFINES.items()
        if key not in taken and now.get(main) != fields.get(main) and record.proposed(key, fields.get(key))
    ]
    stale += ["doi"] if has_wrong_doi and "doi" not in told and record.proposed("doi", fields.get("doi")) else []
    if taken or stale:
        marks = {"provenance": dict.fromkeys(taken, service), "proposed": {k: fingerprint(v) for k, v in taken.items()}}
        fields = {key: value for key, value in (fields | taken).items() if key not in stale}
        for name, new in marks.items():
            fields[name] = {k: v for k, v in sorted((record.text_map(name) | new).items()) if k not in stale}
        settled = [*taken, *stale, *(key for key in _IDENTIFIERS if key in told and told[key] == fields.get(key))]
        fields = with_value(fields, "doubts", open_doubts(record, settled) or None)
    return _with_updates(Record(fields), said.get("updates") or ())


def storable(said: Mapping[str, Any]) -> dict[str, Any]:
    """The bibliographic fields, less whatever the hook would refuse the whole batch for."""
    cleaned = {key: _cleaned(key, said[key]) for key in EXPORTED if key in said}
    fields = {key: value for key, value in cleaned.items() if value not in (None, "", [])}
    if not faults_of(fields):
        return fields
    return {key: value for key, value in fields.items() if not faults_of({key: value})}


def _cleaned(key: str, value: Any) -> Any:
    if isinstance(value, str):
        return paragraphs(value) if key in PARAGRAPHS else clean_line(value)
    if not isinstance(value, list | tuple):
        return value
    lines = [line for item in value if isinstance(item, str) and (line := clean_line(item))]
    return list(map(_as_one_person, lines)) if key in PEOPLE else lines


def _as_one_person(name: str) -> str:
    return "{" + name.replace("{", "").replace("}", "") + "}" if looks_joined(name) else name


def _is_open(record: Record, key: str, service: str, *, is_published: bool) -> bool:
    value, origin = record.fields.get(key), record.origin(key)
    if value in (None, "", []):
        rival = _RIVALS.get(key)
        is_answered = bool(rival and record.fields.get(rival) and record.origin(rival) != service)
        return origin in (None, *WEAK_ORIGINS) and not is_answered
    if key == "doc_type" and value == "misc" and origin not in ("edited", "given"):
        return True
    if not record.proposed(key, value):
        return False
    if origin not in SERVICES or origin == service:
        return True
    return is_published and service in SERVICES and SERVICES.index(service) < SERVICES.index(origin)


def _with_updates(record: Record, updates: Any) -> Record:
    held = record.fields.get("updates") or []
    if not isinstance(held, list):
        return record
    known = [(one.get("kind"), one.get("doi")) for one in held if isinstance(one, dict)]
    new = []
    for update in updates:
        kind, doi = update.get("kind"), update.get("doi")
        is_known = (kind, doi) in known if doi else any(kind == other for other, _ in known)
        if not is_known and not faults_of({"updates": [update]}):
            known.append((kind, doi))
            new.append(dict(update))
    return Record({**record.fields, "updates": [*held, *new]}) if new else record


def changed_fields(old: Record, new: Record) -> list[str]:
    return [
        key
        for key in (*EXPORTED, "updates", "doubts")
        if (old.fields.get(key) or None) != (new.fields.get(key) or None)
    ]


def with_address(record: Record, address: str) -> Record:
    """For a document that was downloaded. A web page is cited by its address, too."""
    is_page = record.text("source_format") == "html" and not record.text("url")
    return Record({**record.fields, **({"url": address} if is_page else {}), "fetched": {"from": address}})
