"""The record that an imported file gets."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from litgit.convert.files import Conversion
from litgit.corpus.record import WEAK_ORIGINS, Record, fingerprint
from litgit.importing.inputs import InputFile

if TYPE_CHECKING:
    from litgit.convert.identity import Identity

GIVEN = "given"
# As a field's provenance. Of a published work, the first knows best.
SERVICES = ("crossref", "europepmc", "openalex", "unpaywall", "semantic-scholar", "arxiv")
_PAGE_LISTS = ("empty_pages", "garbled_pages", "ocr_pages", "doubtful_pages")
# What litgit writes inside `original`, `conversion` and `quality`. Anything else there is somebody's, and stays.
_INNER_KEYS = {"name", "sha256", "bytes", "pages", "converter", "from", "text_sha256", "status", "note", "warnings"}
_INNER_KEYS |= {*_PAGE_LISTS, "hidden_passages", "removed_characters"}
_DOUBTED = {"title": "title", "authors": "author", "year": "year", "doi": "DOI"}


def new_record(source_id: str, file: InputFile, conversion: Conversion) -> Record:
    identity = conversion.identity
    proposal = proposed_fields(identity)
    fields = {
        "id": source_id,
        "bib_key": source_id,
        **proposal,
        "text_version": _text_version(identity),
        "provenance": dict(sorted(identity.provenance.items())),
        "proposed": {key: fingerprint(value) for key, value in proposal.items() if value},
        **_present(doubts=list(identity.notes)),
    }
    return Record({**fields, **_original_fields(file, conversion), **_text_fields(conversion)})


def with_new_text(old: Record, conversion: Conversion, outside_file: str | None = None) -> Record:
    """The record for a new text of the same work. Whatever a person wrote in it stays."""
    fields, identity = dict(old.fields), conversion.identity
    provenance, proposed = (dict(_as_map(fields.get(key))) for key in ("provenance", "proposed"))
    # A bibliography's silence is better than a guess, and an edited book's editors are not its authors.
    described = {key for account in old.accounts() for key in account.said}
    described |= {key for key, origin in provenance.items() if origin in SERVICES}
    described |= {"authors"} if "editors" in described else set()
    for key, value in proposed_fields(identity).items():
        # What others may have cited is only ever filled in. What merely describes the text follows it.
        is_weak = not fields.get(key) or old.origin(key) in WEAK_ORIGINS
        is_better = not (outside_file or "title" in described) or identity.provenance.get(key) not in WEAK_ORIGINS
        is_open = key in ("keywords", "summary") or (is_weak and is_better)
        if value and is_open and not old.is_edited(key) and old.origin(key) != GIVEN and key not in described:
            fields[key], provenance[key], proposed[key] = value, identity.provenance[key], fingerprint(value)
    fields |= {"provenance": dict(sorted(provenance.items())), "proposed": proposed}
    fields.setdefault("text_version", _text_version(identity))
    if old.text("fulltext") == "no" and not old.is_edited("title") and "title" not in described:
        fields = {**{k: v for k, v in fields.items() if k != "doubts"}, **_present(doubts=list(identity.notes))}
    return _overlaid(Record(fields), _text_fields(conversion, outside_file))


def without_identifiers_of_document(record: Record) -> Record:
    """For when the document turns out to be, or is replaced by, another."""
    taken = [key for key in ("doi", "arxiv") if record.proposed(key, record.fields.get(key))]
    taken = [key for key in taken if record.origin(key) not in SERVICES]
    fields = {key: value for key, value in record.fields.items() if key not in taken}
    for name in ("provenance", "proposed") if taken else ():
        fields[name] = {key: value for key, value in record.text_map(name).items() if key not in taken}
    return Record(fields)


def with_new_original(old: Record, file: InputFile, conversion: Conversion) -> Record:
    fields = _original_fields(file, conversion)
    if file.path.stem == old.text("id") and old.text("original", "name"):  # litgit's copy, under litgit's name
        fields["original"]["name"] = old.text("original", "name")
    return _overlaid(with_new_text(old, conversion), fields)


def with_overrides(record: Record, overrides: Mapping[str, Any]) -> Record:
    """The record with the values that a person has given, and without litgit's doubts about its own."""
    if not overrides:
        return record
    fields = {key: value for key, value in record.fields.items() if key != "doubts"}
    given = {key: GIVEN for key in overrides if key != "chunks"}
    fields["provenance"] = dict(sorted({**_as_map(fields.get("provenance")), **given}.items()))
    fields["proposed"] = {key: value for key, value in _as_map(fields.get("proposed")).items() if key not in given}
    return Record({**fields, **overrides, **_present(doubts=open_doubts(record, given))})


def open_doubts(record: Record, settled: Collection[str]) -> list[str]:
    """litgit's doubts, less those about fields for which there is now a better word."""
    words = [word for key, word in _DOUBTED.items() if key in settled]
    return [doubt for doubt in record.texts("doubts") if not any(word in doubt for word in words)]


def proposed_fields(identity: "Identity") -> dict[str, Any]:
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


def _text_version(identity: "Identity") -> str:
    return "preprint" if identity.arxiv and not identity.doi else "unknown"


def _overlaid(record: Record, new_fields: Mapping[str, Any]) -> Record:
    fields = dict(record.fields)
    for key, value in new_fields.items():
        added_by_hand = {k: v for k, v in _as_map(fields.get(key)).items() if k not in _INNER_KEYS}
        fields[key] = {**value, **added_by_hand} if isinstance(value, dict) else value
    return Record(fields)


def _original_fields(file: InputFile, conversion: Conversion) -> dict[str, Any]:
    facts = _present(name=file.name, sha256=file.sha256, bytes=file.size, pages=conversion.document.page_count)
    return {"source_format": file.source_format, "original": facts}


def _text_fields(conversion: Conversion, outside_file: str | None = None) -> dict[str, Any]:
    document = conversion.document
    quality: dict[str, Any] = {"status": "extraction-failed", "note": document.why_no_text or "needs OCR"}
    if conversion.text_sha256:
        quality = {"status": document.quality, **_present(**{key: list(getattr(document, key)) for key in _PAGE_LISTS})}
    counts = _present(hidden_passages=len(conversion.hidden_lines), removed_characters=conversion.removed_characters)
    made = {"converter": document.converter, "from": outside_file, "text_sha256": conversion.text_sha256}
    return {
        "fulltext": "yes" if conversion.text_sha256 else "no",
        "token_count": conversion.token_count,
        "conversion": _present(**made),
        "quality": {**quality, **counts, **_present(warnings=list(document.warnings))},
    }


def _as_map(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _present(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
