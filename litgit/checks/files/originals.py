"""What must not be committed: originals, which are large and seldom one's own to share, and the ignored folders."""

import os
import re
from collections.abc import Iterator, Sequence

from litgit.checks.files.budgets import check_bytes
from litgit.checks.files.reading import is_lfs_pointer
from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.corpus.layout import CACHE, IGNORED_FOLDERS, LOCAL_TEXTS, SETTINGS_FILE, is_own
from litgit.corpus.snapshot import Snapshot, StoredTree, part_before, part_of_commit
from litgit.text.wording import counted

_SUFFIXES = (".pdf", ".epub", ".djvu", ".djv", ".mobi", ".azw", ".azw3")
_SIGNATURE = re.compile(rb"%PDF-\d|AT&TFORM|PK\x03\x04.{26}mimetypeapplication/epub|.{31}\0.{28}BOOKMOBI", re.DOTALL)
# Formats in which people also write, and which are originals only if a source was imported from the very file.
_PERHAPS = (".docx", ".rtf", ".html", ".htm", ".xhtml")
_LARGEST_READ = 256 << 20

_TARS = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_FURTHEST_IN_A_TAR = 64 << 20

_KEEP_IT_OUT = (
    "Unstage it with `git rm --cached`. To commit originals, use Git LFS or set commit_originals in litgit.json."
)
_WHY_IGNORED = {
    LOCAL_TEXTS: "local/ holds texts that may not be shared, and a pull would overwrite a colleague's own copy",
    CACHE: f"{CACHE}/ holds one machine's caches, lock and journal",
}

# A file's size, its first bytes, its hash, and whether it is a PDF of one page.
_Suspect = tuple[int, bytes, str, bool]


def is_document(path: str, content: bytes) -> bool:
    """Whether its name or its first bytes are those of a PDF or an e-book."""
    return path.lower().endswith(_SUFFIXES) or _SIGNATURE.match(content) is not None


def check_original(scope: Scope, path: str, size: int, content: bytes) -> Iterator[Problem]:
    if is_lfs_pointer(content):
        return
    if scope.rules.settings.commit_originals:
        yield from check_bytes(path, size, scope.rules.settings, is_original=True)
    else:
        message = f"this looks like an original, which git would keep for ever. {_KEEP_IT_OUT}"
        yield Problem(path, 1, "files-original", message)


def check_archive(scope: Scope, path: str, content: bytes) -> Iterator[Problem]:
    """One that also holds LaTeX is a submission, with its figures."""
    names = [] if scope.rules.settings.commit_originals else [name.lower() for name in _members(path, content)]
    documents = sum(name.endswith(_SUFFIXES) and not name.startswith("__macosx/") for name in names)
    if documents and not any(name.endswith(".tex") for name in names):
        message = f"this archive holds {counted(documents, 'document')}, which git would keep for ever. {_KEEP_IT_OUT}"
        yield Problem(path, 1, "files-archive", message)


def _members(path: str, content: bytes) -> list[str]:
    if not path.lower().endswith((".zip", *_TARS)):
        return []
    import io
    import lzma
    import tarfile
    import zipfile
    import zlib

    names = []
    try:
        if path.lower().endswith(".zip"):
            return zipfile.ZipFile(io.BytesIO(content)).namelist()
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            for member in archive:
                names.append(member.name)
                if member.offset_data + member.size > _FURTHEST_IN_A_TAR:
                    break
    except (
        zipfile.BadZipFile,
        tarfile.TarError,
        zlib.error,
        lzma.LZMAError,
        OSError,
        EOFError,
        ValueError,
        RuntimeError,
    ):
        pass  # a damaged archive is judged by what could be read, and by its size
    return names


def sized_contents(snapshot: Snapshot, paths: Sequence[str]) -> Iterator[tuple[str, int, bytes | OSError]]:
    """For files that may be of any size. One too large to hold comes with no content."""
    sizes = dict(zip(paths, snapshot.sizes(paths), strict=True))
    contents = snapshot.read_each([path for path in paths if sizes[path] <= _LARGEST_READ])
    return ((path, size, next(contents) if size <= _LARGEST_READ else b"") for path, size in sizes.items())


def check(scope: Scope) -> Iterator[Problem]:
    """Of what git tracks beside the corpus's own files."""
    around = scope.snapshot.surroundings
    paths = [path for path in around.paths() if scope.covers(path)] if around else []
    if around is None or not paths:
        return
    earlier = [part_before(scope.snapshot, parent, [SETTINGS_FILE, *paths]) for parent in scope.parents]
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
        content = contents.get(path)
        yield from check_original(scope, path, size, content if isinstance(content, bytes) else b"")


def _elsewhere(scope: Scope, around: StoredTree, new: list[str]) -> Iterator[Problem]:
    """The rest of the folder is not litgit's, so only what a commit adds there is judged."""
    suspects, warnings = dict[str, _Suspect](), list[Problem]()
    most = scope.rules.settings.budgets.file_bytes
    for path, size, content in sized_contents(around, new):
        if not isinstance(content, bytes):
            continue
        if is_document(path, content) or path.lower().endswith(_PERHAPS):
            import hashlib

            from litgit.checks.files.manuscripts import has_one_page

            suspects[path] = size, content[:1024], hashlib.sha256(content).hexdigest(), has_one_page(content)
        warnings += check_archive(scope, path, content)
        if size > most:
            message = (
                f"this new file has {size:,} bytes, and git would keep it for ever. Keep it elsewhere or in Git LFS."
            )
            warnings.append(Problem(path, 1, "budget-large", message))
    originals = _originals_among(scope, around, suspects) if suspects else {}
    found = [problem for problems in originals.values() for problem in problems]
    found += [problem for problem in warnings if problem.path not in originals]
    moved = _known_blobs(scope) if found else set()
    yield from (problem for problem in found if around.stamp(problem.path) not in moved)


def _originals_among(scope: Scope, around: StoredTree, suspects: dict[str, _Suspect]) -> dict[str, list[Problem]]:
    """Those that a source was imported from, and the documents that are no manuscript's own."""
    from litgit.checks.files.manuscripts import Manuscripts

    imported = {entry.original_sha256 for entry in scope.catalog.values()}
    manuscripts = Manuscripts(around, {entry.original_name for entry in scope.catalog.values()})
    return {
        path: list(check_original(scope, path, size, head if size < 1024 else b""))
        for path, (size, head, digest, is_one_page) in suspects.items()
        if digest in imported or (is_document(path, head) and not manuscripts.own(path, is_one_page=is_one_page))
    }


def _known_blobs(scope: Scope) -> set[str | None]:
    """Those that lay beside the corpus already. To move such a file adds nothing to the history."""
    trees = [part_of_commit(scope.snapshot.corpus, parent, None) for parent in scope.parents]
    return {tree.stamp(path) for tree in trees for path in tree.paths() if not is_own(path)}
