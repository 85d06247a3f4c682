"""A parser, wrapped so that any bytes can be thrown at it. To add one, register a function and write its seeds."""

import re
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from litgit.errors import LitgitError
from litgit.services.failures import BadReplyError

_SEEDS = Path(__file__).parent / "seeds"
_BETWEEN_SEEDS = b"\n--8<--\n"
# Several files in one input, parted as `head` parts them. No name can lead out of the scratch folder.
_FILE_HEADER = re.compile(rb"^==> ((?:\.?[\w-][\w.-]{0,60}/){0,6}[\w-][\w.-]{0,60}) <==\n", re.MULTILINE)

Parse = Callable[[bytes, Path], object]


class BrokenPromiseError(Exception):
    """The parser returned, but lost an entry, moved a line or failed a round trip."""


@dataclass(frozen=True)
class Target:
    name: str
    parse: Parse
    suffixes: tuple[str, ...]  # of other people's files that make good seeds
    make_seeds: Callable[[], list[bytes]] | None

    def seeds(self) -> list[bytes]:
        if self.make_seeds:
            return self.make_seeds()
        return written_seeds(self.name)

    def run(self, data: bytes, scratch: Path) -> None:
        """A clear refusal is a right answer."""
        with suppress(LitgitError, BadReplyError):
            self.parse(data, scratch)


TARGETS: dict[str, Target] = {}


def target(name: str, suffixes: str = "", seeds: Callable[[], list[bytes]] | None = None) -> Callable[[Parse], Parse]:
    """Registers a function of the input and a scratch folder. Unless given, its seeds are in `seeds/NAME.txt`."""

    def register(parse: Parse) -> Parse:
        TARGETS[name] = Target(name, parse, tuple(suffixes.split()), seeds)
        return parse

    return register


def written_seeds(name: str) -> list[bytes]:
    return (_SEEDS / f"{name}.txt").read_bytes().replace(b"\r\n", b"\n").split(_BETWEEN_SEEDS)


def require(is_kept: object, promise: str) -> None:
    if not is_kept:
        raise BrokenPromiseError(promise)


def as_text(data: bytes) -> str:
    return data.decode(errors="replace")


def as_file(data: bytes, path: Path) -> Path:
    path.write_bytes(data)
    return path


def as_files(data: bytes) -> dict[str, bytes]:
    pieces = _FILE_HEADER.split(data)
    return {name.decode(): content for name, content in zip(pieces[1::2], pieces[2::2], strict=True)}


def as_folder(data: bytes, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, content in as_files(data).items():
        with suppress(OSError):  # a file stands where its folder would
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    return folder


def bundled(files: Mapping[str, bytes]) -> bytes:
    return b"".join(b"==> %s <==\n%s\n" % (name.encode(), content.rstrip(b"\n")) for name, content in files.items())
