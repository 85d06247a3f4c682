"""The site's folder. litgit changes only the files that its list there names."""

import contextlib
import json
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import IGNORED_FOLDERS, OWN_FOLDERS, REPORT_FILE_LIST
from litgit.errors import LitgitError

DEFAULT_FOLDER = "report"

# The list may come from a clone, so it can name nothing but the kinds of file that a site has.
_OURS = re.compile(
    r"\.nojekyll|\.gitignore|(?:(?:assets|source|finding|text)/)?[a-z0-9][a-z0-9_-]*\.(?:html|css|js|svg)"
)
# What a branch for GitHub Pages, or a file manager, leaves in a folder that is otherwise empty.
_HARMLESS = {".git", "CNAME", ".DS_Store"}
_ELSEWHERE = "Name another folder with -o."


class SiteFolder:
    def __init__(self, corpus: Corpus, given: str | os.PathLike[str] | None) -> None:
        root = corpus.root.resolve()
        if given is None and (root / DEFAULT_FOLDER).is_symlink():
            raise LitgitError(f"{root / DEFAULT_FOLDER} is a link, which litgit does not follow. {_ELSEWHERE}")
        self.path = root / DEFAULT_FOLDER if given is None else Path(os.path.realpath(os.path.expanduser(given)))
        self.is_default = self.path == root / DEFAULT_FOLDER
        if any(self.path.is_relative_to(root / own) for own in (*OWN_FOLDERS, *IGNORED_FOLDERS, ".git")):
            raise LitgitError(f"{self.path} is a part of the corpus itself. {_ELSEWHERE}")
        if self.path.exists() and not self.path.is_dir():
            raise LitgitError(f"{self.path} is a file, and the report is a folder. {_ELSEWHERE}")
        self._earlier = self._read_list()

    def write(self, names: Collection[str], files: Iterable[tuple[str, bytes]]) -> int:
        """`names` are those of all the `files` to come. Returns how many stale files were removed."""
        self._require_free(names)
        for folder in {name.rpartition("/")[0] for name in names}:
            (self.path / folder).mkdir(parents=True, exist_ok=True)
        # Listed before they are written, so that the next run can clear up after one that was cut short.
        self._write_list({*names, *self._earlier})
        stale = self._earlier.difference(names)
        for name in stale:
            (self.path / name).unlink(missing_ok=True)
        for folder in {name.rpartition("/")[0] for name in stale} - {name.rpartition("/")[0] for name in names}:
            with contextlib.suppress(OSError):  # someone has put a file of their own there
                (self.path / folder).rmdir()
        for name, content in files:
            self._put(name, content)
        self._write_list(names)
        return len(stale)

    def _read_list(self) -> set[str]:
        file = self.path / REPORT_FILE_LIST
        if file.is_symlink() or not file.is_file():
            if self.path.is_dir() and set(os.listdir(self.path)) - _HARMLESS - {f"{REPORT_FILE_LIST}.new"}:
                raise LitgitError(f"{self.path} holds files, and is no report that litgit wrote. {_ELSEWHERE}")
            return set()
        try:
            names = json.loads(file.read_bytes())["files"]
            if isinstance(names, list) and all(map(_OURS.fullmatch, names)):
                return set(names)
        except (ValueError, KeyError, TypeError, RecursionError):
            pass
        raise LitgitError(f"{file} is damaged, so litgit cannot tell its files from yours. Delete the old report.")

    def _require_free(self, names: Collection[str]) -> None:
        for folder in sorted({name.rpartition("/")[0] for name in (*names, *self._earlier)} - {""}):
            path = self.path / folder
            if path.is_symlink() or (path.exists() and not path.is_dir()):
                raise LitgitError(f"{path} is a link or a file, where the report has a folder. Move it away.")
        for name in names:
            if name not in self._earlier and os.path.lexists(os.path.join(self.path, name)):
                raise LitgitError(f"{self.path / name} is in the way, and litgit did not write it. Move it away.")

    def _put(self, name: str, content: bytes) -> None:
        path = os.path.join(self.path, name)
        if name in self._earlier:
            # An unchanged page keeps its time, which spares rsync and git the work.
            with contextlib.suppress(FileNotFoundError):
                if not os.path.islink(path) and Path(path).read_bytes() == content:
                    return
                os.unlink(path)
        with open(path, "xb") as file:
            file.write(content)

    def _write_list(self, names: Collection[str]) -> None:
        fresh = self.path / f"{REPORT_FILE_LIST}.new"
        fresh.unlink(missing_ok=True)
        fresh.write_bytes(
            json.dumps({"written_by": "litgit report", "files": sorted(names)}, indent=0).encode() + b"\n"
        )
        fresh.replace(self.path / REPORT_FILE_LIST)
