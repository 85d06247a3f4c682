"""The ignored folder `.litgit/`. Nothing in it is a fact: a missing, damaged or foreign cache is only slower."""

import contextlib
import json
import os
import zlib
from pathlib import Path
from typing import Any

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CACHE
from litgit.errors import LitgitError


def private_folder(corpus: Corpus, *inner: str) -> Path:
    """`.litgit/`, or a folder in it, made if need be."""
    folder = corpus.root
    for name in (CACHE, *inner):
        folder /= name
        if folder.is_symlink():
            raise LitgitError(f"{folder} is a link, and litgit writes only inside the corpus. Delete the link.")
        folder.mkdir(exist_ok=True)
    ignore = corpus.root / CACHE / ".gitignore"
    if not os.path.lexists(ignore):
        ignore.write_bytes(b"*\n")
    return folder


def write_atomically(path: Path, data: bytes, *, durable: bool = False) -> None:
    draft = path.with_name(f"{path.name}.{os.urandom(6).hex()}.new")
    try:
        with draft.open("xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def load_cache(corpus: Corpus, name: str, version: str) -> Any:
    """What `save_cache` stored, or None."""
    try:
        seal, _, content = (corpus.root / CACHE / name).read_bytes().partition(b"\n")
        return json.loads(content) if seal == _seal(corpus, version, content) else None
    except (OSError, ValueError):
        return None


def save_cache(corpus: Corpus, name: str, version: str, value: Any) -> None:
    # A read-only checkout still has to answer.
    with contextlib.suppress(OSError, LitgitError):
        path = private_folder(corpus) / name
        content = json.dumps(value, separators=(",", ":")).encode()
        write_atomically(path, _seal(corpus, version, content) + b"\n" + content)


def _seal(corpus: Corpus, version: str, content: bytes) -> bytes:
    """Ties a cache to its content and this very folder, so that one which is damaged or foreign is not believed."""
    return f"{version} {os.lstat(corpus.root / CACHE).st_ino} {zlib.crc32(content):08x}".encode()
