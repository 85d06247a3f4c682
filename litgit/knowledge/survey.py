"""What a corpus has not yet written down, and what that costs a search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from litgit.corpus.layout import GLOSSARY, TOPIC_TERMS, TRAPS
from litgit.corpus.snapshot import Snapshot
from litgit.corpus.templates import INDEX_FILES
from litgit.knowledge.files import readable
from litgit.knowledge.glossary import parse_glossary
from litgit.knowledge.guides import load_guides
from litgit.knowledge.topic_terms import parse_topic_terms
from litgit.knowledge.traps import read_traps
from litgit.text.wording import counted


@dataclass(frozen=True)
class Gap:
    part: str  # traditions, glossary, topic_terms, traps, routes, drafts or cards
    state: str
    loses: str
    remedy: str


@dataclass(frozen=True)
class KnowledgeStatus:
    traditions: int
    ideas: int
    topic_terms: int
    traps: int
    routes: int  # drafts included
    drafts: int
    cards: int
    missing: list[Gap]


def survey_knowledge(snapshot: Snapshot, ids: Sequence[str]) -> KnowledgeStatus:
    """A file counts by what is written in it, so an untouched template is missing too."""
    texts = dict(readable(snapshot, list(INDEX_FILES)))
    guides = [guide for some in load_guides(snapshot, ids).values() for guide in some]
    routes = [guide for guide in guides if guide.kind == "route"]
    glossary = parse_glossary(texts.get(GLOSSARY, ""))
    status = KnowledgeStatus(
        traditions=len(snapshot.corpus.settings.traditions or glossary.traditions),
        ideas=len(glossary.ideas),
        topic_terms=len(parse_topic_terms(texts.get(TOPIC_TERMS, "")).weights),
        traps=len(read_traps(texts.get(TRAPS, ""))),
        routes=len(routes),
        drafts=sum(route.is_draft for route in routes),
        cards=len(guides) - len(routes),
        missing=[],
    )
    status.missing.extend((*_index_gaps(snapshot, status), *_source_gaps(status, len(ids))))
    return status


def _index_gaps(snapshot: Snapshot, status: KnowledgeStatus) -> Iterator[Gap]:
    if not status.traditions:
        yield Gap("traditions", "no traditions", "one school may fill the reading list", "name them in litgit.json")
    for part, count, path, state, loses in (
        ("glossary", status.ideas, GLOSSARY, "no glossary", "work in other words is missed"),
        ("topic_terms", status.topic_terms, TOPIC_TERMS, "no topic terms", "cold reads may be off topic"),
        ("traps", status.traps, TRAPS, "no traps", "readers are not warned of bad files"),
    ):
        if not count:
            yield Gap(part, state, loses, f"fill in {path}" if snapshot.stamp(path) else "`litgit claim prepare`")


def _source_gaps(status: KnowledgeStatus, sources: int) -> Iterator[Gap]:
    if without := sources - status.routes:
        state = f"{counted(without, 'source')} with no route"
        yield Gap("routes", state, "only their own words lead to them", "`litgit claim prepare`")
    if status.drafts:
        state = counted(status.drafts, "draft route")
        yield Gap("drafts", state, "an abstract leaves out limits and lesser results", "rewrite sources/ID/route.md")
    if without := sources - status.cards:
        state = f"{counted(without, 'source')} with no card"
        yield Gap("cards", state, "what was read is not remembered", "`litgit claim prepare --card SOURCE`")
