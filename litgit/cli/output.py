"""Writing to the terminal. Titles, file names and texts are other people's words, and must not drive it."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from litgit.text.wording import printable


def say(text: str = "") -> None:
    """A line of the result."""
    print(printable(text))


def say_lines(text: str) -> None:
    for line in text.split("\n"):
        say(line)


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
    text = json.dumps(value, ensure_ascii=not is_utf8)
    # These end a line for some readers of JSON Lines.
    print(text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085"))


def wants_colour(choice: str) -> bool:
    if choice != "auto":
        return choice == "always"
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def nearby(path: Path) -> str:
    """The path as one would type it from the working directory."""
    try:
        relative = os.path.relpath(path)
    except (ValueError, OSError):  # another drive, or the working directory is gone
        return str(path)
    return relative if len(relative) <= len(str(path)) else str(path)
