"""The schemas and hook files that ship with litgit."""

from pathlib import Path


def read_resource(folder: str, name: str) -> str:
    """A file of `hooks/` or `schemas/`, which lie inside the package in a wheel and beside it in a checkout."""
    package = Path(__file__).parent
    home = package if (package / folder).is_dir() else package.parent
    return (home / folder / name).read_text("utf-8")
