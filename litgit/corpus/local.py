"""The ignored folder `local/`: finding the text that a record's hash describes, and putting one there."""

import contextlib
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from weakref import WeakKeyDictionary

from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.catalog import Entry
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import LOCAL_TEXTS, local_text_path
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.text.decoding import DecodingError, decode
from litgit.text.wording import some_of

EARLIER = f"{LOCAL_TEXTS}/earlier"
_PLAIN_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,119}")
_CACHE, _VERSION = "local-texts.json", "local-1"
# So few texts are hashed sooner than the cache is read.
_HASHED_SINGLY = 16


def sha256_of(content: bytes) -> str:
    import hashlib

    return hashlib.sha256(content).hexdigest()


def clean_text(content: bytes) -> bytes:
    """Without what an editor or a mail program adds: a byte-order mark, CRLF, another encoding."""
    return decode(content).text.encode()


def hashes_of(content: bytes) -> list[str]:
    """As it is and, if that differs, as a clean file. A record may describe either."""
    with contextlib.suppress(DecodingError):
        if (clean := clean_text(content)) != content:
            return [sha256_of(content), sha256_of(clean)]
    return [sha256_of(content)]


def earlier_path(sha256: str) -> str:
    """Where a local text goes when another takes its place, since git has no copy."""
    return f"{EARLIER}/{sha256}.md"


class LocalTexts:
    """Good for one job. Links are not followed."""

    def __init__(self, corpus: Corpus) -> None:
        self._tree = WorkTree(corpus)
        self._hashes: dict[str, tuple[str, list[str]]] = {}
        self._is_swept = False

    def stamp(self, path: str) -> str | None:
        is_linked = self._tree.is_link(LOCAL_TEXTS) or (path.startswith(f"{EARLIER}/") and self._tree.is_link(EARLIER))
        return None if is_linked else self._tree.stamp(path)

    def find(self, entry: Entry) -> tuple[str, str] | None:
        """The path and stamp of the source's recorded text. `OSError` if one that may be it cannot be read."""
        wanted = entry.text_sha256 or ""
        # A pull renames no ignored file, and a checkout brings no older one back.
        former = [local_text_path(alias) for alias in entry.aliases or () if _PLAIN_NAME.fullmatch(alias)]
        earlier = [earlier_path(wanted)] if _PLAIN_NAME.fullmatch(wanted) else []
        for path in (local_text_path(entry.id), *former, *earlier):
            if (stamp := self.stamp(path)) and wanted in self._hashed(path, stamp):
                return path, stamp
        return None

    def by_hash(self) -> dict[str, str]:
        """The path of every text in the folder, whatever it is called."""
        self._sweep()
        return {sha256: path for path, (_, hashes) in self._hashes.items() for sha256 in hashes}

    def stranger(self, source_id: str, *expected: str | None) -> str | None:
        """The source's path, if what lies there is none of these texts."""
        path = local_text_path(source_id)
        stamp = self.stamp(path)
        return path if stamp and set(self._hashed(path, stamp)).isdisjoint(expected) else None

    def placed(self, source_id: str, content: bytes | Path, sha256: str) -> dict[str, bytes | Path]:
        """The files that make this the source's text. Another that lies there is set aside, never overwritten."""
        files = {local_text_path(source_id): content}
        if path := self.stranger(source_id, sha256):
            old = self._tree.read(path)
            files[earlier_path(hashes_of(old)[-1])] = old
        return files

    def _hashed(self, path: str, stamp: str) -> list[str]:
        if len(self._hashes) >= _HASHED_SINGLY:
            self._sweep()
        if path not in self._hashes:
            self._hashes[path] = stamp, hashes_of(self._tree.read(path))
        return self._hashes[path][1]

    def _sweep(self) -> None:
        if self._is_swept:
            return
        self._is_swept, misses = True, 0
        cached = load_cache(self._tree.corpus, _CACHE, _VERSION) or {}
        for path in self._paths():
            stamp, known = self.stamp(path), cached.get(path)
            if known and known[0] == stamp:
                self._hashes[path] = known[0], known[1]
            elif stamp:
                with contextlib.suppress(OSError):  # whoever needs this one is told
                    self._hashes[path] = stamp, hashes_of(self._tree.read(path))
                    misses += 1
        if misses >= _HASHED_SINGLY:
            save_cache(self._tree.corpus, _CACHE, _VERSION, self._hashes)

    def _paths(self) -> Iterator[str]:
        for folder in (EARLIER, LOCAL_TEXTS):
            with contextlib.suppress(OSError):
                yield from (f"{folder}/{name}" for name in sorted(os.listdir(self._tree.corpus.root / folder)))


_OF_TREES: WeakKeyDictionary[WorkTree, LocalTexts] = WeakKeyDictionary()


def local_texts_of(tree: WorkTree) -> LocalTexts:
    """One for each view of the work tree, so that no text is hashed twice."""
    if tree not in _OF_TREES:
        _OF_TREES[tree] = LocalTexts(tree.corpus)
    return _OF_TREES[tree]


def require_ignored(corpus: Corpus, paths: Collection[str]) -> None:
    """Refuse to write local texts that the next `git add` would take."""
    wanted = [corpus.prefix + path for path in paths if path.startswith(f"{LOCAL_TEXTS}/")]
    if not wanted:
        return
    if (corpus.root / LOCAL_TEXTS).is_symlink():
        raise LitgitError(f"{LOCAL_TEXTS} is a link, and litgit writes only inside the corpus. Replace the link.")
    repository, refusal = corpus.repository, "no local text was written, because git"
    tracked = repository.tracked(corpus.prefix + LOCAL_TEXTS)
    if clashing := sorted(set(wanted).intersection(tracked)):
        raise LitgitError(f"{refusal} tracks {some_of(clashing)}. Untrack that with `git rm --cached`.")
    if not repository.has_rules_to_ignore(wanted):
        raise LitgitError(
            f"{refusal} does not ignore {LOCAL_TEXTS}/, and would commit it. "
            f"Add the line /{LOCAL_TEXTS}/ to the corpus's .gitignore, and commit that."
        )
