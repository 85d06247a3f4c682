"""The pieces of a text that litgit copies into committed files: a summary, and a drafted route."""

from litgit.corpus.record import Record
from litgit.corpus.templates import DRAFT_HEADINGS


def has_generated_summary(record: Record) -> bool:
    return bool(record.fields.get("summary")) and record.proposed("summary", record.fields["summary"])


def without_generated_summary(record: Record) -> Record:
    if record.fields.get("summary") and not has_generated_summary(record):
        return record
    fields = {key: value for key, value in record.fields.items() if key != "summary"}
    for table in ("provenance", "proposed"):
        if isinstance(marks := fields.get(table), dict):
            fields[table] = {key: value for key, value in marks.items() if key != "summary"}
    return Record(fields)


def is_draft(source_id: str, route: str) -> bool:
    """Whether litgit drafted the route, and nobody has touched it."""
    if "\ndraft: true\n" not in route:
        return False
    from litgit.knowledge.drafting import is_untouched

    return is_untouched(source_id, route)


def is_drafted_from_text(source_id: str, record: Record, route: str) -> bool:
    """Whether it is a draft with a part that the record alone cannot have given."""
    abstract, opening, _, sections = DRAFT_HEADINGS
    of_the_text = (opening, sections) if record.text("abstract") else (abstract, opening, sections)
    return any(f"\n## {heading}\n" in route for heading in of_the_text) and is_draft(source_id, route)
