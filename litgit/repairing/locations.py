"""Line numbers that a changed text has left behind: by their quotes, or on a card by the text in git's history."""

import re
from collections.abc import Iterator

from litgit.claims.matching.quoted_text import format_lines
from litgit.claims.verifying.relocating import Edit, mendable, new_location, rewritten
from litgit.claims.verifying.verifier import Judgement, Verifier, quotations_in
from litgit.corpus.catalog import Catalog
from litgit.corpus.coverage import decode_text
from litgit.corpus.layout import source_of, text_path
from litgit.corpus.local import sha256_of
from litgit.corpus.references import exact_text, find_references, split_lines
from litgit.corpus.snapshot import StoredTree, WorkTree
from litgit.editing.relocating import Relocator
from litgit.git.history import commits_touching
from litgit.git.objects import list_tree
from litgit.knowledge.guides import split_front_matter
from litgit.repairing.overlay import Overlay
from litgit.repairing.repair import NotRepairedError, Step
from litgit.text.wording import counted, some_of

_HASH = re.compile(r"""(?:^|(?<=\r))["']?text_sha256["']? *:[ \t]*["']?([0-9a-fA-F]{64})\b""", re.MULTILINE)


class Locations:
    def __init__(self, tree: WorkTree, catalog: Catalog) -> None:
        self._tree, self._catalog, self._verifier = tree, catalog, Verifier(tree, catalog)

    def verdicts(self, path: str, content: bytes) -> list[Judgement]:
        return self._verifier.judge_all([(path, quotation) for quotation in quotations_in(path, content)])

    def with_quotes_moved(self, content: bytes, verdicts: list[Judgement]) -> tuple[bytes, list[Step]]:
        groups, text = list(mendable(verdicts)), exact_text(content)[0]
        after = rewritten(content, [edit for group in groups for edit in new_location(text, group)])
        what = f"moved {counted(len(groups), 'location')} to where the quoted words stand"
        return after, [Step("quote-moved", what)] if after != content else []

    def with_drift_mended(self, path: str, content: bytes, original: bytes) -> tuple[bytes, list[Step]]:
        """All of a card's locations, and its hash, or nothing. `original` is the card before its quotes were moved."""
        source, text = source_of(path) or "", exact_text(content)[0]
        stated = _HASH.search(text)
        if not stated or stated[1] not in (split_front_matter(decode_text(content)).front or ""):
            return content, []
        if not self._tree.stamp(text_path(source)):
            return content, []
        present = self._tree.read(text_path(source))
        if (now := sha256_of(present)) == stated[1].lower():
            return content, []
        old_text, old_card = self._as_written(source, path, stated[1].lower())
        relocator = Relocator(decode_text(old_text), decode_text(present))
        # A line that was written or changed since may count in either text.
        lines = split_lines(exact_text(original)[0])
        known = {line.strip() for line in (lines if old_card is None else split_lines(exact_text(old_card)[0]))}
        datable = {number for number, line in enumerate(lines, 1) if line.strip() in known}
        edits = list(self._moves(path, content, relocator, datable))
        what = f"carried it over to the present text: {counted(len(edits), 'location')} without a quote moved"
        return rewritten(content, [*edits, Edit(*stated.span(1), now)]), [Step("drift-card", what)]

    def _moves(self, path: str, content: bytes, relocator: Relocator, datable: set[int]) -> Iterator[Edit]:
        source, lost = source_of(path) or "", []
        verdicts = self.verdicts(path, content)
        settled = {cited.start for v in verdicts if v.check.status == "verified" for cited in v.quotation.cited}
        card = Overlay(self._tree.corpus, {path: content}, alone=True)
        for reference in find_references(card, self._catalog, {source}):
            for cited in (cited for cited in reference.lines if cited.start not in settled):
                found = relocator.find(cited)
                if found == (cited.first, cited.last):
                    continue
                if found and reference.line in datable:
                    yield Edit(cited.start, cited.end, format_lines(found))
                else:
                    lost.append(f"{format_lines((cited.first, cited.last))} in line {reference.line}")
        if lost:
            why = "the words have changed or stand twice, or the line was written after the text changed"
            raise NotRepairedError(f"cites what cannot be followed ({some_of(lost, 5)}): {why}.")

    def _as_written(self, source: str, card: str, sha256: str) -> tuple[bytes, bytes | None]:
        """The text that has this hash, and the card as it last stood beside that."""
        corpus, seen = self._tree.corpus, set()
        paths = [corpus.prefix + text_path(source), corpus.prefix + card]
        for commit in commits_touching(corpus.repository, paths):
            then = StoredTree(corpus, list_tree(corpus.repository, commit, paths))
            if (stamp := then.stamp(text_path(source))) and stamp not in seen:
                seen.add(stamp)
                if sha256_of(text := then.read(text_path(source))) == sha256:
                    return text, then.read(card) if then.stamp(card) else None
        raise NotRepairedError("was written against a text that is not in this clone's history.")
