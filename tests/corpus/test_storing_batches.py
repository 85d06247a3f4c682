"""The short cuts in writing and committing, and their fallbacks."""

import os
import sys
from types import SimpleNamespace

import pytest

from litgit.corpus.writes import journal
from litgit.corpus.writes.moving import link_or_copy
from litgit.git.committing import commit_paths
from litgit.git.repository import find_repository
from litgit.git.storing import store_ahead

FILES = {"a/source.json": "{}\n", "a/text.md": "A long text.\n" * 2000, "b é/source.json": "x" * 5000, "b é/empty": ""}


@pytest.mark.parametrize("algorithm", ["sha1", "sha256"])
def test_what_is_stored_ahead_is_what_git_would_store(inbox, algorithm):
    inbox.git("init", f"--object-format={algorithm}")
    for path, content in FILES.items():
        inbox.write(path, content)
    store_ahead(find_repository(inbox.path), [*FILES, "gone"])
    ahead = inbox.git("cat-file", "--batch-all-objects", "--batch-check=%(objectname)").split()
    inbox.git("add", "--all")
    assert ahead == sorted(inbox.git("ls-tree", "-rt", "--object-only", inbox.git("write-tree")).split())


def test_the_index_knows_its_trees_after_a_commit(inbox):
    inbox.git("init")
    inbox.write("a/b", "c")
    commit_paths(find_repository(inbox.path), ["a/b"], "Add")
    assert bytes.fromhex(inbox.git("rev-parse", "HEAD:a")) in (inbox / ".git/index").read_bytes()


def test_on_windows_a_file_is_synced_through_a_handle_that_may_write(inbox, monkeypatch):
    monkeypatch.setattr(journal, "sys", SimpleNamespace(**{**vars(sys), "platform": "win32"}))
    monkeypatch.setattr(os, "fsync", lambda handle: os.write(handle, b"synced"))
    journal.sync(inbox.write("file", ""))
    journal.sync(inbox.path)
    assert inbox.read("file") == "synced"


def test_a_file_is_copied_where_there_are_no_hard_links(inbox, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    link_or_copy(inbox.write("file", "words"), inbox / "kept")
    assert inbox.read("kept") == "words"
