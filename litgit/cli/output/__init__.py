"""Writing to the terminal. Titles, file names and texts are other people's words, and must not drive it.

The modules here each put one kind of result into words, for the commands that share it.
"""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from litgit.cli.output.console import shows_colour
from litgit.text.wording import printable

# A terminal acts on the controls, and the separators end a line for some readers of JSON Lines.
_LEFT_RAW_BY_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")
_USUAL_WIDTH = 80
NOTHING_CHANGED = "This was a dry run: nothing was changed."
_recovery: list[str] = []


def say(text: str = "") -> None:
    """A line of the result."""
    print(printable(text))


def say_each(lines: list[str]) -> None:
    if lines:
        print("\n".join(lines if "".join(lines).isprintable() else map(printable, lines)))


def say_lines(text: str) -> None:
    say_each(text.split("\n"))


def note(text: str) -> None:
    """Progress, warnings and errors."""
    sys.stdout.flush()  # keeps the order where both streams go to one place
    print("\n".join(map(printable, text.split("\n"))), file=sys.stderr)


def warn(warnings: list[str]) -> None:
    for warning in warnings:
        note(f"warning: {warning}")


def print_json(value: dict[str, Any]) -> None:
    """One object on one line."""
    is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    text = json.dumps({**value, "recovery": _recovery} if _recovery else value, ensure_ascii=not is_utf8)
    print(_LEFT_RAW_BY_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def tell_recovery(lines: list[str]) -> None:
    """What was done about an interrupted command. Whoever reads only the JSON learns it there."""
    _recovery[:] = lines
    warn(lines)


def terminal_width() -> int:
    """As `shutil` finds it, which would load three compressors for every command."""
    columns = os.environ.get("COLUMNS", "")
    try:
        return (int(columns) if columns.isdecimal() else 0) or os.get_terminal_size().columns or _USUAL_WIDTH
    except (OSError, ValueError):
        return _USUAL_WIDTH


def wants_colour(choice: str) -> bool:
    if choice != "auto":
        return choice == "always"
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb" and shows_colour()


def nearby(path: Path) -> str:
    """The path as one would type it from the working directory. Even on Windows with `/`, which needs no quotes."""
    try:
        relative = os.path.relpath(path)
    except (ValueError, OSError):  # another drive, or the working directory is gone
        return path.as_posix()
    return relative.replace(os.sep, "/") if len(relative) <= len(str(path)) else path.as_posix()
