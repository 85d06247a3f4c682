"""The comments that litgit puts into a text: where pages begin, and what a reader would not have seen."""

import re

PAGE_MARKER = re.compile(r"<!-- page (\d{1,9})(?: label=([^\s<>]+))? -->")
ANY_MARKER = re.compile(r"<!-- (?:page \d{1,9}(?: label=[^\s<>]+)?|/?hidden) -->")
HIDDEN_START, HIDDEN_END = "<!-- hidden -->", "<!-- /hidden -->"
HIDDEN_TEXT = re.compile(f"{HIDDEN_START}.*?(?:{HIDDEN_END}|$)", re.MULTILINE)
# The line in a finding by which a reader reports that a source held nothing: its name, and how closely they looked.
NOTHING_FOUND = re.compile(r"[-*] `([^`\n]+)`: (read|skimmed), and nothing found\b")
# The part of a finding that litgit rewrites: the facts in its comment, and its lines.
GENERATED_BLOCK = re.compile(
    r"^<!-- litgit\b([^>\n]*)-->[^\S\n]*\n((?:(?!<!-- litgit).*\n)*?)<!-- /litgit -->", re.MULTILINE
)
CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?= |\r?$)", re.MULTILINE)

_MARKER_LOOKALIKE = re.compile(r"<(?=!--\s*(?:page\b|/?hidden\b))", re.IGNORECASE)


def page_marker(number: int, label: str | None = None) -> str:
    """The marker for the start of a page, with its printed number where that differs."""
    label = re.sub(r"[\s<>]+|-{2,}", "_", label.strip()) if label else None
    return f"<!-- page {number} label={label} -->" if label and label != str(number) else f"<!-- page {number} -->"


def without_markers(text: str) -> str:
    """The text with every marker taken out, and all its lines still in place."""
    return ANY_MARKER.sub("", text)


def defuse_markers(text: str) -> str:
    """Escape whatever in a document's own words would pass for a marker of litgit's, or for one of git's."""
    if "<!--" in text:
        text = _MARKER_LOOKALIKE.sub(r"<\\", text)
    if "<<<<<<<" in text or ">>>>>>>" in text:
        text = CONFLICT_MARKER.sub(r" \g<0>", text)
    return text
