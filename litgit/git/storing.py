"""Putting a big batch of files into git's store ahead of staging them, by quicker means than staging has.

This only saves time. Staging still reads every file, and stores whatever it does not find.
"""

import contextlib
import hashlib
import os
import stat
import struct
import zlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor

from litgit.git.objects import object_id
from litgit.git.repository import GitError, Repository
from litgit.system import usable_cores

_SMALL_FILE = 1 << 14
_TYPES = {b"tree": 2, b"blob": 3}
_Object = tuple[bytes, bytes]  # its type and its content


def store_ahead(repository: Repository, paths: Collection[str]) -> None:
    """Small files go into one pack, where git would make a file for each. Large ones are compressed on all cores."""
    small, large = dict[str, bytes](), list[str]()
    root = os.path.join(repository.root, "")
    for path in sorted(paths):
        with contextlib.suppress(OSError):
            facts = os.lstat(root + path)
            if stat.S_ISREG(facts.st_mode) and facts.st_size <= _SMALL_FILE:
                with open(root + path, "rb", buffering=0) as file:
                    small[path] = file.readall()
            elif stat.S_ISREG(facts.st_mode) and "\n" not in path:
                large.append(path)
    with contextlib.suppress(GitError):
        algorithm = repository.read("rev-parse", "--show-object-format").decode().strip()
        ids = _store_loose(repository, large)
        objects = {}
        for path, content in small.items():
            ids[path] = _id_of(algorithm, b"blob", content)
            objects[ids[path]] = b"blob", content
        objects |= {_id_of(algorithm, b"tree", tree): (b"tree", tree) for tree in _innermost_trees(ids)}
        repository.read("index-pack", "--stdin", stdin=_pack(algorithm, objects.values()))


def _store_loose(repository: Repository, paths: Sequence[str]) -> dict[str, bytes]:
    def store(some: Sequence[str]) -> dict[str, bytes]:
        listed = b"".join(os.fsencode(f"./{path}\n") for path in some)
        ids = repository.read("hash-object", "-w", "--stdin-paths", stdin=listed).decode().split()
        return dict(zip(some, map(bytes.fromhex, ids), strict=True))

    cores = usable_cores()
    with ThreadPoolExecutor(cores) as pool:
        shares = pool.map(store, filter(None, (paths[first::cores] for first in range(cores))))
        return {path: blob_id for share in shares for path, blob_id in share.items()}


def _innermost_trees(ids: dict[str, bytes]) -> list[bytes]:
    """Each folder as if it held just these files, as a new source's does. git clears away a wrong guess in time."""
    rows = defaultdict[str, list[tuple[bytes, bytes]]](list)
    for path, blob_id in ids.items():
        folder, _, name = path.rpartition("/")
        rows[folder].append((os.fsencode(name), blob_id))
    return [b"".join(b"100644 %b\0%b" % row for row in sorted(files)) for files in rows.values()]


def _id_of(algorithm: str, kind: bytes, content: bytes) -> bytes:
    return bytes.fromhex(object_id(content, algorithm, kind))


def _pack(algorithm: str, objects: Collection[_Object]) -> bytes:
    """In version 2 of the format that `git help format-pack` describes. git checks it, and works out the ids itself."""
    parts = [b"PACK", struct.pack(">II", 2, len(objects))]
    for kind, content in objects:
        head, rest = [_TYPES[kind] << 4 | len(content) & 0xF], len(content) >> 4
        while rest:
            head[-1] |= 0x80
            head.append(rest & 0x7F)
            rest >>= 7
        parts += bytes(head), zlib.compress(content, 1)
    body = b"".join(parts)
    return body + hashlib.new(algorithm, body, usedforsecurity=False).digest()
