"""Finding the repairs that some files of the work tree need."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property, partial

from litgit.checks.files.reading import is_lfs_pointer
from litgit.checks.history.texts import is_much_shorter
from litgit.claims.verifying.quoted_files import holds_quotes
from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE, SOURCES, record_path, source_of, text_path
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.repairing.encodings import last_sure_version, require_faithful
from litgit.repairing.locations import Locations
from litgit.repairing.records import ShouldMend, repair_record
from litgit.repairing.repair import NotRepairedError, Repair, Step
from litgit.text.decoding import DecodingError, decode
from litgit.text.markers import CONFLICT_MARKER
from litgit.text.tokens import estimate_tokens


class Planner:
    """`touched` narrows the repairs as it does the checks: to those files, their sources, and quotes of those."""

    def __init__(self, corpus: Corpus, touched: Collection[str] | None, should_mend: ShouldMend) -> None:
        self._tree, self._touched, self._should_mend = WorkTree(corpus), touched, should_mend
        self._nesting = corpus.settings.limits.nesting
        self._sources = {source for path in touched or () if (source := source_of(path))}
        self.warnings: list[str] = []
        self.quoted: dict[str, set[str]] = {}  # by path, the sources whose texts a repair rests on

    def repairs(self) -> list[Repair]:
        found = []
        for path in self._tree.paths():
            source = source_of(path)
            is_record = source is not None and path == record_path(source)
            is_due = self._touched is None or path in self._touched or source in self._sources
            if not (holds_quotes(path) or (is_due and (is_record or path == SETTINGS_FILE))):
                continue
            with self._passing_over(path):
                if self._tree.stamp(path):
                    before = self._tree.read(path)
                    after, steps = self._repaired(path, before, is_due)
                    caution = self._caution(before, after) if is_record and steps else None
                    found += [Repair(path, before, after, steps, caution)] if steps else []
        return found

    @contextmanager
    def _passing_over(self, path: str) -> Iterator[None]:
        try:
            yield
        except NotRepairedError as error:
            self.warnings.append(f"Not repaired: {path} {error}")
        except (OSError, DecodingError):
            pass  # the checks report a file that cannot be read

    def _repaired(self, path: str, content: bytes, is_due: bool) -> tuple[bytes, list[Step]]:
        if holds_quotes(path):
            return self._writing(path, content, is_due)
        if path == SETTINGS_FILE:
            return self._settings(content)
        earlier = partial(last_sure_version, self._tree.corpus, path)
        return repair_record(content, self._tokens(source_of(path) or ""), self._nesting, self._should_mend, earlier)

    def _caution(self, before: bytes, after: bytes) -> str | None:
        was, now = (Record.parse(side, self._nesting).number("token_count") or 0 for side in (before, after))
        if not is_much_shorter(was, now):
            return None
        return (
            f"Its text has {now:,} tokens, where the record said {was:,}: {1 - now / was:.0%} of it may be lost. "
            "Counting again brings nothing back, so this is not committed. Compare the text with git's history."
        )

    def _settings(self, content: bytes) -> tuple[bytes, list[Step]]:
        """Their order and layout are their owner's."""
        text, encoding = decode(content)
        step = Step(None if encoding == "utf-8" else "files-encoding", "saved it as plain UTF-8, with LF line ends")
        if text.encode() == content or not self._should_mend(step.code):
            return content, []
        require_faithful(text, encoding, partial(last_sure_version, self._tree.corpus, SETTINGS_FILE))
        return text.encode(), [step]

    def _tokens(self, source: str) -> int | None:
        try:
            content = self._tree.read(text_path(source)) if self._tree.stamp(text_path(source)) else b""
            text = "" if is_lfs_pointer(content) else decode(content).text
        except (OSError, DecodingError):
            return None
        return None if not text.strip() or _has_conflict(text) else estimate_tokens(text)

    def _writing(self, path: str, content: bytes, is_due: bool) -> tuple[bytes, list[Step]]:
        if not (is_due or self._sources) or _has_conflict(decode(content).text):
            return content, []
        verdicts = self._locations.verdicts(path, content)
        self.quoted[path] = {verdict.source for verdict in verdicts if verdict.source}
        if not is_due and self._sources.isdisjoint(self.quoted[path]):
            return content, []
        after, steps = content, list[Step]()
        if self._should_mend("quote-moved"):
            after, steps = self._locations.with_quotes_moved(content, verdicts)
        if is_due and path == f"{SOURCES}/{source_of(path)}/card.md" and self._should_mend("drift-card"):
            with self._passing_over(path):
                after, more = self._locations.with_drift_mended(path, after, content)
                steps += more
        return after, steps

    @cached_property
    def _locations(self) -> Locations:
        return Locations(self._tree, load_catalog(self._tree, self._nesting))


def _has_conflict(text: str) -> bool:
    return "<<<<<<<" in text and CONFLICT_MARKER.search(text) is not None
