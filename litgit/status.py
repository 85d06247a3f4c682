"""The state of a corpus at a glance."""

from dataclasses import dataclass

from litgit.corpus.catalog import living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import LOCAL_DIFFERS, describe_coverage, is_left_out, text_state
from litgit.corpus.layout import record_path
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Unreadable
from litgit.corpus.writes.journal import load_journal
from litgit.corpus.writes.owing import owed_commits, uncommitted_paths
from litgit.git.hooks import HookStatus, hook_status
from litgit.knowledge.survey import KnowledgeStatus, survey_knowledge


@dataclass(frozen=True)
class CorpusStatus:
    coverage: str
    sources: int
    with_text: int
    stubs: int
    need_ocr: int
    incomplete: int  # they have a text, but some pages are not in it
    from_ocr: int
    local: int  # their texts are in no commit
    local_absent: int  # of those, the ones that this machine lacks
    local_differing: int  # and the ones of which it has another text than the recorded
    not_checked_out: int  # texts that a sparse checkout leaves out
    unreadable: list[Unreadable]
    branch: str | None
    operation: str | None
    hooks: HookStatus
    interrupted: bool
    pending: list[str]
    uncommitted: list[str]
    knowledge: KnowledgeStatus


def corpus_status(corpus: Corpus) -> CorpusStatus:
    tree, repository = WorkTree(corpus), corpus.repository
    entries = living(load_catalog(tree, corpus.settings.limits.nesting))
    states = [text_state(tree, entry) for entry in entries]
    owed = owed_commits(corpus)
    owed_paths = {path for commit in owed for path in commit.paths}
    return CorpusStatus(
        coverage=describe_coverage(state.kind for state in states),
        sources=len(states),
        with_text=sum(state.kind == "text" for state in states),
        stubs=sum(state.kind == "stub" for state in states),
        need_ocr=sum(state.kind == "stub" and "needs OCR" in (state.reason or "") for state in states),
        incomplete=sum(state.kind == "text" and state.reason is not None for state in states),
        from_ocr=sum((entry.quality or "").startswith("ocr-") for entry in entries),
        local=sum(entry.fulltext == "local" for entry in entries),
        local_absent=sum(state.kind == "local-unavailable" and state.reason != LOCAL_DIFFERS for state in states),
        local_differing=sum(state.reason == LOCAL_DIFFERS for state in states),
        not_checked_out=sum(state.kind == "not-checked-out" for state in states),
        unreadable=[Unreadable(e.id, e.fault) for e in entries if e.fault and not is_left_out(tree, record_path(e.id))],
        branch=repository.branch(),
        operation=repository.operation_under_way(),
        hooks=hook_status(repository),
        interrupted=bool(load_journal(corpus).moves),
        pending=[commit.message.partition("\n")[0] for commit in owed],
        uncommitted=[path for path in uncommitted_paths(corpus) if path not in owed_paths],
        knowledge=survey_knowledge(tree, [entry.id for entry in entries]),
    )
