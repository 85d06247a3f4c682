"""Having standard output and standard error take any text, on any system."""

import errno
import io
import os
import sys

_OBEYS_ESCAPES = 0x0004  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        # A locale that claims ASCII is one that nobody set, as under cron or in a container. Windows writes to a pipe
        # or a file in a code page that lacks most names, and with line ends that git and other readers keep.
        is_redirected = sys.platform == "win32" and not stream.isatty()
        is_unset = is_redirected or stream.encoding in ("ascii", "ANSI_X3.4-1968")
        encoding = "utf-8" if is_unset and "PYTHONIOENCODING" not in os.environ else None
        stream.reconfigure(encoding=encoding, errors="backslashreplace")
        if is_redirected:
            stream.reconfigure(newline="\n")


def shows_colour() -> bool:
    """Whether standard output is a terminal that obeys escape codes. A Windows console has to be asked to."""
    if sys.platform == "win32" and sys.stdout.isatty():
        try:
            import ctypes
            import msvcrt

            kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
            console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
            is_console = kernel.GetConsoleMode(console, ctypes.byref(mode))
            return bool(is_console and kernel.SetConsoleMode(console, mode.value | _OBEYS_ESCAPES))
        except (ImportError, OSError):
            return False
    return sys.stdout.isatty()


def is_closed_pipe(error: Exception) -> bool:
    """Whether the reader of standard output has gone, as `head` does."""
    # Windows calls that an invalid argument, as it does much else. Only writing again tells them apart.
    if sys.platform == "win32" and isinstance(error, OSError) and (error.errno, error.filename) == (errno.EINVAL, None):
        try:
            print(flush=True)
        except OSError:
            return True
    return isinstance(error, BrokenPipeError)
