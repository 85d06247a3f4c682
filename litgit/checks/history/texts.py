"""Texts that a change cuts short or takes out, and records that no longer fit their text."""

from collections.abc import Iterator, Mapping

from litgit.checks.history.changes import SourceChange
from litgit.checks.history.identity import FORMER_TITLES, described, is_named_in, replaces_a_reading
from litgit.checks.problem import Problem
from litgit.corpus.layout import TEXT_NAME, record_path, text_path
from litgit.corpus.snapshot import Snapshot
from litgit.text.decoding import DecodingError, decode
from litgit.text.tokens import estimate_tokens

_MOST_LOST = 1 / 6  # where `drift-tokens` begins, which a recount silences
_FEWEST_TOKENS_LOST = 20
_RESTORE = "If that was not meant, restore the text with git: searches no longer see what is gone."


def is_much_shorter(before: int, after: int) -> bool:
    """Both are counts of tokens."""
    return before - after > max(_MOST_LOST * before, _FEWEST_TOKENS_LOST)


def check_texts(snapshot: Snapshot, changes: Mapping[str, SourceChange]) -> Iterator[Problem]:
    living = [c for c in changes.values() if c.old and c.new and not c.new.is_tombstone]
    shrunk = _shrunk(snapshot, [change for change in living if TEXT_NAME in change.altered_files])
    for change in living:
        yield from _loss(snapshot, change, has_shrunk=change.id in shrunk)
        yield from _redescribed(snapshot, change)


def _shrunk(snapshot: Snapshot, changes: list[SourceChange]) -> set[str]:
    """By their sizes, so that the usual small correction costs no reading."""
    paths = [text_path(change.id) for change in changes]
    sizes = zip(changes, changes[0].past.sizes(paths), snapshot.sizes(paths), strict=True) if changes else ()
    return {change.id for change, before, after in sizes if after < 0.95 * before}


def _loss(snapshot: Snapshot, change: SourceChange, *, has_shrunk: bool) -> Iterator[Problem]:
    old, new, path = change.old, change.new, text_path(change.id)
    if not (old and new) or old.fields.get("conversion") != new.fields.get("conversion"):
        return  # the record accounts for another text
    if change.has_lost_text and new.text("fulltext") == "no":
        yield Problem(path, 1, "history-text", f"this text is gone, and its source is now a stub. {_RESTORE}")
    stated, restated = old.number("token_count") or 0, new.number("token_count") or 0
    # A recount is the last sign of a cut that was committed unchecked.
    is_recounted = bool(restated) and is_much_shorter(stated, restated)
    if not (has_shrunk or is_recounted) or not (text := _text(snapshot, path)):
        return
    import hashlib

    if hashlib.sha256(text.encode()).hexdigest() == new.text("conversion", "text_sha256"):
        return
    before, after = estimate_tokens(_text(change.past, path)) if has_shrunk else stated, estimate_tokens(text)
    if is_much_shorter(before, after):
        lost = f"has lost {1 - after / before:.0%} of itself: it had {before:,} tokens"
        message = f"this text {lost}{'' if has_shrunk else ' by its record'}, and has {after:,}. {_RESTORE}"
        yield Problem(path, 1, "history-text", message)


def _redescribed(snapshot: Snapshot, change: SourceChange) -> Iterator[Problem]:
    old, new = change.old, change.new
    if not (old and new and replaces_a_reading(old, new)):
        return
    if (text := _text(snapshot, text_path(change.id))) and not is_named_in(old, new, text):
        message = (
            f"{change.id} was read as {described(old)}, and is now {described(new)}, but the opening of its text has "
            "neither that title nor a new DOI. If this is another work, import it as a source of its own. "
            f"If it is a correction, nothing is needed; the old title in {FORMER_TITLES} tells a reviewer so."
        )
        yield Problem(record_path(change.id), change.line_of("title"), "history-title", message)


def _text(snapshot: Snapshot, path: str) -> str:
    """Empty where there is none to read, which other checks report."""
    try:
        return decode(snapshot.read(path)).text if snapshot.stamp(path) else ""
    except (OSError, DecodingError):
        return ""
