"""The failure that litgit expects, as opposed to a bug."""

import sys

_LONG_PATH = 248  # the limit for a folder; for a file it is 260


class LitgitError(Exception):
    """A job could not be done. The message names the cause and, where there is one, the remedy."""


class NotFoundError(LitgitError):
    """What was asked for is not there, which is an answer rather than a failure."""


def describe_os_error(error: OSError) -> str:
    """The system's reason in words, without Python's `[Errno 13]` and repeated path."""
    reason = error.strerror or str(error)
    # Windows says of a path that is too long only that it was not found.
    if sys.platform == "win32" and isinstance(error, FileNotFoundError) and len(f"{error.filename}") >= _LONG_PATH:
        reason += ". The path may be too long for Windows: choose a shorter folder, or switch on LongPathsEnabled"
    return reason[:1].lower() + reason[1:]
