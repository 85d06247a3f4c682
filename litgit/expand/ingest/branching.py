"""A batch on a branch. Its rows leave the queue there, and stay where it started until the branch is merged."""

from collections.abc import Collection

from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import QUEUE
from litgit.errors import LitgitError
from litgit.git.committing import existing_branch, require_branch_name

_NAME, _VERSION = "ingested-on-branches.json", "1"


def require_usable_branch(corpus: Corpus, name: str, *, edits_queue: bool) -> None:
    """Before anything is fetched. This queue must not be written over another that someone has marked."""
    repository = corpus.repository
    require_branch_name(repository, name)
    reference = existing_branch(repository, name) if edits_queue and repository.branch() != name else None
    if reference and _queue_at(corpus, reference) != _queue_at(corpus, "HEAD"):
        raise LitgitError(
            f"the branch {name} is there already, and has another {QUEUE}. Switch to it and mark there, "
            "or name a new branch."
        )


def remember_branch(corpus: Corpus, name: str, refs: Collection[str]) -> None:
    save_cache(corpus, _NAME, _VERSION, (load_cache(corpus, _NAME, _VERSION) or {}) | dict.fromkeys(refs, name))


def waiting_on_branches(corpus: Corpus) -> dict[str, str]:
    """By a candidate's ref, the local branch that has it and is not merged."""
    ingested: dict[str, str] = load_cache(corpus, _NAME, _VERSION) or {}
    if not ingested:
        return {}
    listed = corpus.repository.ask("for-each-ref", "--no-merged=HEAD", "--format=%(refname:lstrip=2)", "refs/heads")
    unmerged = set((listed or "").split("\n"))
    return {ref: branch for ref, branch in ingested.items() if branch in unmerged}


def _queue_at(corpus: Corpus, revision: str) -> str | None:
    return corpus.repository.ask("rev-parse", "--verify", "--quiet", f"{revision}:{corpus.prefix}{QUEUE}")
