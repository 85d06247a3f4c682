"""The repairs of one record. Each puts a value into its proper form, and none changes what it says."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any
from urllib.parse import unquote

from litgit.corpus.jsonfile import JsonError
from litgit.corpus.record import Record, digest, fingerprint
from litgit.corpus.schema import violations
from litgit.importing.records.fields import flattened
from litgit.repairing.authors import split_authors
from litgit.repairing.encodings import require_faithful
from litgit.repairing.repair import NotRepairedError, Step
from litgit.text.decoding import decode
from litgit.text.identifiers import bare_doi
from litgit.text.names import looks_joined
from litgit.text.wording import counted

Fields = dict[str, Any]
# Whether problems with this code are to be mended. None stands for the form of a file.
ShouldMend = Callable[[str | None], bool]

_DOI = re.compile(r"10\.\d{4,9}(?:\.\d+)*/\S*[^\s.,;]", re.ASCII)
_ARXIV = re.compile(
    r"(?i:arxiv:\s*|(?:https?://)?(?:www\.|export\.)?arxiv\.org/(?:abs|pdf)/)?"
    r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Za-z-]+)?/\d{7})(?:v\d+)?(?:\.pdf|/)?",
    re.ASCII,
)
_YEAR = re.compile(r"-?[1-9]\d{0,3}", re.ASCII)


def repair_record(
    content: bytes, tokens: int | None, nesting: int, should_mend: ShouldMend, earlier: Callable[[], str] = str
) -> tuple[bytes, list[Step]]:
    """`tokens` is the count of the source's text, if it has a sound one. `earlier` gives the file as git has it."""
    try:
        old = Record.parse(content, nesting)
    except JsonError:
        return content, []
    fields: Fields = _composed(old.fields)
    steps = [Step(None, "composed accented letters (NFC)")] if fields != old.fields else []
    for step, values in _repairs(Record(dict(fields)), tokens):
        if should_mend(step.code):
            fields |= values
            steps.append(step)
    after = Record(_with_checksums(old, fields)).to_bytes()
    if after == content:
        return content, []
    text, encoding = decode(content)
    if encoding != "utf-8":
        steps.append(Step("files-encoding", f"saved it as UTF-8, not {encoding}"))
    steps = steps or [Step(None, "put it in canonical form: key order, indentation, line ends")]
    if not any(should_mend(step.code) for step in steps):
        return content, []
    require_faithful(text, encoding, earlier)
    _require_exact_numbers(text)
    for violation in violations("source", fields):
        raise NotRepairedError(f"has a fault that must be mended by hand first: {violation.message}")
    return after, steps


def _repairs(record: Record, tokens: int | None) -> Iterator[tuple[Step, Fields]]:
    yield from _authors(record)
    year, doi, arxiv = ((record.text(key) or "").strip() for key in ("year", "doi", "arxiv"))
    if _YEAR.fullmatch(year):
        yield Step("schema-invalid", "took the year out of its quotes"), {"year": int(year)}
    if (bare := _bare_doi(doi)) and bare != record.text("doi"):
        yield Step("schema-invalid", "put the DOI in its bare form"), {"doi": bare}
    if (found := _ARXIV.fullmatch(arxiv)) and found[1] != record.text("arxiv"):
        yield Step("schema-invalid", "put the arXiv id in its bare form"), {"arxiv": found[1]}
    is_counted = record.text("fulltext") == "yes" and record.fields.get("token_count") is not None
    if is_counted and tokens and record.number("token_count") != tokens:
        yield Step("drift-tokens", f"counted the text's tokens again: {tokens:,}"), {"token_count": tokens}


def _authors(record: Record) -> Iterator[tuple[Step, Fields]]:
    written = record.fields.get("authors")
    if not isinstance(written, list) and not (isinstance(written, str) and written.strip()):
        return
    authors: list[Any] = written if isinstance(written, list) else [written]
    if isinstance(written, str):
        yield Step("authors-shape", "made the authors a list"), {"authors": authors}
    names: list[Any] = []
    more: Fields = {}
    for place, author in enumerate(authors, 1):
        people, has_more = (isinstance(author, str) and looks_joined(author) and split_authors(author)) or ([], False)
        # Only the end of the list can be marked as going on.
        if has_more and (place < len(authors) or record.fields.get("more_authors", True) is not True):
            people, has_more = [], False
        names += people or [author]
        more |= {"more_authors": True} if has_more else {}
    if names != authors:
        what = f"gave each author a string of their own: {counted(len(names), 'name')}"
        yield Step("authors-joined", what), {"authors": names, **more}


def _bare_doi(written: str) -> str | None:
    is_address = "doi.org/" in written.lower()
    if is_address and ("?" in written or "#" in written):  # part of the address, or of the DOI?
        return None
    bare = unicodedata.normalize("NFC", bare_doi(unquote(written) if is_address else written))
    return bare if _DOI.fullmatch(bare) and "\ufffd" not in bare and bare == bare.lower() else None


def _composed(value: Any) -> Any:
    """In NFC. A field's name stays as it is: another may be spelt the other way."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, dict):
        return {key: _composed(item) for key, item in value.items()}
    return list(map(_composed, value)) if isinstance(value, list) else value


def _with_checksums(old: Record, fields: Fields) -> Fields:
    """A checksum that vouched for a value vouches for its repaired form. One that did not, stays as it is."""
    before, after = flattened(old.fields), flattened(fields)
    changed = [key for key in before if key in after and before[key] != after[key]]
    others = fields.get("also_imported")
    accounts = [fields, *(other for other in (others if isinstance(others, list) else ()) if isinstance(other, dict))]
    for key in changed:
        if old.proposed(key, before[key]):
            fields["proposed"][key] = fingerprint(after[key])
        for account in accounts:
            if Record(account).text("imported", key) == digest(key, before[key]):
                account["imported"][key] = digest(key, after[key])
    return fields


def _require_exact_numbers(text: str) -> None:
    def exact(written: str) -> float:
        if Decimal(written) != Decimal(repr(float(written))):
            raise NotRepairedError(f"has a number that would lose digits, {written[:40]}. Put it in quotes.")
        return float(written)

    json.loads(text, parse_float=exact)
