"""A repair as a unified diff."""

import difflib

from litgit.checks.files.reading import is_guessed
from litgit.repairing.repair import Repair
from litgit.text.decoding import decode


def diff_of(repair: Repair) -> list[str]:
    """Empty where no character changes. Bytes whose meaning was guessed are shown as bytes."""
    before, after = (_shown(side).removesuffix("\n").split("\n") for side in (repair.before, repair.after))
    return list(difflib.unified_diff(before, after, f"a/{repair.path}", f"b/{repair.path}", n=1, lineterm=""))


def _shown(content: bytes) -> str:
    text, encoding = decode(content)
    return content.decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n") if is_guessed(encoding) else text
