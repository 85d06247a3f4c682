"""What must not be committed: originals, which are large and seldom one's own to share, and the ignored folders."""

import os
import re
from collections.abc import Iterator, Sequence

from litgit.checks.budgets import check_bytes
from litgit.checks.files import is_lfs_pointer
from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.corpus.layout import CACHE, IGNORED_FOLDERS, LOCAL_TEXTS, ORIGINALS, SETTINGS_FILE, is_own
from litgit.corpus.snapshot import Snapshot, StoredTree, part_of_commit

_SUFFIXES = (".pdf", ".epub", ".djvu", ".djv", ".mobi", ".azw", ".azw3")
_SIGNATURE = re.compile(rb"%PDF-\d|AT&TFORM|PK\x03\x04.{26}mimetypeapplication/epub|.{31}\0.{28}BOOKMOBI", re.DOTALL)
# Formats in which people also write, and which are originals only if a source was imported from the very file.
_PERHAPS = (".docx", ".rtf", ".html", ".htm", ".xhtml")
_LARGEST_READ = 256 << 20

_MANUSCRIPTS = (".tex", ".ltx", ".lyx", ".typ", ".qmd", ".rmd", ".md", ".org", ".docx", ".odt", ".ipynb")
_NO_MANUSCRIPT = re.compile(
    r"(?i)^libraries/|(?:^|/)\."
    r"|(?:^|/)(?:readme|licen[cs]e|contributing|changelog|agents|claude|gemini|skill|todo|notes|wanted|corpus-map)\.\w+\Z"
)
_FIGURES = re.compile(r"(?i)(?:^|/)(?:fig(?:ure)?s?|im(?:g|age)s?|plots?|graphics|diagrams|assets)/|\.ai\Z")

_KEEP_IT_OUT = (
    "Unstage it with `git rm --cached`. To commit originals, use Git LFS or set commit_originals in litgit.json."
)
_WHY_IGNORED = {
    LOCAL_TEXTS: "local/ holds texts that may not be shared, and a pull would overwrite a colleague's own copy",
    CACHE: f"{CACHE}/ holds one machine's caches, lock and journal",
}


def is_document(path: str, content: bytes) -> bool:
    """Whether its name or its first bytes are those of a PDF or an e-book."""
    return path.lower().endswith(_SUFFIXES) or _SIGNATURE.match(content) is not None


def check_original(scope: Scope, path: str, size: int, content: bytes) -> Iterator[Problem]:
    if is_lfs_pointer(content):
        return
    if scope.rules.settings.commit_originals:
        yield from check_bytes(path, size, scope.rules.settings, is_original=True)
    else:
        yield Problem(
            path, 1, "files-original", f"this looks like an original, which git would keep for ever. {_KEEP_IT_OUT}"
        )


def sized_contents(snapshot: Snapshot, paths: Sequence[str]) -> Iterator[tuple[str, int, bytes | OSError]]:
    """For files that may be of any size. One too large to hold comes with no content."""
    sizes = dict(zip(paths, snapshot.sizes(paths), strict=True))
    contents = snapshot.read_each([path for path in paths if sizes[path] <= _LARGEST_READ])
    return ((path, size, next(contents) if size <= _LARGEST_READ else b"") for path, size in sizes.items())


def check_surroundings(scope: Scope) -> Iterator[Problem]:
    around = scope.snapshot.surroundings
    paths = [path for path in around.paths() if scope.covers(path)] if around else []
    if around is None or not paths:
        return
    earlier = [part_of_commit(around.corpus, parent, [SETTINGS_FILE, *paths]) for parent in scope.parents]
    new = {path for path in paths if not any(tree.stamp(path) or tree.is_link(path) for tree in earlier)}
    # What a repository held before it became a corpus must not stop `litgit init`.
    is_founding = not any(tree.stamp(SETTINGS_FILE) for tree in earlier)
    forced = [path for path in paths if path.partition("/")[0] in IGNORED_FOLDERS and (path in new or not is_founding)]
    yield from _ignored_folders(scope, around, forced)
    yield from _elsewhere(scope, around, sorted(filter(around.stamp, new.difference(forced))))


def _ignored_folders(scope: Scope, around: StoredTree, paths: list[str]) -> Iterator[Problem]:
    files = []
    for path in paths:
        if why := _WHY_IGNORED.get(path.partition("/")[0]):
            yield Problem(path, 1, "files-ignored", f"git must not track this: {why}. Run `git rm --cached` on it.")
        elif around.stamp(path):
            files += [] if re.search(r"(?i)/(?:\.git\w*|readme\.\w+)\Z", path) else [path]
        elif (target := around.link_target(path)) is None:
            continue  # a submodule is one way to keep originals apart
        elif not scope.rules.settings.commit_originals:
            message = "this link to an original leads nowhere in another clone. Run `git rm --cached` on it."
            yield Problem(path, 1, "files-ignored", message)
        elif os.path.isabs(target):
            message = "this link holds an absolute path, and leads nowhere in another clone. Commit the file instead."
            yield Problem(path, 1, "files-absolute-path", message)
    sizes = dict(zip(files, around.sizes(files), strict=True))
    small = [path for path in files if sizes[path] < 1024]
    contents = dict(zip(small, around.read_each(small), strict=True))
    for path, size in sizes.items():
        yield from check_original(scope, path, size, got if isinstance(got := contents.get(path), bytes) else b"")


def _elsewhere(scope: Scope, around: StoredTree, new: list[str]) -> Iterator[Problem]:
    """The rest of the folder is not litgit's, so only what a commit adds there is judged."""
    suspects = {}
    for path, size, content in sized_contents(around, new):
        if isinstance(content, bytes) and (is_document(path, content) or path.lower().endswith(_PERHAPS)):
            import hashlib

            suspects[path] = size, content[:1024], hashlib.sha256(content).hexdigest()
    if not suspects:
        return
    imported = {entry.original_sha256 for entry in scope.catalog.values()}
    manuscripts = _manuscripts(scope, around)
    moved = _known_blobs(scope)
    for path, (size, head, digest) in suspects.items():
        # A manuscript's figures may lie anywhere, except beside litgit.json when the manuscript does not.
        is_its_own = _FIGURES.search(path) or any("/" in path or "/" not in other for other in manuscripts)
        if around.stamp(path) not in moved and (digest in imported or (is_document(path, head) and not is_its_own)):
            yield from check_original(scope, path, size, head if size < 1024 else b"")


def _manuscripts(scope: Scope, around: StoredTree) -> list[str]:
    imported = {entry.original_name for entry in scope.catalog.values()}
    written = (path for path in around.paths() if path.lower().endswith(_MANUSCRIPTS))
    return [
        path
        for path in written
        if not (_NO_MANUSCRIPT.search(path) or path.startswith((f"{ORIGINALS}/", f"{LOCAL_TEXTS}/")))
        and path.rpartition("/")[2] not in imported
    ]


def _known_blobs(scope: Scope) -> set[str | None]:
    """Those that lay beside the corpus already. To move such a file adds nothing to the history."""
    trees = [part_of_commit(scope.snapshot.corpus, parent, None) for parent in scope.parents]
    return {tree.stamp(path) for tree in trees for path in tree.paths() if not is_own(path)}
