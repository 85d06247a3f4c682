"""The stamp by which an installed skill tells whether it is still as litgit wrote it.

It stands in the file's own front matter, so it travels with every clone and copy, and one rename writes both.
"""

import hashlib
import re
from typing import NamedTuple

_STAMP = re.compile(r"^metadata:\n +litgit-version: *(.*)\n +litgit-checksum: *(.*)\n", re.MULTILINE)


class Stamp(NamedTuple):
    version: str
    checksum: str


def stamped(text: str, version: str) -> str:
    stamp = f'metadata:\n  litgit-version: "{version}"\n  litgit-checksum: "{checksum(text)}"\n'
    return text.replace("\n---\n", f"\n{stamp}---\n", 1)


def split_stamp(content: bytes) -> tuple[str, Stamp | None]:
    """The text without its stamp. What git or an editor does to line ends and the like is no edit."""
    lines = content.decode("utf-8-sig", "replace").rstrip().splitlines()
    text = "".join(f"{line.rstrip()}\n" for line in lines)
    found = _STAMP.search(text, 0, text.find("\n---\n") + 1)
    if found is None:
        return text, None
    return text[: found.start()] + text[found.end() :], Stamp(*(value.strip("\"' ") for value in found.groups()))


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def is_later(version: str, than: str) -> bool:
    def release(written: str) -> list[int]:
        found = re.match(r"\d{1,9}(?:\.\d{1,9})*", written)
        return [int(number) for number in found[0].split(".")] if found else []

    return release(version) > release(than)
