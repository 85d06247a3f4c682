"""Checks of one source's folder: its record, and whether the record and the text agree."""

import re
from collections.abc import Iterator

from litgit.checks.files.absolute_paths import paths_in_json
from litgit.checks.files.budgets import check_summary
from litgit.checks.files.reading import is_lfs_pointer, read_json, read_text
from litgit.checks.problem import Problem, quoted
from litgit.checks.scope import Scope
from litgit.corpus.jsonfile import Pointer, line_of
from litgit.corpus.layout import record_path, text_path
from litgit.corpus.record import Record
from litgit.corpus.retractions import retraction_of
from litgit.corpus.schema import violations
from litgit.text.markers import ANY_MARKER
from litgit.text.names import looks_joined
from litgit.text.tokens import estimate_tokens

_DRIFT_ALLOWED = 0.2
_ONLY_MARKERS = re.compile(rf"(?:\s|{ANY_MARKER.pattern})*+")
_NO_WORDS = re.compile(rf"(?:{ANY_MARKER.pattern}|[\W_])*+")

# Where in the record, the code, and the message.
_Fault = tuple[Pointer, str, str]


def check_source(scope: Scope, folder: str, content: bytes, text_content: bytes | None) -> list[Problem]:
    """`content` is the record's, and `text_content` is None where there is no text."""
    problems: list[Problem] = []
    text = None if text_content is None else read_text(text_path(folder), text_content, problems)
    parsed, fields = read_json(record_path(folder), content, scope.nesting, problems)
    if not parsed:
        return problems
    faults = [
        (pointer, "authors-shape" if pointer[:1] == ("authors",) else "schema-invalid", message)
        for pointer, message in violations("source", fields)
    ]
    if isinstance(fields, dict):
        record = Record(fields)
        faults += [*_identity(folder, record), *_joined_authors(record), *_retraction(record)]
        has_text = text_content is not None or text_path(folder) in scope.unseen
        is_pointer = text_content is not None and is_lfs_pointer(text_content)
        faults += [*_text_claim(record, has_text, text), *_drift(record, None if is_pointer else text)]
        faults += [(("summary",), *fault) for fault in check_summary(record, scope.rules.settings.budgets)]
        problems += paths_in_json(record_path(folder), content, fields)
        if text and record.text("fulltext") == "yes":
            problems += _unsearchable(text_path(folder), text, is_pointer=is_pointer)
    return problems + [Problem(record_path(folder), line_of(content, at), code, why) for at, code, why in faults]


def _identity(folder: str, record: Record) -> Iterator[_Fault]:
    stated = record.text("id")
    if stated and stated != folder:
        message = f"the id is {quoted(stated)}, but the folder is {quoted(folder)}. Make the two the same."
        yield ("id",), "dangling-id", message


def _joined_authors(record: Record) -> Iterator[_Fault]:
    authors = record.fields.get("authors")
    for place, author in enumerate(authors if isinstance(authors, list) else ()):
        if isinstance(author, str) and looks_joined(author):
            message = (
                f'{quoted(author)} looks like several people. Give each a string of their own, as "Family, Given". '
                "If it is one name, put {braces} around the family name or the organisation."
            )
            yield ("authors", place), "authors-joined", message


def _retraction(record: Record) -> Iterator[_Fault]:
    if (how := retraction_of(record)) and not record.is_tombstone:
        yield ("updates",), "drift-retracted", f"this work was {how}. Look over what rests on it."


def _text_claim(record: Record, has_text: bool, text: str | None) -> Iterator[_Fault]:
    claim = record.text("fulltext")
    fate = next((key for key in ("removed", "moved_to") if key in record.fields), None)
    if fate:
        if has_text:
            yield (fate,), "dangling-record", "this is a tombstone, but text.md is still there. Delete the text."
    elif claim == "yes" and (not has_text or (text is not None and _is_blank(text))):
        found = "text.md is empty" if has_text else "there is no text.md"
        message = f'the record claims a text, but {found}. Restore and stage it, or set "fulltext" to "no".'
        yield ("fulltext",), "dangling-text", message
    elif claim in ("no", "local") and has_text:
        message = f'"fulltext" is "{claim}", but there is a text.md. Set it to "yes", or take the text out.'
        yield ("fulltext",), "dangling-record", message


def _is_blank(text: str) -> bool:
    return _ONLY_MARKERS.fullmatch(text) is not None


def _unsearchable(path: str, text: str, *, is_pointer: bool) -> Iterator[Problem]:
    """The indexes bring themselves up to date, so only a text that gives them no words can be missing from them."""
    if is_pointer:
        message = "this is a Git LFS pointer, so no search or check reads the text. Keep texts out of LFS."
        yield Problem(path, 1, "files-unsearchable", message)
    elif _NO_WORDS.fullmatch(text) and not _is_blank(text):
        message = "this text has no letter or digit, so no search can find it. Convert it again, with OCR if need be."
        yield Problem(path, 1, "files-unsearchable", message)


def _drift(record: Record, text: str | None) -> Iterator[_Fault]:
    stated = record.number("token_count")
    if not text or stated is None or record.text("fulltext") != "yes":
        return
    actual = estimate_tokens(text)
    if abs(stated - actual) > _DRIFT_ALLOWED * actual:
        message = (
            f"token_count is {stated}, but text.md has {actual} tokens: over {_DRIFT_ALLOWED:.0%} apart. "
            f"If the text is as it should be, set token_count to {actual}."
        )
        yield ("token_count",), "drift-tokens", message
