"""Giving a repository the CI job that reviews each pull request.

These files belong to the repository, where the write path, which keeps to a corpus's own files, may not go. They have
fixed names and are only ever created, so there is nothing to journal: running this again finishes an interrupted run.
"""

import json
import os
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from litgit.corpus.cache import write_atomically
from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.outcome import Commit, CommitFailure, Notify, Outcome, ignore
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.git.committing import CommitError, commit_paths, signs_commits
from litgit.resources import read_resource

Forge = Literal["github", "gitlab"]

_GITLAB_ROOT = ".gitlab-ci.yml"
# No user but ssh's, and so no password or token: the file is committed.
_PINNED = re.compile(r"git\+(?:https://|ssh://(?:[\w.-]+@)?|file://)[\w.:/~+%-]+@(?:[0-9a-f]{40}|[0-9a-f]{64})", re.A)
_NO_SOURCE = (
    "The review will fail until it knows where to get litgit, which is on no package index. Set INSTALL_FROM in {} "
    "to git+https://HOST/PATH@COMMIT, or give that as the CI variable LITGIT_INSTALL_FROM."
)


@dataclass(frozen=True)
class WorkflowReport:
    """Paths are relative to the repository."""

    path: str  # of the file that holds the job
    install_from: str | None
    written: list[str]
    kept: list[str]  # files of the user's that stand where litgit would have put its own
    outcome: Outcome


def pinned_source(given: str | None = None) -> str | None:
    """Where CI is to get litgit: from there, or else from the remote commit that this installation came from."""
    if given is None:
        return _own_source()
    source = given if given.startswith("git+") else f"git+{given}"
    if not _PINNED.fullmatch(source):
        raise LitgitError(
            "litgit's source must read git+https://HOST/PATH@COMMIT, with the commit's whole id, and with no password "
            "or token. If it needs one, leave this out, and set the CI variable LITGIT_INSTALL_FROM."
        )
    return source


def add_workflow(
    corpus: Corpus, forge: Forge, install_from: str | None = None, *, commit: bool = True, notify: Notify = ignore
) -> WorkflowReport:
    """Write the job's files at the repository's root, and commit them alone. A file that is there is kept."""
    repository, source = corpus.repository, pinned_source(install_from)
    files = _files(forge, corpus.prefix, source)
    job = next(iter(files))
    for path in files:
        _require_room(repository.root, path)
    with writing(corpus, notify) as writer:
        written = [path for path in files if not os.path.lexists(repository.root / path)]
        for path in written:
            (repository.root / path).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(repository.root / path, files[path].encode(), durable=True)
        held = {path: _text_at(repository.root / path) for path in files}
        kept = [path for path in files if held[path] != files[path]]
        outcome = writer.outcome
        due = [path for path in files if path in written or not (path in kept or repository.is_committed(path))]
        if due and commit:
            _commit(corpus, due, outcome)
        if due and not outcome.commits and (outcome.failure or not commit):
            outcome.warnings.append(f"{job} is not committed. To do that, run `litgit init --ci {forge}` again.")
    if source is None and job not in kept:
        outcome.warnings.append(_NO_SOURCE.format(job))
    if install_from and source and source not in held[job]:
        outcome.warnings.append(f"{job} was kept, so it does not install from there. Edit its INSTALL_FROM.")
    if _GITLAB_ROOT in kept and job not in held[_GITLAB_ROOT]:
        outcome.warnings.append(f"The review will not run until you add this to {_GITLAB_ROOT}:\n{_include(job)}")
    return WorkflowReport(job, source if job not in kept else None, written, kept, outcome)


def _own_source() -> str | None:
    from importlib import metadata

    try:
        origin = json.loads(metadata.distribution("litgit").read_text("direct_url.json") or "{}")
        source = f"{origin['vcs_info']['vcs']}+{origin['url']}@{origin['vcs_info']['commit_id']}"
    except (metadata.PackageNotFoundError, ValueError, LookupError, TypeError):
        return None
    # A runner has neither this machine's folders nor its keys.
    is_usable = source.startswith("git+https://") and _PINNED.fullmatch(source) and "subdirectory" not in origin
    return source if is_usable else None


def _files(forge: Forge, prefix: str, source: str | None) -> dict[str, str]:
    """The job's file first. Each corpus of a repository has its own."""
    if "$" in prefix or not prefix.isprintable():
        raise LitgitError(f"CI would misread the folder {prefix!r}. Give it a name without $ or control characters.")
    name = "litgit-review" + (f"-{_slug(prefix.removesuffix('/'))}" if prefix else "")
    values = {
        "NAME": name,
        "INSTALL_FROM": f'"{source or ""}"',
        "CORPUS": json.dumps(f"./{prefix}", ensure_ascii=False),
    }
    if forge == "github":
        return {f".github/workflows/{name}.yml": _filled("github-workflow.yml", values)}
    job = f".gitlab/{name}.yml"
    return {job: _filled("gitlab-job.yml", values), _GITLAB_ROOT: f"{_include(job)}\n"}


def _slug(folder: str) -> str:
    slug = re.sub(r"[^a-z0-9]+", "-", folder.lower()).strip("-")[:40]
    return slug if slug == folder else f"{slug}-{zlib.crc32(folder.encode()):08x}".lstrip("-")


def _filled(template: str, values: dict[str, str]) -> str:
    def value(found: re.Match[str]) -> str:
        if found[2] != "INSTALL":
            return found[1] + values[found[2]]
        return "\n".join(found[1] + line for line in read_resource("hooks", "install-in-ci.sh").splitlines())

    return re.sub(r"( *)@([A-Z_]+)@", value, read_resource("hooks", template))


def _include(job: str) -> str:
    return f"include:\n  - local: {job}"


def _require_room(root: Path, path: str) -> None:
    for folder in (root / parent for parent in Path(path).parents[:-1]):
        if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
            raise LitgitError(f"{folder} is a link or a file, where the workflow needs a folder. Move it away.")


def _text_at(path: Path) -> str:
    is_regular = path.is_file() and not path.is_symlink()
    return path.read_text("utf-8", errors="replace") if is_regular else ""


def _commit(corpus: Corpus, paths: list[str], outcome: Outcome) -> None:
    repository, subject = corpus.repository, "init: review each pull request"
    timeout = corpus.settings.limits.stall_seconds if signs_commits(repository) else None
    try:
        made, _ = commit_paths(repository, paths, subject, timeout=timeout)
    except CommitError as error:
        outcome.failure = CommitFailure(error.cause, str(error))
    else:
        outcome.commits += [Commit(made, subject, repository.branch(), paths)] if made else []
