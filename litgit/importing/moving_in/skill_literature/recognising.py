"""Whether a folder is a skill-literature directory. Indexes that do not parse count, so that their fault is told."""

import os
import re
from itertools import islice
from pathlib import Path

from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.text.decoding import DecodingError, decode

_MOST_BYTES, _MOST_FOLDERS = 64 << 20, 2000
_KEY = re.compile(r'"(\w{2,20})"\s*:')
# Each file with the sets of keys that give it away. Many programs write an index.json.
_OF_AN_INDEX = (
    *({"id", "path", key} for key in ("token_count", "bib_key", "doc_type", "parent_doc", "provenance_fidelity")),
    {"entries", "id", "path", "authors"},
    {"entries", "token_budget"},
    {"doc_id", "chunks_dir"},
)
_OF_A_WORK = {
    "index.json": ({"chapters", "file", "book"}, {"chapters", "file", "paper"}),
    "metadata.json": ({"doc_id", "chunks_dir"}, {"doc_id", "chunk_count"}),
    "chunks.json": ({"chunk_id", "doc_id", "section_path"},),
}
_FIRST_PARTS = ("chunk_0001.md", "*_part01.md", "sec01_*.md", "section01_*.md", "ch01_*.md")
_AROUND_AN_INDEX = (".literature.db", "zotero-library.json", "sources/*/*.md", *(f"*/{part}" for part in _FIRST_PARTS))


def is_skill_literature(folder: Path) -> bool:
    if _has_keys(folder / "index.json", _OF_AN_INDEX):
        return True
    places = [folder, *_folders(folder), *_folders(folder / "sources")]
    if any(_has_keys(place / name, signs) for place in places for name, signs in _OF_A_WORK.items()):
        return True
    if _is_lost(folder / "index.json") and (
        folder.resolve().name.lower() == "literature" or _holds(folder, _AROUND_AN_INDEX)
    ):
        return True
    return any(_is_lost(place / "index.json") and _holds(place, _FIRST_PARTS) for place in places)


def _holds(folder: Path, patterns: tuple[str, ...]) -> bool:
    return any(next(folder.glob(pattern), None) for pattern in patterns)


def _is_lost(path: Path) -> bool:
    """An index that is blank or broken shows no keys. Taken for plain files, the texts would lose their ids."""
    try:
        if not path.is_file() or path.stat().st_size > _MOST_BYTES:
            return False
        index = parse_json(path.read_bytes())
    except (JsonError, OSError):
        return os.path.isfile(path)
    return not index or (isinstance(index, dict) and "entries" in index and not index["entries"])


def _folders(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as found:
            return list(islice((Path(one) for one in found if one.is_dir(follow_symlinks=False)), _MOST_FOLDERS))
    except OSError:
        return []


def _has_keys(path: Path, signs: tuple[set[str], ...]) -> bool:
    try:
        if not path.is_file() or path.stat().st_size > _MOST_BYTES:
            return False
        keys = set(_KEY.findall(decode(path.read_bytes()).text))
    except (OSError, DecodingError):
        return False
    return any(sign <= keys for sign in signs)
