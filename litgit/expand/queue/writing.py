"""Writing `index/CANDIDATES.md`."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from litgit.corpus.layout import DECISIONS, HARVEST, TOPIC_TERMS
from litgit.expand.harvest.lists import ListRecord
from litgit.expand.markdown import inert_markdown
from litgit.expand.queue.items import FLAGS
from litgit.expand.queue.report import RankReport
from litgit.expand.queue.scoring import TIERS, Method
from litgit.expand.queue.sifting import LeftOut
from litgit.knowledge.queue_sheet import COLUMNS, DETAIL, LITGITS_COLUMNS, Sheet
from litgit.text.wording import counted, shorten, some_of

_LEFT_OUT: dict[LeftOut, str] = {
    "held": "already in the corpus",
    "removed": "removed from the corpus",
    "rejected": f"rejected in {DECISIONS}",
    "cited": "cited in your paper",
}
_MOST_NAMED, _MOST_LISTS = 20, 6
_STATES = {
    "pending": "Pending, until you harvest again",
    "truncated": "Truncated",
    "withheld": "Withheld by the publisher",
    "hub": "Skipped, as the seed is a hub",
    "unknown": "Not known to the service",
    "no-list": "No reference list found",
}
_LISTS = {"back": "references of", "fwd": "citers of"}
_HOW_TO_MARK = """\
Nothing is added until you mark it. In a row's first cell, write `[x]` for the full text or `[s]` for a stub. Leave
`[ ]` to skip it for now, or write `[r]` and a reason to reject it. `litgit expand mark` does the same. Then run
`litgit expand ingest`. Ranking again keeps marks, columns that you add, and sections under `##` headings of your own.

Tier A is linked to three seeds or more, or to two with a topic weight of 4, or is wanted. B is linked to two. Those
are for fetching. C is the rest: a reading list, to be marked one by one. Titles, sentences and abstracts are other
people's words."""
_RANKED_BY_COCITATION = "Ranked with `--method cocitation`"
_METHODS = {
    "degree": """\
The score is 4 × the seeds linked (deg) + the topic weight.
**`litgit expand rank --method cocitation` finds far more:** it also counts what the seeds' citers cite.""",
    "cocitation": f"""\
{_RANKED_BY_COCITATION}: by links to the seeds, what the seeds' citers also cite, and the topic weight.
A work of tier C near the top is often cited together with the seeds, and is worth a look.""",
}


def queue_text(report: RankReport, before: Sheet) -> str:
    columns = [*COLUMNS, *(name for name in before.columns if name.lower() not in LITGITS_COLUMNS)]
    lines = ["# Candidates", "", _HOW_TO_MARK, "", _METHODS[report.options.method], ""]
    lines += [f"- {inert_markdown(fact, 2000)}" for fact in (*accounting(report), *caveats(report))]
    lines += ["", f"| | {' | '.join(columns[1:])} |", "|---" * len(columns) + "|"]
    lines += [item.row(columns) for item in report.entries]
    used = {flag for item in report.entries for flag in item.flags}
    lines += [
        "",
        "- `infl`: influential links, of those that a service has classified",
        "- `OA`: an open copy is known",
    ]
    lines += [f"- `{flag}`: {meaning}" for flag, meaning in FLAGS.items() if flag in used]
    lines += ["", DETAIL, "", *(line for item in report.entries for line in item.block(report.options.method))]
    return "\n".join([*lines, *before.own_sections]).rstrip("\n") + "\n"


def method_of(sheet: Sheet) -> Method:
    return "cocitation" if any(line.startswith(_RANKED_BY_COCITATION) for line in sheet.lines) else "degree"


def accounting(report: RankReport) -> Iterator[str]:
    """What became of every candidate."""
    tiers = Counter(item.scored.tier for item in report.entries)
    by_tier = ", ".join(f"{tiers[tier]:,} in tier {tier}" for tier in TIERS)
    yield f"Listed: {len(report.entries):,} of {counted(report.candidates, 'candidate')} ({by_tier})."
    if left_out := [f"{report.left_out[why]:,} {words}" for why, words in _LEFT_OUT.items() if why in report.left_out]:
        yield f"Left out: {', '.join(left_out)}."
    if report.cut:
        lost = ", ".join(f"{report.cut[tier]:,} in tier {tier}" for tier in TIERS if report.cut[tier])
        yield f"Cut after {counted(report.options.limit, 'row')}: {lost}. --limit 0 lists them."
    if report.cut_in_a_tie:
        yield (
            f"The cut is arbitrary: {report.cut_in_a_tie:,} of those rank as high as the last row. "
            f"Terms in {TOPIC_TERMS} tell them apart."
        )
    if report.below_score:
        yield f"Cut for a score under {report.options.min_score} (--min-score): {report.below_score:,}."
    if report.only_cocited:
        yield f"Only cited together with the seeds: {report.only_cocited:,}. --method cocitation ranks them."
    if retracted := [item.work.ref for item in report.entries if "retracted" in item.flags]:
        yield f"Retracted: {some_of(retracted, _MOST_NAMED)}."


def caveats(report: RankReport) -> Iterator[str]:
    """What the queue may lack."""
    for state, words in _STATES.items():
        if records := [record for record in report.shortfalls if record.state == state]:
            names = map(_list_name, records) if len(records) <= _MOST_LISTS else _lists_counted(records)
            yield f"{words}: {', '.join(names)}. See {HARVEST}."
    for one in report.unlifted[:_MOST_NAMED]:
        why = "matching no candidate" if one.why == "no-candidate" else _LEFT_OUT[one.why]
        yield f"Listed as missing in findings/{one.finding}.md, but {why}: “{shorten(one.title, 200)}”"
    if (more := len(report.unlifted) - _MOST_NAMED) > 0:
        yield f"{counted(more, 'more missing work')} could not be lifted; --json names them all."
    yield from report.gaps
    if not report.has_terms:
        yield f"{TOPIC_TERMS} has no terms, so every topic weight is 0."


def _list_name(record: ListRecord) -> str:
    name = f"{_LISTS[record.direction]} {record.seed}" if record.direction in _LISTS else "details of works"
    extent = f", {record.got:,} of {record.total:,}" if record.got and record.total else ""
    return f"{name} ({record.service}{extent})"


def _lists_counted(records: list[ListRecord]) -> Iterator[str]:
    by_direction = defaultdict[str, list[ListRecord]](list)
    for record in records:
        by_direction[record.direction].append(record)
    for direction, lists in sorted(by_direction.items()):
        seeds = sorted({record.seed for record in lists})
        whose = some_of(seeds, _MOST_LISTS) if len(seeds) <= _MOST_LISTS else counted(len(seeds), "seed")
        name = f"{_LISTS[direction]} {whose}" if direction in _LISTS else "details of works"
        yield f"{name} ({', '.join(sorted({record.service for record in lists}))})"
