"""Reading the files in which people write down what they know."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from litgit.corpus.coverage import decode_text
from litgit.corpus.snapshot import Snapshot
from litgit.errors import LitgitError, describe_os_error
from litgit.text.decoding import DecodingError

_COMMENT = re.compile(r"(?<!\\)<!--.*?(-->|\Z)", re.DOTALL)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


class Fault(NamedTuple):
    """What a reader passed over or had to guess at, as a check reports it."""

    line: int
    code: str
    message: str


def read_writing(snapshot: Snapshot, path: str) -> str:
    """Empty if there is no such file. To go on without one that cannot be read would hide what was not searched."""
    try:
        return decode_text(snapshot.read(path)) if snapshot.stamp(path) else ""
    except OSError as error:
        raise LitgitError(f"{path} cannot be read: {describe_os_error(error)}") from None
    except DecodingError as error:
        raise LitgitError(f"{path} {error}") from None


def readable(snapshot: Snapshot, paths: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The path and text of each that is there and can be read. The checks name those that cannot."""
    present = [path for path in paths if snapshot.stamp(path)]
    for path, content in zip(present, snapshot.read_each(present), strict=True):
        try:
            if isinstance(content, bytes):
                yield path, decode_text(content)
        except DecodingError:
            continue


def without_comments(markdown: str) -> str:
    """With every line still in place. One that is never closed hides nothing."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") if comment[1] else comment[0], markdown)


def unescaped(markdown: str) -> str:
    return _ESCAPE.sub(r"\1", markdown)


def label(name: str) -> str:
    """The form in which two spellings of a tradition's or an idea's name compare equal."""
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())
