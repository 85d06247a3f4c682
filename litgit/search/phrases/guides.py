"""Finding phrases in what guides a search: the routing notes, the cards and the glossary."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from litgit.corpus.catalog import Entry
from litgit.corpus.layout import GLOSSARY, location_of, source_of
from litgit.corpus.templates import INDEX_FILES
from litgit.knowledge.files import without_comments
from litgit.knowledge.guides import KINDS, Kind, guide_path, parse_guide, split_front_matter
from litgit.search.gaps import Unsearched
from litgit.search.phrases.finder import Coverage
from litgit.search.phrases.locating import Excerpt, Hit, SearchedText
from litgit.search.phrases.notes import WritingSearch


@dataclass(frozen=True)
class IndexHit(Hit):
    """Its lines are those of `path`. The glossary belongs to no source, so there `id` is the path too."""

    path: str = ""
    kind: str = ""  # route, card or glossary
    draft: bool = False
    in_index: bool = True

    @property
    def location(self) -> str:
        return location_of(self.path, self.start, self.end)


class IndexFinder(WritingSearch):
    """Searches each source's route.md and card.md, and the glossary unless `only` is given. Counts are by path."""

    def _prepare(self, entries: list[Entry], chosen: list[Entry]) -> Coverage:
        self._words: dict[str, str] = {}
        self._drafts: set[str] = set()
        self._unsearched: list[Unsearched] = []
        guided = {entry.id for entry in chosen for kind in KINDS if self._add_guide(entry.id, kind)}
        if not self._is_filtered:
            self._add_glossary()
        self._fold(self._words)
        return Coverage(len(self._words), self._unsearched, [], without_guides=len(chosen) - len(guided))

    def _add_glossary(self) -> None:
        given = set(INDEX_FILES[GLOSSARY].split("\n"))
        lines = without_comments(self._read(GLOSSARY, GLOSSARY, self._unsearched) or "").split("\n")
        words = "\n".join("" if line.strip() in given else line for line in lines)
        if words.strip():
            self._words[GLOSSARY] = words

    def _add_guide(self, source: str, kind: Kind) -> bool:
        """Whether the source has one, readable or not. A template in which nothing is written is none."""
        path, failures = guide_path(source, kind), len(self._unsearched)
        written = self._read(source, path, self._unsearched)
        if written and (guide := parse_guide(kind, path, written)).text:
            lines = without_comments(split_front_matter(written).body).split("\n")
            self._words[path] = "\n".join(line if parse_guide(kind, path, line).text else "" for line in lines)
            self._drafts.update([path] * guide.is_draft)
        return path in self._words or len(self._unsearched) > failures

    def _text(self, source: str) -> SearchedText:
        return _SearchedFile(source, self._words[source], is_draft=source in self._drafts)


class _SearchedFile(SearchedText):
    def __init__(self, path: str, words: str, *, is_draft: bool) -> None:
        super().__init__(source_of(path) or path, words)
        self._path, self._is_draft = path, is_draft

    def hits(self, excerpts: Iterable[Excerpt], context: int = 0) -> Iterator[Hit]:
        kind = self._path.rpartition("/")[2].removesuffix(".md")
        for hit in super().hits(excerpts, context):
            yield IndexHit(**vars(hit), path=self._path, kind=kind, draft=self._is_draft)
