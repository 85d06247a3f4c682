"""The file in which an export to an older tool notes what it wrote. Moving such a folder in reads it too."""

import hashlib

LEDGER = ".litgit-export.json"


def ledger_hash(content: bytes) -> str:
    """Whatever line ends git has given the file."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]
