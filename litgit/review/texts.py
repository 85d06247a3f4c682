"""What a reviewer needs to know of a text, in place of its thousands of lines."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from litgit.claims.verifying.quoted_files import holds_quotes
from litgit.corpus.catalog import Catalog, load_catalog, text_gap
from litgit.corpus.local import sha256_of
from litgit.corpus.record import Record
from litgit.review.differences import Hunk, any_text, describe, hunks_of, lines_of
from litgit.review.report import TextChange, TouchedQuote
from litgit.review.sides import Side
from litgit.text.markers import HIDDEN_START, HIDDEN_TEXT, without_markers
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import shorten

if TYPE_CHECKING:
    from litgit.claims.verifying.quotations import Quotation

_MOST_HIDDEN = 3
_WIDTH = 200


class Quotes:
    """The quotes in a side's findings and cards. They are read once, and only if a text was edited."""

    def __init__(self, side: Side) -> None:
        self._side = side

    def touched(self, source: str, earlier_text: bytes, hunks: list[Hunk]) -> Iterator[TouchedQuote]:
        """Those whose verdict changes, and those that stand on a changed line."""
        if not self._by_source.get(source):
            return
        from litgit.claims.verifying.verifier import Verifier

        snapshot = self._side.snapshot
        then, now = Verifier(snapshot, self._catalog, {source: earlier_text}), Verifier(snapshot, self._catalog)
        for path, quotation in self._by_source[source]:
            old, new = then.judge(path, quotation).check, now.judge(path, quotation).check
            is_met = any(_meets(old.lines, hunk.old) or _meets(new.lines, hunk.new) for hunk in hunks)
            if is_met or old.status != new.status:
                words = shorten(" ".join(quotation.words.split()), _WIDTH)
                yield TouchedQuote(path, quotation.line, words, old.status, new.status)

    @cached_property
    def _catalog(self) -> Catalog:
        return load_catalog(self._side.snapshot)

    @cached_property
    def _by_source(self) -> dict[str, list[tuple[str, "Quotation"]]]:
        files = self._side.contents(list(filter(holds_quotes, self._side.snapshot.paths())))
        if not files:
            return {}
        from litgit.claims.verifying.verifier import Verifier, quotations_in

        verifier, found = Verifier(self._side.snapshot, self._catalog), defaultdict(list)
        for path, content in files.items():
            for quotation in quotations_in(path, content):
                for source in verifier.sources_of(quotation):
                    found[source].append((path, quotation))
        return found


def text_change(source: str, record: Record, old: bytes | None, new: bytes | None, quotes: Quotes) -> TextChange:
    """The size and the hidden passages are taken from the text, since a record can claim anything."""
    content = (old or b"") if new is None else new
    text = any_text(content)
    size = (text.count("\n") + (text[-1:] not in ("", "\n")), estimate_tokens(text), len(content))
    if new is None:
        return TextChange("removed", *size)
    earlier, written = any_text(old or b""), record.text("conversion", "text_sha256")
    hidden = _hidden(text, earlier)
    change = TextChange(
        "added",
        *size,
        as_converted=written == sha256_of(new) if written else None,
        quality=record.text("quality", "status"),
        gaps=text_gap(record),
        warnings=record.texts("quality", "warnings"),
        hidden_passages=len(hidden),
        hidden=hidden[:_MOST_HIDDEN],
    )
    if old is None:
        return change
    sides = lines_of(earlier), lines_of(text)
    hunks = hunks_of(*sides)
    touched = quotes.touched(source, earlier.encode(), hunks)
    return replace(
        change,
        kind="converted" if change.as_converted else "edited",
        difference=describe(*sides, hunks),
        quotes=sorted(touched, key=lambda quote: (quote.after == "verified", quote.after == "moved")),
    )


def _hidden(text: str, earlier: str) -> list[tuple[int, str]]:
    if HIDDEN_START not in text:
        return []
    known, found, line, at = Counter(HIDDEN_TEXT.findall(earlier)), [], 1, 0
    for passage in HIDDEN_TEXT.finditer(text):
        line, at = line + text.count("\n", at, passage.start()), passage.start()
        known[passage[0]] -= 1
        if known[passage[0]] < 0:
            found.append((line, shorten(without_markers(passage[0]).strip(), _WIDTH)))
    return found


def _meets(lines: tuple[int, int] | None, span: range) -> bool:
    """An empty span meets the lines that it falls between."""
    return lines is not None and span.start < lines[1] and span.stop > lines[0] - 1
