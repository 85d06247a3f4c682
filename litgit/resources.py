"""The schemas, hook files, Agent Skills and explanations that ship with litgit."""

from pathlib import Path


def read_resource(folder: str, name: str) -> str:
    """A file of `hooks/`, `schemas/`, `skills/` or `docs/codes/`: inside a wheel's package, beside a checkout's."""
    return (resource_folder(folder) / name).read_text("utf-8")


def resource_folder(folder: str) -> Path:
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
