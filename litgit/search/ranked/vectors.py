"""The embedding of every passage, kept in one file for each source, so that an interrupted run loses little."""

import base64
import contextlib
import hashlib
import zlib
from bisect import bisect_right
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from litgit.corpus.cache import load_cache, private_folder, save_cache
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.search.gaps import Progress
from litgit.search.ranked.embedding import Embedder
from litgit.search.ranked.passages import Lines, PassageText
from litgit.search.ranked.preparing import Indexable, UnreadableTextError, read_text
from litgit.search.ranked.retrieving import Candidate

_FOLDER = "vectors"
# Raise this whenever a text would be cut, or put to the model, differently.
_VERSION = "vectors-1"


class _Embedded(NamedTuple):
    stamp: str
    title: str
    passages: list[Lines]
    digests: list[str]  # of what the model was given
    vectors: NDArray[np.float16]


class Nearness:
    """The cosine between one query and each passage."""

    def __init__(self, passages: list[Candidate], cosines: NDArray[np.float32]) -> None:
        self._passages, self._cosines = passages, cosines

    def of(self, candidate: Candidate) -> float:
        """Of the passage in which the candidate starts."""
        place = bisect_right(self._passages, (candidate.source, candidate.lines.start), key=_beginning) - 1
        return float(self._cosines[place]) if place >= 0 and self._passages[place].source == candidate.source else 0.0

    def nearest(
        self, among: Collection[str], most: int | None, per_source: int | None, least: float
    ) -> list[Candidate]:
        near = np.flatnonzero(self._cosines >= least)
        found: list[Candidate] = []
        given = dict.fromkeys(among, 0)
        for place in near[np.argsort(-self._cosines[near], kind="stable")]:
            passage = self._passages[place]
            if passage.source in given and (per_source is None or given[passage.source] < per_source):
                given[passage.source] += 1
                found.append(passage)
            if len(found) == most:
                break
        return found


class PassageVectors:
    """Those of the `chosen` texts, brought up to date as they are opened."""

    def __init__(
        self,
        tree: WorkTree,
        embedder: Embedder,
        texts: Mapping[str, Indexable],
        chosen: Collection[str],
        progress: Progress | None = None,
    ) -> None:
        self._tree, self._embedder = tree, embedder
        self._can_save = self._tidy(texts)
        held = {source: self._load(source) for source in sorted(chosen)}
        stale = [s for s, known in held.items() if (known.stamp, known.title) != (texts[s].stamp, texts[s].title)]
        for done, source in enumerate(stale, 1):
            held[source] = self._renewed(held[source], texts[source])
            self._save(source, held[source])
            if progress:
                progress(done, len(stale))
        self._passages = [Candidate(source, lines) for source, known in held.items() for lines in known.passages]
        rows = [self._nothing().vectors, *(known.vectors for known in held.values())]
        self._matrix = np.concatenate(rows, dtype=np.float32)

    def nearness(self, words: str) -> Nearness:
        return Nearness(self._passages, self._matrix @ self._embedder.embed([words])[0])

    def _tidy(self, texts: Collection[str]) -> bool:
        """Delete the vectors of texts that are gone. False if there is no folder to keep any in."""
        try:
            for file in private_folder(self._tree.corpus, _FOLDER, self._embedder.fingerprint).glob("*.json"):
                if file.stem not in texts:
                    file.unlink(missing_ok=True)
        except (OSError, LitgitError):
            return False
        return True

    def _nothing(self) -> _Embedded:
        return _Embedded("", "", [], [], self._embedder.embed([]).astype(np.float16))

    def _name(self, source: str) -> str:
        return f"{_FOLDER}/{self._embedder.fingerprint}/{source}.json"

    def _load(self, source: str) -> _Embedded:
        with contextlib.suppress(TypeError, ValueError):
            stamp, title, passages, digests, coded, check = load_cache(self._tree.corpus, self._name(source), _VERSION)
            if zlib.crc32(content := base64.b64decode(coded)) == check:
                vectors = np.frombuffer(content, np.float16).reshape(len(passages), self._embedder.dimensions)
                return _Embedded(stamp, title, [Lines(*lines) for lines in passages], digests, vectors)
        return self._nothing()

    def _save(self, source: str, embedded: _Embedded) -> None:
        if self._can_save:
            content = embedded.vectors.tobytes()
            stored = [*embedded[:-1], base64.b64encode(content).decode(), zlib.crc32(content)]
            save_cache(self._tree.corpus, self._name(source), _VERSION, stored)

    def _renewed(self, known: _Embedded, indexable: Indexable) -> _Embedded:
        """Only passages whose words have changed are embedded again."""
        try:
            text = read_text(self._tree, indexable.path)
        except UnreadableTextError:
            return self._nothing()
        passages = text.passages()
        given = [_as_given(text, lines, indexable.title) for lines in passages]
        digests = [hashlib.sha256(words.encode(errors="replace")).hexdigest()[:16] for words in given]
        rows = dict(zip(known.digests, known.vectors, strict=False))
        new = {digest: words for digest, words in zip(digests, given, strict=True) if digest not in rows}
        rows |= zip(new, self._embedder.embed(list(new.values())), strict=True)
        vectors = np.array([rows[digest] for digest in digests], np.float16).reshape(-1, self._embedder.dimensions)
        return _Embedded(indexable.stamp, indexable.title, passages, digests, vectors)


def _as_given(text: PassageText, lines: Lines, title: str) -> str:
    """With the title, which says what a passage from the middle of a work is about."""
    words = text.flat(lines).lstrip("# ")
    return words if words.startswith(title) else f"{title}. {words}"


def _beginning(passage: Candidate) -> tuple[str, int]:
    return passage.source, passage.lines.start
