"""Whether each item that the coverage audit lists is either in the reference or dropped for a reason."""

from collections.abc import Sequence
from posixpath import basename

from litgit.checks.problem import Problem
from litgit.checks.skills.book_index import BookIndex
from litgit.libraries.coverage import DROPPED, KEPT, Item
from litgit.libraries.labels import parts_of, without_asides
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.reference import Reference
from litgit.text.folding import fold
from litgit.text.wording import printable, shorten

_NO_REASONS = ("", "na", "none", "todo", "tbd", DROPPED)
_SAME_LABEL = 30  # `Strong and weak multitasking` keeps `strong multitasking`


def is_kept(name: str, reference: BookIndex) -> bool:
    """Whether the reference has the name, or each of the names that it joins."""
    if reference.lines_of(without_asides(name)):
        return True
    return all(
        reference.lines_of(part) or (len(part.split()) > 1 and reference.has_together([part], _SAME_LABEL))
        for part in parts_of(name)
    )


def check_accounting(path: str, reference: Reference, items: Sequence[Item], audit_path: str) -> list[Problem]:
    index, file = BookIndex(reference.text), basename(path)
    problems = []
    for item in items:
        name = f'"{printable(shorten(item.name, 80))}"'
        code = "skill-unaccounted"
        if is_unwritten(item.name):
            continue
        if item.fate == DROPPED:
            if fold(item.reason) not in _NO_REASONS and not is_unwritten(item.reason):
                continue
            message = f"{name} is dropped without a reason. Give one."
        elif is_kept(item.name, index):
            if item.fate == KEPT:
                continue
            code, message = "skill-fate", f"{name} is in {file}, but {_fate(item)}. Write `{KEPT}`."
        elif item.fate == KEPT:
            message = f"{name} is recorded as kept, but {file} lacks it. Restore it, or record why it is `{DROPPED}`."
        elif is_unwritten(reference.text):
            continue  # the reference is still being written, which another check says
        else:
            message = f"{name} is not in {file}, and {_fate(item)}. Add it there, or record why it is `{DROPPED}`."
        problems.append(Problem(audit_path, item.line or 1, code, message))
    return problems


def _fate(item: Item) -> str:
    if not item.fate or is_unwritten(item.fate.upper()):
        return "it has no fate"
    return f'its fate "{printable(shorten(item.fate, 30))}" is neither `{KEPT}` nor `{DROPPED}`'
