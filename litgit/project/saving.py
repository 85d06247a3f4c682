"""Writing a sub-index: one command at a time, whole or not at all, and only inside its project."""

import os
import stat
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from litgit.errors import LitgitError, describe_os_error
from litgit.project.subindex import SubIndex
from litgit.system import replace_file


@contextmanager
def sub_index_lock(root: Path) -> Iterator[None]:
    """Agents add at the same time. Locking the folder itself leaves no file in someone else's repository."""
    if sys.platform == "win32":
        from filelock import FileLock

        # Windows locks no folders. Its folder for temporary files is the user's own.
        mark = zlib.crc32(os.fsencode(os.path.normcase(root.resolve())))
        with FileLock(Path(tempfile.gettempdir(), f"litgit-project-{mark:08x}.lock")):
            yield
        return
    import fcntl

    handle = os.open(root, os.O_RDONLY)
    try:
        with suppress(OSError):  # some network file systems lock no folders
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def save_sub_index(index: SubIndex) -> None:
    path = Path(os.path.realpath(index.path))
    if not path.is_relative_to(index.root):
        raise LitgitError(f"{index.path} leads out of the project, by a link, and litgit does not write there")
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.new")
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise LitgitError(f"{index.path} is read-only, and was not changed")
        path.parent.mkdir(exist_ok=True)
        with draft.open("xb") as file:
            file.write(index.content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        replace_file(draft, path)
    except OSError as error:
        raise LitgitError(f"{index.path} cannot be written: {describe_os_error(error)}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
