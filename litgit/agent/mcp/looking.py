"""The tools that say what the corpus holds: status, list, show and brief."""

from typing import Annotated, Literal

from pydantic import Field

from litgit.agent.mcp.calls import Authors, Call, FromYear, SourceName, Tags, Text, ToYear, Traditions, selection_of
from litgit.agent.mcp.replies import ToolReply, indented, numbered, row
from litgit.corpus.catalog import load_catalog
from litgit.corpus.layout import notes_path
from litgit.corpus.old_sections import part_unless_source
from litgit.corpus.record import people_of
from litgit.corpus.retractions import in_words, standing_retractions, updates_of
from litgit.corpus.selection import describe_unjudged
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source, list_sources, show_source
from litgit.errors import LitgitError
from litgit.knowledge.files import read_writing
from litgit.knowledge.guides import KINDS, guide_path
from litgit.knowledge.traps import traps_by_source
from litgit.project.briefing import USAGE, brief_project
from litgit.status import corpus_status
from litgit.text.flagged import warning_in, warnings_by_line
from litgit.text.wording import counted, shorten, some_of

_LEAST_TOKENS_OF_A_ROW = 5
_BOOKKEEPING = (
    "id",
    "imported",
    "imported_from",
    "also_imported",
    "latex",
    "chunks",
    "sections",
    "moved_in",
    "proposed",
)
_USAGE = """
## How to Use
- `search` and `find` with project=true keep to these sources. `toc` lists sections, and `read` gives lines.
- Heed each hazard and citation rule when you cite."""


def status(call: Call) -> ToolReply:
    """Call this first. Says how many sources the corpus has, how many have no text and so are never searched, what a
    claim search lacks (glossary, routes, cards), and whether this server may write."""
    state = corpus_status(call.corpus)
    said = [f"{state.coverage}.", f"This server {'may write findings' if call.may_write else 'is read-only'}."]
    said += [f"Texts from OCR, where a misread letter can hide a word: {state.from_ocr:,}."] * bool(state.from_ocr)
    said += [f"Texts that lack some pages: {state.incomplete:,}."] * bool(state.incomplete)
    said += ["No hook is active, so commits are not checked."] * (not state.hooks.active)
    rows = [row(name=call.corpus.name, branch=state.branch, under_way=state.operation)]
    rows += [row(**{key: value for key, value in vars(state.knowledge).items() if key != "missing"})]
    rows += [row(lacks=gap.state, loses=gap.loses, remedy=gap.remedy) for gap in state.knowledge.missing]
    rows += [row(unreadable=source.id, reason=source.reason) for source in state.unreadable]
    rows += [row(waiting_for_commit=subject) for subject in state.pending]
    return ToolReply(said, rows + [row(uncommitted=path) for path in state.uncommitted])


def list_(
    call: Call,
    words: Annotated[Text | None, Field(description="Words of the id, key, title, authors, year or DOI.")] = None,
    authors: Authors = None,
    from_year: FromYear = None,
    to_year: ToYear = None,
    tags: Tags = None,
    traditions: Traditions = None,
    not_searched: Annotated[bool, Field(description="Only works whose text is absent, whole or in part.")] = False,
    sort: Literal["id", "key", "year", "author", "title", "type", "tradition", "tokens"] = "id",
    reverse: bool = False,
) -> ToolReply:
    """Lists sources by what their records say, to get an id or to see whether a work is held. It reads no text: for
    what works say, use `search` or `find`. Narrow it rather than paging through a large corpus."""
    reach = (call.cursor.row if call.cursor else 0) + call.max_tokens // _LEAST_TOKENS_OF_A_ROW
    selection = selection_of(authors, from_year, to_year, tags, traditions)
    listing = list_sources(
        call.corpus, [words or ""], selection, sort=sort, reverse=reverse, limit=None if not_searched else reach
    )
    sources = [source for source in listing.sources if source.text.reason or not not_searched]
    count = len(sources) if not_searched else listing.matches
    said = [f"Matching: {count:,}. The corpus has {listing.coverage}.", *describe_unjudged(listing.unjudged)]
    rows = []
    if listing.unreadable:
        said.append(f"Not searched: {counted(len(listing.unreadable), 'unreadable record')}; `status` says why.")
        rows.append(row(unreadable=some_of([source.id for source in listing.unreadable], 5)))
    return ToolReply(said, rows + list(map(_listed, sources[:reach])), unloaded=max(0, count - reach))


def show(call: Call, source: SourceName) -> ToolReply:
    """All that is known of one source short of its text: the record, retractions, known traps, and its routing note,
    card and reader's notes. Use it to judge whether a work is worth reading, and before citing it. Routes, cards and
    notes are not the work's own words: never quote them as such."""
    part = part_unless_source(call.corpus, source)
    details, tree = show_source(call.corpus, part.source if part else source), WorkTree(call.corpus)
    found, fields = details.source, details.source.record.fields
    rows = [row(id=found.id, text_state=found.text.kind, not_searched=found.text.reason, parts=details.parts)]
    rows += [row(section=part.title, location=part.location)] if part else []
    rows += [row(warning=f"this work was {in_words(update)}") for update in updates_of(found.record)]
    traps = traps_by_source(tree, load_catalog(tree, call.corpus.settings.limits.nesting))
    rows += [row(trap=trap, injection=warning_in(trap)) for trap in traps.get(found.id, [])]
    for key, value in fields.items():
        if key not in _BOOKKEEPING and value not in (None, "", [], {}):
            flag = warning_in(value) if isinstance(value, str) else None
            rows.append(row(field=key, value=value, injection=flag))
    for path in (*(guide_path(found.id, kind) for kind in KINDS), notes_path(found.id)):
        try:
            if written := read_writing(tree, path):
                rows += [row(file=path, warnings=warnings_by_line(written, 1)), *numbered(written)]
        except LitgitError as error:
            rows.append(row(warning=str(error)))
    said = "`toc` and `read` give its text." if found.text.path else "It has no text here, so no search covers it."
    return ToolReply([said], rows)


def brief(
    call: Call,
    query: Annotated[Text | None, Field(description="Adds the project's best passages for these words.")] = None,
    budget: Annotated[int, Field(ge=500, le=200_000, description="Most tokens of the briefing, on all pages.")] = 3000,
) -> ToolReply:
    """The briefing for the project in which this server was started: the sources that matter to it and why, with their
    hazards and citation rules. Call it before working on that project, or citing for it."""
    briefing = brief_project(call.corpus, call.project, query=query, max_tokens=budget)
    text = briefing.text.replace(USAGE, _USAGE)
    if briefing.path is None:
        said = ["The project has no sub-index, so no source is singled out. `list` and `search` cover the corpus."]
    else:
        said = [f"The project names {counted(len(briefing.entries), 'source')}."]
    if briefing.cut:
        said.append(f"Left out or shortened: {counted(len(briefing.cut), 'part')} of the briefing. Raise budget.")
    return ToolReply(said, [*(row(warning=warning) for warning in briefing.warnings), *indented(text)])


def _listed(source: Source) -> str:
    record = source.record
    return row(
        id=source.id,
        authors=shorten(some_of([person.partition(",")[0] for person in people_of(record)]), 120),
        year=record.number("year"),
        title=shorten(record.text("title") or "", 200),
        tradition=record.text("tradition"),
        tokens=record.number("token_count") if source.text.path else None,
        not_searched=source.text.reason,
        retracted=[in_words(update) for update in standing_retractions(updates_of(record))],
    )
