"""Carrying citations by line number from a source's text over to its next: by their quote, or by their lines' words."""

import hashlib
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from litgit.claims.matching.quoted_text import LineRange, format_lines
from litgit.claims.verifying.quotations import Quotation
from litgit.claims.verifying.quoted_files import may_quote
from litgit.claims.verifying.relocating import Edit, mendable, new_location, rewritten
from litgit.claims.verifying.verifier import Judgement, Verifier, quotations_in
from litgit.corpus.catalog import Catalog, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.layout import SOURCES
from litgit.corpus.references import exact_text, find_references
from litgit.corpus.snapshot import WorkTree
from litgit.text.folding import fold_to_bytes
from litgit.text.markers import without_markers
from litgit.text.wording import counted, some_of


@dataclass
class Carried:
    """A file whose quotes will need mending is in `edits` too, so that it is committed together with the text."""

    edits: defaultdict[str, list[Edit]] = field(default_factory=lambda: defaultdict(list))
    moved: list[str] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)
    broken_quotes: list[str] = field(default_factory=list)


class CorpusQuotes:
    """The quotations of all findings, cards and routes, read when first asked for."""

    def __init__(self, corpus: Corpus) -> None:
        self.tree = WorkTree(corpus)

    @cached_property
    def catalog(self) -> Catalog:
        return load_catalog(self.tree, self.tree.corpus.settings.limits.nesting)

    @cached_property
    def by_source(self) -> dict[str, list[tuple[str, Quotation]]]:
        found = defaultdict(list)
        paths = [path for path in self.tree.paths() if may_quote(path) and self.tree.stamp(path)]
        names = Verifier(self.tree, self.catalog if paths else {})
        for path in paths:
            for quotation in quotations_in(path, self.tree.read(path)):
                for source in names.sources_of(quotation):
                    found[source].append((path, quotation))
        return found

    def obstacle(self, source_id: str, draft: Path, file_name: str) -> str | None:
        """Why an import cannot give the source this text."""
        if source_id not in self.by_source:
            return None
        verdicts = Verifier(self.tree, self.catalog, {source_id: draft.read_bytes()}).judge_all(
            self.by_source[source_id]
        )
        failing = [verdict.place for verdict in verdicts if _fails(verdict)]
        if not failing:
            return None
        return (
            f"{counted(len(failing), 'quote')} would then not verify ({some_of(failing)}). "
            f"`litgit convert {source_id} --from {file_name}` takes the new text and carries locations over"
        )


class _Wording:
    """A text's letters and digits, which stay the same when its lines are broken elsewhere."""

    def __init__(self, content: bytes) -> None:
        self.lines = decode_text(content).split("\n")
        folded = [fold_to_bytes(without_markers(line)) for line in self.lines]
        self.letters, self.starts = b"".join(folded), list(accumulate(map(len, folded), initial=0))

    def places(self, letters: bytes) -> list[int]:
        return [found.start() for found in re.finditer(re.escape(letters), self.letters)]


def _follow(old: _Wording, new: _Wording, first: int, last: int) -> LineRange | None:
    """Words that occur several times are told apart only if they occur as often as before."""
    if not 0 < first <= last <= len(old.lines):
        return (first, last) if first > len(new.lines) else None
    if old.lines[first - 1 : last] == new.lines[first - 1 : last]:
        return first, last
    start, letters = old.starts[first - 1], old.letters[old.starts[first - 1] : old.starts[last]]
    before, after = (old.places(letters), new.places(letters)) if letters else ([], [])
    if start not in before or len(before) != len(after):
        return None
    at = after[before.index(start)]
    return bisect_right(new.starts, at), bisect_right(new.starts, at + len(letters) - 1)


def _fails(verdict: Judgement) -> bool:
    return verdict.check.status != "verified" and verdict.obstacle != "local"


def carry_locations(corpus: Corpus, source_id: str, old: bytes, new: bytes) -> Carried:
    quotes, carried = CorpusQuotes(corpus), Carried()
    tree, before, after = quotes.tree, _Wording(old), _Wording(new)
    verifier = Verifier(tree, quotes.catalog, {source_id: new})
    settled = _carry_quotes(quotes, verifier, source_id, (before, after), carried)
    for reference in find_references(tree, quotes.catalog, {source_id}) if old else ():
        for cited in (cited for cited in reference.lines if (reference.path, cited.start) not in settled):
            lines = _follow(before, after, cited.first, cited.last)
            if lines is None:
                carried.broken.append(reference.place)
            elif lines != (cited.first, cited.last):
                carried.edits[reference.path].append(Edit(cited.start, cited.end, format_lines(lines)))
                carried.moved.append(reference.place)
    card = f"{SOURCES}/{source_id}/card.md"
    if tree.stamp(card) and not any(place.startswith(f"{card}:") for place in carried.broken):
        was, now = hashlib.sha256(old).hexdigest(), hashlib.sha256(new).hexdigest()
        if (at := exact_text(tree.read(card))[0].find(was)) >= 0:
            carried.edits[card].append(Edit(at, at + len(was), now))
    return carried


def _carry_quotes(
    quotes: CorpusQuotes, verifier: Verifier, source_id: str, texts: tuple[_Wording, _Wording], carried: Carried
) -> set[tuple[str, int]]:
    """Returns where the ranges stand that their quotes have settled."""
    found = quotes.by_source.get(source_id, [])
    verdicts = []
    for path, quotation in found:
        verdict = verifier.judge(path, quotation)
        if verdict.check.status == "moved":
            # The same words may stand elsewhere too, so look first where the cited lines have gone.
            cited = tuple(c._replace(lines=_follow(*texts, *c.lines) or c.lines) for c in quotation.cited)
            verdict = replace(verdict, places=verifier.judge(path, quotation._replace(cited=cited)).places)
        verdicts.append(verdict)
    done = [verdict for verdict in verdicts if not _fails(verdict)]
    for group in mendable(verdicts):
        path = group[0].path
        carried.edits[path] += new_location(exact_text(quotes.tree.read(path))[0], group)
        carried.moved.append(group[0].place)
        done += group
    for verdict in (verdict for verdict in verdicts if verdict not in done):
        carried.broken_quotes.append(verdict.place)
        carried.edits.setdefault(verdict.path, [])
    return {(v.path, cited.start) for v in done if v.source == source_id for cited in v.quotation.cited}


def carried_files(corpus: Corpus, carried: Iterable[Carried]) -> dict[str, bytes]:
    edits = defaultdict[str, list[Edit]](list)
    for path, some in (item for one in carried for item in one.edits.items()):
        edits[path] += some
    return {path: rewritten(WorkTree(corpus).read(path), edits[path]) for path in edits}
