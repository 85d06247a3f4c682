"""Names of files that another system cannot hold, or takes for one and the same."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.corpus.layout import OWN_FOLDERS
from litgit.corpus.snapshot import StoredTree
from litgit.text.wording import some_of

_LONGEST_NAME_BYTES = 255
_FAULTS = (
    (re.compile("[\ud800-\udfff]"), "is not UTF-8, which macOS and Windows need"),
    (
        re.compile(r'[<>:"\\|?*\x00-\x1f]'),
        'holds one of < > : " \\ | ? * or a control character, which Windows forbids',
    ),
    (re.compile(r"[. ](?:/|\Z)"), "ends in a dot or a space, which Windows drops"),
    (
        re.compile(r"(?i)(?:^|/)(?:con|prn|aux|nul|con(?:in|out)\$|(?:com|lpt)[0-9¹²³]) *(?:[./]|\Z)"),
        "is a device on Windows",
    ),
)
_MAY_BE_FAULTY = re.compile(r"(?i)[^a-z0-9_./-]|\.(?:/|\Z)|/(?:con|prn|aux|nul|com|lpt)|[^/]{256}")


def check(scope: Scope) -> Iterator[Problem]:
    for path in filter(_MAY_BE_FAULTY.search, scope.paths):
        for name in path.split("/"):
            if fault := _fault(name):
                message = f"the name {name!r} {fault}, so a checkout there fails. Rename it."
                yield Problem(path, 1, "files-name", message)
                break
    yield from _clashes(scope)


def _fault(name: str) -> str | None:
    fault = next((fault for pattern, fault in _FAULTS if pattern.search(name)), None)
    return fault or ("is too long for most systems" if len(name.encode()) > _LONGEST_NAME_BYTES else None)


def _clashes(scope: Scope) -> Iterator[Problem]:
    """Each is reported at the file or folder where the spellings part, and once for each spelling."""
    around = scope.snapshot.surroundings
    alike = [path for path in (around.paths() if around else ()) if path.partition("/")[0].lower() in OWN_FOLDERS]
    # Of two spellings one must differ from the folded form, and nearly no path in a corpus does.
    suspects = scope.snapshot.unfolded_paths() if isinstance(scope.snapshot, StoredTree) else scope.every_path
    odd = [path for path in suspects if not (path.islower() and path.isascii())] + alike
    spellings: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for place in {place for path in odd for place in _places(path)}:
        folder, slash, name = place.rpartition("/")
        spellings[folder + slash, _folded(name)].add(place)
    paths = cache(lambda: sorted(scope.every_path))
    touched = None if scope.touched is None else {p for path in (*scope.touched, *scope.paths) for p in _places(path)}
    for (folder, folded), places in spellings.items():
        if touched is not None and touched.isdisjoint((*places, folder + folded)):
            continue
        if folder + folded not in places and _is_there(paths(), folder + folded):
            places.add(folder + folded)
        is_ours = folder or any(place in OWN_FOLDERS for place in places)
        if len(places) > 1 and is_ours and (touched is None or not touched.isdisjoint(places)):
            for place in places:
                message = (
                    f"this and {some_of(sorted(places - {place}))} differ only in case or in how an accent is encoded, "
                    "so macOS or Windows takes them for one. Rename one."
                )
                yield Problem(place, 1, "files-name-clash", message)


def _places(path: str) -> list[str]:
    """The file, and each folder that holds it."""
    parts = path.split("/")
    return ["/".join(parts[:count]) for count in range(1, len(parts) + 1)]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).lower())


def _is_there(paths: list[str], place: str) -> bool:
    file, folder = bisect_left(paths, place), bisect_left(paths, f"{place}/")
    return paths[file : file + 1] == [place] or "".join(paths[folder : folder + 1]).startswith(f"{place}/")
