"""What a source has outside git: its original under `pdfs/`, and its text under `local/`."""

import os

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import ORIGINALS, SOURCES, local_text_path
from litgit.corpus.originals import find_original


def carry_original(corpus: Corpus, old_id: str, new_id: str) -> dict[str, str]:
    place = find_original(corpus, old_id)
    return {f"{ORIGINALS}/{place.name}": f"{ORIGINALS}/{new_id}{place.suffix}"} if place else {}


def carry_local_text(corpus: Corpus, old_id: str, new_id: str) -> dict[str, str]:
    path = local_text_path(old_id)
    return {path: local_text_path(new_id)} if os.path.lexists(corpus.root / path) else {}


def in_folder(path: str, source_id: str) -> str:
    """Where a file of one source's would lie in another's folder."""
    return f"{SOURCES}/{source_id}/{path.split('/', 2)[2]}"
