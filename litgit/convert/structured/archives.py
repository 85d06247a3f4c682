"""Reading a ZIP archive that nobody has vouched for. Nothing is ever unpacked to disk."""

import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from litgit.convert.document import ConversionError
from litgit.convert.oversized import require_few_words, require_parsable_size
from litgit.convert.refusals import unpacks_too_far
from litgit.corpus.settings import Limits
from litgit.text.wording import printable, shorten

# Real markup shrinks to between a third and a fiftieth. A small share of the limit may be packed more tightly.
_HIGHEST_RATIO = 100
_SHARE_AT_ANY_RATIO = 256
_ADDRESS = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class DamagedPartError(ConversionError):
    """One part cannot be read, which a reader may be able to do without."""

    def __init__(self, name: str, fault: str) -> None:
        super().__init__(f"is damaged: its part {shown(name)} {fault}")


class Archive:
    def __init__(self, file: zipfile.ZipFile, size: int, limits: Limits) -> None:
        self.limits = limits
        self._file = file
        self._size = size
        self._allowance = max(_HIGHEST_RATIO * size, limits.unpacked_bytes // _SHARE_AT_ANY_RATIO)
        self._members = {_stored_name(member): member for member in file.infolist()}
        self._any_case = {name.lower(): member for name, member in self._members.items()}
        for name in self._members:
            _require_inside(name)
        if sum(member.file_size for member in file.infolist()) > limits.unpacked_bytes:
            raise unpacks_too_far(limits)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._any_case

    @property
    def names(self) -> list[str]:
        return list(self._members)

    def read(self, name: str) -> bytes:
        member = self._members.get(name) or self._any_case.get(name.lower())
        if member is None:
            raise DamagedPartError(name, "is missing")
        if member.flag_bits & 1:
            raise ConversionError("is locked with a password; import a copy that is not")
        # Python unpacks the other methods, which no document uses, without a bound on their size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise DamagedPartError(name, "is packed in a way that the format forbids")
        self._allowance -= member.file_size
        if self._allowance < 0:
            raise ConversionError(
                f"unpacks to more than {_HIGHEST_RATIO} times its size of {self._size:,} bytes "
                "(limits.unpacked_bytes in litgit.json)"
            )
        require_parsable_size(member.file_size, self.limits)
        try:
            with self._file.open(member) as part:
                # Asking for no more than the declared size bounds what a lying header can unpack.
                return require_few_words(part.read(member.file_size + 1), self.limits)
        except (*_DAMAGE, OSError):
            raise DamagedPartError(name, "cannot be unpacked") from None


@contextmanager
def open_archive(path: Path, limits: Limits) -> Iterator[Archive]:
    try:
        file = zipfile.ZipFile(path)
    except _DAMAGE:
        raise ConversionError("is damaged or cut short: it is not a whole ZIP archive; get the file again") from None
    with file:
        yield Archive(file, path.stat().st_size, limits)


def resolve(reference: str, base: str) -> str | None:
    """The part that a reference in the part `base` names, or None if it names something outside the archive."""
    if _ADDRESS.match(reference):
        return None
    path = unicodedata.normalize("NFC", unquote(reference.strip().partition("#")[0])).replace("\\", "/")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(base), path)).lstrip("/") if path else base
    return None if name.split("/")[0] == ".." else name


def require_part(reference: str, base: str) -> str:
    name = resolve(reference, base)
    if name is None:
        raise _leaves(reference)
    return name


def shown(name: str) -> str:
    return shorten(printable(name), 80)


def _stored_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800 and not name.isascii():
        # Many programs write names in UTF-8 without the flag that says so.
        name = name.encode("cp437", "replace").decode(errors="replace")
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")


def _require_inside(name: str) -> None:
    if ".." in name.split("/") or re.match(r"/.|[A-Za-z]:/", name):
        raise _leaves(name)


def _leaves(name: str) -> ConversionError:
    return ConversionError(f"has a path that leaves the archive: {shown(name)}")
