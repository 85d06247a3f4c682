"""The claim tools. These alone write, and only findings."""

from typing import Annotated, Literal

from pydantic import Field

from litgit.agent.mcp.calls import Call, FindingName, SourceName, Text
from litgit.agent.mcp.replies import ToolReply, numbered, row
from litgit.agent.mcp.searching import not_searched
from litgit.agent.mcp.verifying import check_row
from litgit.claims.citations import author_and_year, citation_line
from litgit.claims.findings import FINDINGS, finding_named, load_findings
from litgit.claims.listing import list_findings
from litgit.claims.recording import ReadingReport, record_hit, record_nothing
from litgit.claims.searching.job import Brief, search_claim
from litgit.claims.searching.scanning import Excerpt
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SETTINGS_FILE
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.writes.journal import load_journal
from litgit.corpus.writes.locking import write_lock
from litgit.corpus.writes.outcome import Outcome
from litgit.corpus.writes.owing import owed_commits
from litgit.errors import LitgitError
from litgit.search.gaps import Unsearched
from litgit.text.flagged import warning_in, warnings_by_line
from litgit.text.wording import counted, shorten, some_of

_WAIT_SECONDS = 20  # clients give up after about a minute
_LONGEST_LINE = 600
_VERDICTS = (
    "same: it makes this claim. weaker: a narrower or less certain one. stronger: one that implies it. "
    "assumed: it relies on it without showing it. contradicts. adjacent: a related claim that is none of these."
)


def claim_search(
    call: Call,
    claim: Annotated[Text, Field(description="The claim as one sentence; or the name of a finding, to go on with it.")],
    also: Annotated[list[Text] | None, Field(max_length=20, description="Other wordings of it, or its parts.")] = None,
    name: Annotated[Text | None, Field(description="For a new finding: lower-case letters, digits, hyphens.")] = None,
    sources: Annotated[int, Field(ge=4, le=50, description="Most sources to brief.")] = 8,
) -> ToolReply:
    """Start here to learn who has already made a claim. Puts it in each tradition's words, chooses the sources to read,
    and gives for each the reason, known traps and best passages. Passages are leads, not verdicts: `read` around them,
    with one reader for each source. If the server may write, this starts the claim's finding; report on each source
    with `claim_add` or `claim_none`, then call it again for the next sources."""
    # A later page only looks: the first has written the finding.
    writes = call.may_write and call.cursor is None
    if writes:
        _require_nothing_else_to_finish(call.corpus)
    report = search_claim(call.corpus, claim, also or (), name=name, most=sources, dry_run=not writes)
    said = [f"Scanned {counted(report.searched, 'text')}: {counted(len(report.briefs), 'source')} to read."]
    if len(report.decomposition.phrasings) == 1:
        said.append("Searched in one wording only; give others in `also`.")
    gaps = not_searched([Unsearched(source, reason) for source, reason in report.unsearched.items()])
    said += gaps.said or ["Not searched: nothing in this corpus."]
    if writes:
        said.append(_fate(report.outcome))
    elif not call.may_write:
        said.append("Read-only: no finding was written.")
    heading = row(
        finding=report.finding.name if call.may_write else None,
        claim=report.claim,
        phrasings=[phrasing.text for phrasing in report.decomposition.phrasings[1:]],
        terms=report.decomposition.ideas,
        matched_but_not_briefed=some_of(report.passed_over, 8),
    )
    rows = [heading, *gaps.rows, *(line for brief in report.briefs for line in _brief(brief))]
    once = [] if call.cursor else _troubles(report.outcome)
    return ToolReply(said, rows, once=once, is_error=bool(report.outcome.failure))


def claim_list(call: Call) -> ToolReply:
    """Lists the findings: claims already searched, with their verdicts, the sources still to be read, and whether texts
    have come since (`stale`). Look here before starting a claim search."""
    listed = list_findings(call.corpus)
    rows = [row(unreadable=path, reason=reason) for path, reason in listed.unreadable.items()]
    for one in listed.findings:
        since = {"stale": "unknown" if one.stale is None else one.stale, "newer": some_of(one.newer, 8)}
        reading = {"verdicts": one.verdicts, "read": one.read, "waiting": some_of(one.waiting, 8)}
        reading["skimmed"] = some_of(one.skimmed, 8)
        rows.append(row(finding=one.name, claim=one.claim, **reading, **since, reworded=one.reworded))
    return ToolReply([f"{counted(len(listed.findings), 'finding')}."], rows)


def claim_show(call: Call, finding: FindingName) -> ToolReply:
    """A finding as it is written: its hits, what was read in vain, what is not in the corpus, and how sure that leaves
    it. Report a claim search from this, gaps included. Its quotes are not checked here; `verify` does that."""
    found = finding_named(load_findings(WorkTree(call.corpus))[0], finding)
    heading = row(file=found.path, warnings=warnings_by_line(found.text, 1))
    return ToolReply([f"{counted(len(found.hits), 'hit')}."], [heading, *numbered(found.text)])


def claim_add(
    call: Call,
    finding: FindingName,
    location: Annotated[Text, Field(description="As id:L12-L14; or a source in which the quote stands once.")],
    quote: Annotated[Text, Field(description="The source's own words, letter for letter, with … for an omission.")],
    verdict: Annotated[
        Literal["same", "weaker", "stronger", "assumed", "contradicts", "adjacent"], Field(description=_VERDICTS)
    ],
    rationale: Annotated[Text, Field(description="Why the verdict holds, in a sentence.")],
    style: Annotated[
        Literal["plain", "latex", "pandoc", "typst", "org"], Field(description="Of the citation line.")
    ] = "plain",
) -> ToolReply:
    """Records a passage that bears on a claim in its finding, commits it, and gives a citation with the page. Call it
    once for each passage, after reading around it. A quote that does not stand at the location is refused: copy it
    again from `read`. The same quote again replaces its row."""
    _require_nothing_else_to_finish(call.corpus)
    report = record_hit(call.corpus, finding, location, quote, verdict, rationale)
    citation = citation_line(report.record, report.quote, report.check, style)
    report.outcome.warnings = [w for w in report.outcome.warnings if w not in report.check.all_warnings]
    report.outcome.warnings += citation.warnings
    return _recorded(report, "Verified and recorded.", check_row(report.id, report.check), row(citation=citation.text))


def claim_none(
    call: Call,
    finding: FindingName,
    source: SourceName,
    note: Annotated[Text | None, Field(description="What you read, or what the source says instead.")] = None,
    skimmed: Annotated[bool, Field(description="You saw only parts of it.")] = False,
) -> ToolReply:
    """Records in a finding that a source holds nothing on the claim, and commits that. Set `skimmed` unless you read
    it through: the finding tells those that were read from those that were only skimmed or scanned."""
    _require_nothing_else_to_finish(call.corpus)
    report = record_nothing(call.corpus, finding, source, note or "", skimmed=skimmed)
    return _recorded(report, f"Recorded as {'skimmed' if skimmed else 'read'}, with nothing found.")


def _require_nothing_else_to_finish(corpus: Corpus) -> None:
    """The write path first completes what an interrupted command left, which would write outside the findings."""
    with write_lock(corpus, wait_seconds=_WAIT_SECONDS):
        journal = load_journal(corpus)
        due = [
            path for owed in owed_commits(corpus) if owed.begun_on or SETTINGS_FILE in owed.paths for path in owed.paths
        ]
    is_foreign = any(not path.startswith(f"{FINDINGS}/") for path in due)
    if journal.is_under_way or journal.originals or journal.stale_links or is_foreign:
        raise LitgitError("another command left its work unfinished. Ask the person to run `litgit commit`.")


def _recorded(report: ReadingReport, said: str, *rows: str) -> ToolReply:
    waiting = f"Briefed sources still to be read: {len(report.waiting):,}."
    heading = row(finding=report.finding.name, id=report.id, waiting=some_of(report.waiting, 8))
    outcome = report.outcome
    return ToolReply(
        [said, _fate(outcome), waiting], [*_troubles(outcome), heading, *rows], is_error=bool(outcome.failure)
    )


def _fate(outcome: Outcome) -> str:
    if outcome.failure:
        return "The finding is written, but the commit FAILED. Tell the person; `litgit commit` finishes the job."
    if outcome.commits:
        return f"Committed as {outcome.commits[-1].commit[:12]}."
    return "No commit was made: the finding was up to date, or else a warning says why."


def _troubles(outcome: Outcome) -> list[str]:
    failure = [row(commit_failed=outcome.failure.message)] if outcome.failure else []
    return failure + [row(warning=warning) for warning in outcome.warnings]


def _brief(brief: Brief) -> list[str]:
    title = brief.record.text("title") or ""
    heading = row(
        read=brief.id,
        by=shorten(author_and_year(brief.record), 120),
        title=shorten(title, 200),
        injection=warning_in(title),
        tokens=brief.record.number("token_count"),
        why=brief.why,
        traps=brief.traps,
        show_has=[guide.kind for guide in brief.guides],
        advice=None if brief.passages else "No passage matched. Read its opening and conclusions for other wordings.",
    )
    return [heading, *map(_passage, brief.passages)]


def _passage(passage: Excerpt) -> str:
    lines = passage.best_lines or [(passage.start, passage.text)]
    return row(
        location=passage.location,
        page=passage.page,
        section=shorten(passage.section or "", 120),
        edits=passage.edits or None,
        hidden=passage.hidden,
        injection=passage.injection,
        best_lines={f"L{number}": shorten(line, _LONGEST_LINE) for number, line in lines},
    )
