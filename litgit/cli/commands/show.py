import json
from argparse import Namespace
from typing import Any

from litgit.cli.output import nearby, print_json, say, warn
from litgit.corpus.corpus import Corpus, open_corpus
from litgit.corpus.old_sections import part_unless_source
from litgit.corpus.record import Record
from litgit.corpus.retractions import in_words, retraction_of, standing_retractions, updates_of
from litgit.corpus.sources import SourceDetails, show_source
from litgit.errors import LitgitError
from litgit.knowledge.traditions import Assignment, traditions_of
from litgit.text.flagged import warning_in
from litgit.text.wording import counted, page_ranges, shorten

_ALWAYS_SHOWN = ("title", "authors", "year", "doi")
_LONGEST_OTHER = 100
_SHOWN_OTHERWISE = {
    *("id", "fulltext", "token_count", "original", "conversion", "quality", "provenance", "proposed", "doubts"),
    *("latex", "other", "imported", "imported_from", "also_imported", "tradition", "updates"),
    *("sections", "moved_in"),
}


def run(arguments: Namespace) -> int:
    corpus = open_corpus(arguments.corpus)
    part = part_unless_source(corpus, arguments.source)
    details = show_source(corpus, part.source if part else arguments.source)
    source = details.source
    tradition = _tradition(corpus, source.id)
    texts = ((key, value) for key, value in source.record.fields.items() if isinstance(value, str))
    flagged = {key: why for key, value in texts if (why := warning_in(value))}
    if arguments.json:
        text = {"state": source.text.kind, "path": source.text.path or None, "reason": source.text.reason}
        around = {"files": details.files, "original": details.original, "parts": details.parts}
        facts: dict[str, Any] = {"text": text, "tradition": tradition._asdict() if tradition else None, **around}
        facts["section"] = part._asdict() if part else None
        facts["retracted"] = retraction_of(source.record)
        print_json({"id": source.id, "source": dict(source.record.fields), **facts, "injection": flagged})
        return 0
    rows = [("id", source.id), *_field_rows(details), *_tradition_rows(source.record, tradition)]
    rows += [("section", f"{arguments.source} is {part.location}  {part.title or ''}".rstrip())] if part else []
    rows += _file_rows(corpus, details)
    updates = updates_of(source.record)
    standing = standing_retractions(updates)
    rows += [("warning" if one in standing else "update", f"this work was {in_words(one)}") for one in updates]
    rows += [("doubt", doubt) for doubt in source.record.texts("doubts")]
    rows += [("warning", warning) for warning in source.record.texts("quality", "warnings")]
    rows += [("warning", f"its {key} may be an injection: {why}") for key, why in flagged.items()]
    width = max(len(label) for label, _ in rows)
    for label, value in rows:
        say(f"{label:{width}}  {value}")
    return 0


def _tradition(corpus: Corpus, source_id: str) -> Assignment | None:
    try:
        return traditions_of(corpus, [source_id]).get(source_id)
    except LitgitError as error:
        warn([str(error)])
        return None


def _tradition_rows(record: Record, tradition: Assignment | None) -> list[tuple[str, str]]:
    stated = record.text("tradition")
    if tradition is None or tradition.by == "record":
        return [("tradition", stated)] if stated else []
    if not (stated or tradition.reason):
        return []
    why = f"a guess: {tradition.reason}" if tradition.by == "vocabulary" else tradition.reason or "the default"
    is_stale = stated != tradition.name and (stated or tradition.by == "vocabulary")
    behind = f"; its record says {stated or 'nothing'} until `litgit claim prepare`" if is_stale else ""
    return [("tradition", f"{tradition.name}  [{why}{behind}]")]


def _field_rows(details: SourceDetails) -> list[tuple[str, str]]:
    record, rows = details.source.record, []
    accounts = record.accounts()
    usual = accounts[0].name if accounts else None
    for key in dict.fromkeys([*_ALWAYS_SHOWN, *record.fields]):
        value = record.fields.get(key)
        if value in (None, "", []):
            rows += [(key, "unknown")] if key in _ALWAYS_SHOWN else []
        elif key not in _SHOWN_OTHERWISE:
            origin = record.origin(key)
            rows.append(
                (key, _in_words(value).replace("\n\n", " ") + (f"  [{origin}]" if origin and origin != usual else ""))
            )
    other = record.fields.get("other")
    for family, fields in other.items() if isinstance(other, dict) else ():
        for name, value in fields.items() if isinstance(fields, dict) else ():
            rows.append((family, f"{name}: {shorten(' '.join(_in_words(value).split()), _LONGEST_OTHER)}"))
    return rows + [("from", f"{account.name} {account.key or account.item or ''}".rstrip()) for account in accounts]


def _file_rows(corpus: Corpus, details: SourceDetails) -> list[tuple[str, str]]:
    record, text = details.source.record, details.source.text
    rows = [("parts", ", ".join(details.parts))] if details.parts else []
    if text.path:
        tokens = record.number("token_count")
        kept = "local, so not committed" if record.text("fulltext") == "local" else None
        facts = [nearby(corpus.root / text.path), kept, tokens and counted(tokens, "token"), text.reason]
        rows.append(("text", ", ".join(str(fact) for fact in facts if fact)))
    else:
        rows.append(("text", f"{'not here' if text.is_elsewhere else 'none'}; {text.reason}"))
    rows += [("quality", ", ".join(_quality(record)))] if text.path and record.text("quality", "status") else []
    if converter := record.text("conversion", "converter"):
        rows.append(("converter", record.text("conversion", "from") or converter))
    if name := record.text("original", "name"):
        pages = record.number("original", "pages")
        place = nearby(corpus.root / details.original) if details.original else "not on this machine"
        rows.append(("original", f"{name}{', ' + counted(pages, 'page') if pages else ''} ({place})"))
    return rows + [("file", nearby(corpus.root / path)) for path in details.files if path != text.path]


def _quality(record: Record) -> list[str]:
    facts = [record.text("quality", "status") or ""]
    if pages := record.numbers("quality", "ocr_pages"):
        facts.append(f"{page_ranges(pages)} read by OCR")
    if hidden := record.number("quality", "hidden_passages"):
        facts.append(f"{counted(hidden, 'line')} with hidden text")
    if removed := record.number("quality", "removed_characters"):
        facts.append(f"{counted(removed, 'invisible character')} removed")
    return facts


def _in_words(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
