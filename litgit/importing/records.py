"""The record that an imported file gets."""

from typing import Any

from litgit.convert.files import Conversion
from litgit.convert.identity import Identity
from litgit.corpus.record import Record, fingerprint
from litgit.importing.inputs import InputFile

_INNER_KEYS = {"name", "sha256", "bytes", "pages", "converter", "text_sha256", "status", "note"}
_INNER_KEYS |= {"empty_pages", "garbled_pages", "warnings"}


def new_record(source_id: str, file: InputFile, conversion: Conversion) -> Record:
    identity = conversion.identity
    proposal = _proposal(identity)
    fields = {
        "id": source_id,
        "bib_key": source_id,
        **proposal,
        "text_version": "preprint" if identity.arxiv and not identity.doi else "unknown",
        "provenance": dict(sorted(identity.provenance.items())),
        "proposed": {key: fingerprint(value) for key, value in proposal.items() if value},
        **_present(doubts=list(identity.notes)),
    }
    return Record({**fields, **_file_fields(file, conversion)})


def updated_record(old: Record, file: InputFile, conversion: Conversion) -> Record:
    """The record for a new text of the same work. Whatever a person wrote in it stays."""
    fields, identity = dict(old.fields), conversion.identity
    provenance, proposed = (dict(_as_map(fields.get(key))) for key in ("provenance", "proposed"))
    for key, value in _proposal(identity).items():
        # What others may have cited is only ever filled in. What merely describes the text follows it.
        is_open = key in ("keywords", "summary") or not fields.get(key) or old.origin(key) in ("file-name", "guess")
        if value and is_open and not old.is_edited(key):
            fields[key], provenance[key], proposed[key] = value, identity.provenance[key], fingerprint(value)
    fields |= {"provenance": dict(sorted(provenance.items())), "proposed": proposed}
    if old.text("fulltext") == "no" and not old.is_edited("title"):
        fields = {**{k: v for k, v in fields.items() if k != "doubts"}, **_present(doubts=list(identity.notes))}
    for key, value in _file_fields(file, conversion).items():
        added_by_hand = {k: v for k, v in _as_map(fields.get(key)).items() if k not in _INNER_KEYS}
        fields[key] = {**value, **added_by_hand} if isinstance(value, dict) else value
    if file.path.stem == old.text("id") and old.text("original", "name"):  # litgit's copy, under litgit's name
        fields["original"]["name"] = old.text("original", "name")
    return Record(fields)


def _proposal(identity: Identity) -> dict[str, Any]:
    return {
        "title": identity.title,
        "authors": list(identity.authors),
        "year": identity.year,
        "doi": identity.doi,
        **_present(arxiv=identity.arxiv),
        "doc_type": identity.doc_type,
        "keywords": list(identity.keywords),
        "summary": identity.summary,
    }


def _as_map(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _file_fields(file: InputFile, conversion: Conversion) -> dict[str, Any]:
    has_text = conversion.text_sha256 is not None
    quality = {"status": "ok"} if has_text else {"status": "extraction-failed", "note": _why_no_text(conversion)}
    pages = _present(empty_pages=list(conversion.empty_pages), garbled_pages=list(conversion.garbled_pages))
    return {
        "source_format": file.source_format,
        "fulltext": "yes" if has_text else "no",
        "token_count": conversion.token_count,
        "original": _present(name=file.name, sha256=file.sha256, bytes=file.size, pages=conversion.page_count),
        "conversion": _present(converter=conversion.converter, text_sha256=conversion.text_sha256),
        "quality": {**quality, **(pages if has_text else {}), **_present(warnings=list(conversion.warnings))},
    }


def _why_no_text(conversion: Conversion) -> str:
    if conversion.garbled_pages:
        return "needs OCR (its text layer is gibberish)"
    return "needs OCR (a scan with no text)" if conversion.empty_pages else "has no text; if it is a scan, it needs OCR"


def _present(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
