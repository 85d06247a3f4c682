"""The queries of `--batch`."""

import sys
from pathlib import Path

from litgit.errors import LitgitError
from litgit.text.decoding import DecodingError, decode


def read_batch(name: str) -> list[str]:
    try:
        text = decode(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()).text
    except DecodingError as error:
        raise LitgitError(f"{name} {error}") from None
    if not text.strip():
        raise LitgitError(f"{name} holds no query")
    return [line.strip() for line in text.rstrip().split("\n")]
