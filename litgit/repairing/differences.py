"""A repair as a unified diff."""

import difflib

from litgit.repairing.repair import Repair
from litgit.text.decoding import decode


def diff_of(repair: Repair) -> list[str]:
    """Its lines, as the files have them. Empty where only the encoding or the line ends change."""
    before, after = (decode(side).text.removesuffix("\n").split("\n") for side in (repair.before, repair.after))
    return list(difflib.unified_diff(before, after, f"a/{repair.path}", f"b/{repair.path}", n=1, lineterm=""))
