"""What a source has outside git: its original, its local text, and stray files in its folder."""

import os
from collections.abc import Sequence

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import ORIGINALS, SOURCES, local_text_path, name_in_source
from litgit.corpus.originals import find_original
from litgit.text.wording import some_of


def carry_original(corpus: Corpus, old_id: str, new_id: str) -> dict[str, str]:
    place = find_original(corpus, old_id)
    return {f"{ORIGINALS}/{place.name}": f"{ORIGINALS}/{new_id}{place.suffix}"} if place else {}


def carry_local_text(corpus: Corpus, old_id: str, new_id: str) -> dict[str, str]:
    path = local_text_path(old_id)
    return {path: local_text_path(new_id)} if os.path.lexists(corpus.root / path) else {}


def carry_belongings(corpus: Corpus, old_id: str, new_id: str) -> dict[str, str]:
    return carry_original(corpus, old_id, new_id) | carry_local_text(corpus, old_id, new_id)


def exchange_belongings(corpus: Corpus, one: str, other: str) -> dict[str, str]:
    return carry_belongings(corpus, one, other) | carry_belongings(corpus, other, one)


def left_in_place(untracked: Sequence[str]) -> list[str]:
    """The warning, if there are any."""
    return [f"Left in place, because git has no copy: {some_of(untracked, 8)}"] if untracked else []


def in_folder(path: str, source_id: str) -> str:
    """Where a file of one source's would lie in another's folder."""
    return f"{SOURCES}/{source_id}/{name_in_source(path)}"
