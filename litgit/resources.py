"""The schemas, hook files and explanations that ship with litgit."""

from pathlib import Path


def read_resource(folder: str, name: str) -> str:
    """A file of `hooks/`, `schemas/` or `docs/codes/`, which lie inside a wheel's package and beside a checkout's."""
    package = Path(__file__).parent
    home = package if (package / folder).is_dir() else package.parent
    return (home / folder / name).read_text("utf-8")
