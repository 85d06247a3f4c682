"""Having `local/` and `pdfs/` ignore themselves.

The corpus's own `.gitignore` goes with a switch of branches or a move of its folder, while these folders stay behind.
"""

import contextlib
import os
from collections.abc import Collection
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import LOCAL_TEXTS, ORIGINALS
from litgit.errors import LitgitError

_NAME = ".gitignore"
_RULE = b"# Written by litgit, so that git ignores this folder on every branch.\n*\n"


def guard_local_texts(corpus: Corpus, arriving: Collection[str] = ()) -> None:
    """`arriving` are the paths about to be written. The rule has to be there before the first text is."""
    if any(path.startswith(f"{LOCAL_TEXTS}/") for path in arriving):
        (corpus.root / LOCAL_TEXTS).mkdir(exist_ok=True)
    _put_rule(corpus.root / LOCAL_TEXTS)


def guard_originals(corpus: Corpus) -> None:
    """Only while the corpus ignores them, since it may choose to commit them."""
    folder = corpus.root / ORIGINALS
    if folder.is_symlink() or not folder.is_dir() or os.path.lexists(folder / ".git"):
        return
    with contextlib.suppress(OSError, LitgitError):  # whoever needs the folder or the settings tells of their faults
        rules = {line.strip().strip(b"/") for line in _content(corpus.root / _NAME).split(b"\n")}
        if ORIGINALS.encode() in rules and not corpus.settings.commit_originals:
            _put_rule(folder)
        elif _content(folder / _NAME) == _RULE:
            (folder / _NAME).unlink()


def _put_rule(folder: Path) -> None:
    """Someone's own rules stay. An empty file is what a kill leaves."""
    file = folder / _NAME
    if folder.is_dir() and not (folder.is_symlink() or file.is_symlink() or _content(file)):
        file.write_bytes(_RULE)


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() and not file.is_symlink() else b""
