"""Telling a link that came with a clone, and may lead anywhere, from one that was made on this machine."""

import os
import unicodedata
from functools import cached_property
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import ORIGINALS
from litgit.git.objects import LINK_MODE, SUBMODULE_MODE, Blob, list_index, object_id
from litgit.git.repository import Repository, find_repository

_MOST_LINKS = 64


class CommittedLinks:
    """Asks git only on meeting a link, and then only once."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._listings: dict[str, dict[str, Blob]] = {}

    def way_out(self, path: str | os.PathLike[str]) -> Path | None:
        """The committed link, if any, through which the path leads out of the repository's files."""
        place, ahead = Path(Path(path).absolute().anchor), list(reversed(Path(path).absolute().parts[1:]))
        culprit, followed = None, 0
        while ahead and followed < _MOST_LINKS:
            step = Path(os.path.normpath(place / ahead.pop()))
            if not os.path.islink(step):
                place = step
                continue
            target, followed = Path(os.readlink(step)), followed + 1
            culprit = culprit or (step if self._is_committed(step) else None)
            if target.anchor:
                place = Path(target.anchor)
            ahead += reversed(target.parts[bool(target.anchor) :])
        return culprit if culprit and (ahead or not self._is_inside(place)) else None

    def mode(self, path: Path) -> str | None:
        """git's mode for a committed file, or for the submodule that holds it."""
        entry = self._entry(path)
        return entry.mode if entry else None

    def _is_inside(self, place: Path) -> bool:
        if not place.is_relative_to(self._top):
            return False
        inner = [part.lower() for part in place.relative_to(self._top).parts]
        # git-annex keeps big files under .git. All else there is the user's own, such as a remote's password.
        return ".git" not in inner or inner[:3] == [".git", "annex", "objects"]

    def _is_committed(self, link: Path) -> bool:
        entry = self._entry(link)
        if entry is None or entry.mode != LINK_MODE:
            return entry is not None and entry.mode == SUBMODULE_MODE
        # The user may have put a link of their own in its place, as `litgit relink` does.
        target = os.fsencode(os.readlink(link))
        return object_id(target, "sha1" if len(entry.id) == 40 else "sha256") == entry.id

    def _entry(self, path: Path) -> Blob | None:
        if not path.is_relative_to(self._top):
            return None
        name = path.relative_to(self._top)
        # Listing every source would cost more than all else that `show` does.
        is_original = path.parent == self._corpus.root / ORIGINALS
        entries = self._listed(name.parent.as_posix() if is_original and self._top == self._corpus.root else ".")
        return next(filter(None, (entries.get(_folded(p.as_posix())) for p in (name, *name.parents))), None)

    @cached_property
    def _repository(self) -> Repository | None:
        return find_repository(self._corpus.root)

    @property
    def _top(self) -> Path:
        return self._repository.root if self._repository else self._corpus.root

    def _listed(self, folder: str) -> dict[str, Blob]:
        if folder not in self._listings:
            # Where names have no case, `PDFS/a.pdf` is checked out as `pdfs/a.pdf`.
            listed = list_index(self._repository, [folder], any_case=True) if self._repository else {}
            self._listings[folder] = {_folded(name): blob for name, blob in listed.items()}
        return self._listings[folder]


def committed_links(corpus: Corpus) -> CommittedLinks:
    """One for each `Corpus` object, so that a loop over the sources asks git once."""
    links: CommittedLinks = vars(corpus).setdefault("_committed_links", CommittedLinks(corpus))
    return links


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
