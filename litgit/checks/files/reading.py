"""Checks that need nothing but one file's bytes."""

from collections.abc import Iterator
from typing import Any

from litgit.checks.problem import Problem
from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.corpus.schema import violations
from litgit.errors import describe_os_error
from litgit.text.decoding import DecodingError, decode
from litgit.text.markers import CONFLICT_MARKER

_RESOLVE_CONFLICT = "a merge conflict is unresolved. Keep the right lines, and delete git's markers."


def read_json(path: str, content: bytes, nesting: int, problems: list[Problem]) -> tuple[bool, Any]:
    """Whether the file parses, and its value."""
    try:
        value = parse_json(content, nesting)
    except JsonError as error:
        code, message = {
            "syntax": ("schema-syntax", f"this is not valid JSON: {error}. Mend it by hand, or restore it with git."),
            "conflict": ("files-conflict", _RESOLVE_CONFLICT),
            "repeat": ("duplicate-field", f"{error}, and one would be lost. Keep only one."),
        }[error.kind]
        problems.append(Problem(path, error.line, code, message))
        return False, None
    # What parses has no conflict markers, so only its encoding can be at fault.
    if not content.isascii() or b"\0" in content:
        read_text(path, content, problems)
    return True, value


def read_text(path: str, content: bytes, problems: list[Problem]) -> str | None:
    """The file's text, if it can be decoded."""
    try:
        text, encoding = decode(content)
    except DecodingError as error:
        problems.append(Problem(path, 1, "files-unreadable", f"this file {error}."))
        return None
    if encoding != "utf-8":
        message = f"this file is in {encoding}, which git and other tools may misread. Save it as UTF-8."
        if is_guessed(encoding):
            message = (
                f"this file is not UTF-8. It was read as {encoding}, which is a guess, so its accented letters may be "
                "wrong. Save it as UTF-8 in the program that wrote it."
            )
        problems.append(Problem(path, 1, "files-encoding", message))
    problems += _conflicts(path, text)
    return text


def is_guessed(encoding: str) -> bool:
    """Nothing in a file tells one encoding of single bytes from another."""
    return "1252" in encoding


def unreadable(path: str, error: OSError) -> Problem:
    return Problem(path, 1, "files-unreadable", f"{describe_os_error(error)}. Make the file readable.")


def link_problem(path: str) -> Problem:
    return Problem(path, 1, "files-link", "this is a link, which litgit does not follow. Put the real thing here.")


def is_lfs_pointer(content: bytes) -> bool:
    """Whether this is what Git LFS commits in a file's place."""
    return len(content) < 1024 and content.startswith(b"version https://git-lfs.") and b"\noid sha256:" in content


def check_topic_terms(path: str, text: str) -> Iterator[Problem]:
    from litgit.knowledge.topic_terms import parse_topic_terms, row_of

    for number, line in enumerate(text.split("\n"), 1):
        if row := row_of(line):
            yield from (Problem(path, number, "schema-invalid", v.message) for v in violations("topic-term", row))
    if not CONFLICT_MARKER.search(text):
        yield from (Problem(path, *fault) for fault in parse_topic_terms(text).faults)


def _conflicts(path: str, text: str) -> Iterator[Problem]:
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return
    line, counted_to, inside = 1, 0, False
    for marker in CONFLICT_MARKER.finditer(text):
        line += text.count("\n", counted_to, marker.start())
        counted_to, opens = marker.start(), marker[0].startswith("<")
        if opens or not inside:
            yield Problem(path, line, "files-conflict", _RESOLVE_CONFLICT)
        inside = opens
