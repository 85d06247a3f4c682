"""The links to, or copies of, imported files under the ignored `pdfs/`. An original itself is only ever read."""

import errno
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import ORIGINALS
from litgit.corpus.source_formats import SOURCE_FORMATS
from litgit.system import replace_file

_EXTENSIONS = {name: known.suffixes[0] for name, known in SOURCE_FORMATS.items()}


@dataclass(frozen=True)
class Original:
    source_id: str
    source_format: str
    file: Path
    copy: bool = False


def has_place(source_format: str) -> bool:
    return source_format in _EXTENSIONS


def find_original(corpus: Corpus, source_id: str) -> Path | None:
    """The source's link or copy. A link may lead nowhere. One that a commit aims out of the repository is none."""
    folder = corpus.root / ORIGINALS
    places = (folder / f"{source_id}{extension}" for extension in _EXTENSIONS.values())
    if _leads_out(corpus, folder) or os.path.basename(source_id) != source_id:
        return None
    return next((place for place in places if os.path.lexists(place) and not _leads_out(corpus, place)), None)


def _leads_out(corpus: Corpus, place: Path) -> bool:
    if not (os.path.islink(place) and os.path.exists(place)):
        return False
    from litgit.corpus.links import committed_links

    return committed_links(corpus).way_out(place) is not None


def place_original(corpus: Corpus, original: Original) -> None:
    """Link or copy the file, unless a sound link or a copy is there already."""
    folder = corpus.root / ORIGINALS
    if folder.is_symlink():
        raise OSError(f"{ORIGINALS} is a link, and litgit writes only inside the corpus")
    place = folder / f"{original.source_id}{_EXTENSIONS[original.source_format]}"
    file = original.file.resolve()
    if not _leads_out(corpus, place) and place.exists() and not (place.is_symlink() and original.copy):
        return
    folder.mkdir(exist_ok=True)
    # Renaming over the old link leaves its target alone; writing to it would not.
    draft = folder / f".{place.name}.new"
    try:
        draft.unlink(missing_ok=True)
        if original.copy or not _link(draft, file, corpus):
            shutil.copyfile(file, draft)
        replace_file(draft, place)
    finally:
        draft.unlink(missing_ok=True)


def _link(link: Path, file: Path, corpus: Corpus) -> bool:
    # A relative link survives moving the repository.
    inside = file.is_relative_to(corpus.repository.root)
    try:
        link.symlink_to(os.path.relpath(file, link.parent) if inside else file)
    except (OSError, NotImplementedError) as error:
        if getattr(error, "errno", None) == errno.ENOSPC:  # a copy needs more room still
            raise
        return False
    return True
