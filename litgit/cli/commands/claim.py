import shlex
from argparse import Namespace
from pathlib import Path
from typing import Any

from litgit.claims.findings import load_findings
from litgit.claims.saving import FindingReport
from litgit.claims.searching.job import Brief, ClaimReport, search_claim
from litgit.cli.commands import corpus_to_write
from litgit.cli.grammar import COMMANDS
from litgit.cli.mistakes import nearest
from litgit.cli.output import NOTHING_CHANGED, note, print_json, say, say_lines
from litgit.cli.output.briefs import brief_text
from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits
from litgit.cli.prompting import progress_bar
from litgit.corpus.corpus import Corpus
from litgit.corpus.retractions import retraction_of
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.text.wording import counted, some_of


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    if arguments.name is None and len(arguments.sentence.split()) == 1:
        _refuse_slip(corpus, arguments.sentence)
    with progress_bar("Indexing") as indexing:
        options = {"name": arguments.name, "most": arguments.sources, **writing_options(arguments)}
        report = search_claim(corpus, arguments.sentence, arguments.also or (), indexing=indexing, **options)
    flag = "" if Path.cwd().is_relative_to(corpus.root) else f" --corpus {shlex.quote(str(corpus.root))}"
    texts = [brief_text(report, brief, flag) for brief in report.briefs]
    if arguments.json:
        return finish(arguments, report, _as_json(report, texts), found=bool(report.briefs))
    for number, text in enumerate(texts, 1):
        say_lines(f"== Brief {number} of {len(texts)}\n{text}\n")
    _print_totals(report)
    return finish(arguments, report, {}, found=bool(report.briefs))


def _refuse_slip(corpus: Corpus, word: str) -> None:
    """A mistyped command, or a finding's mistyped name, would start a finding and commit it."""
    findings = [finding.name for finding in load_findings(WorkTree(corpus))[0]]
    if any(name.startswith(word) for name in findings):
        return
    if meant := nearest(word, [*COMMANDS["claim"].subcommands, *findings]):
        raise LitgitError(f"did you mean `litgit claim {meant}`? If {word!r} is a new claim, give it a --name.")


def writing_options(arguments: Namespace) -> dict[str, Any]:
    return {"dry_run": arguments.dry_run, "commit": not arguments.no_commit, "notify": note}


def finish(arguments: Namespace, report: FindingReport, answer: dict[str, Any], *, found: bool = True) -> int:
    """Tell what became of the finding, and give the exit status."""
    if arguments.json:
        about = {"finding": report.finding.name, "path": report.finding.path, "dry_run": arguments.dry_run}
        print_json({**about, **answer, **outcome_as_json(report.outcome)})
    elif arguments.dry_run:
        say(NOTHING_CHANGED)
    else:
        print_commits(report.outcome)
    note_unfinished(report.outcome)
    return 2 if report.outcome.failure else 0 if found else 1


def _print_totals(report: ClaimReport) -> None:
    cold = sum(brief.way == "cold" for brief in report.briefs)
    briefs = f"{counted(len(report.briefs), 'brief')}, with {counted(cold, 'cold read')}"
    say(f"Scanned {counted(report.searched, 'text')}: {briefs if report.briefs else 'none is left to read'}.")
    if report.passed_over:
        say(f"Also matched, and not briefed: {some_of(report.passed_over, 5)}. Run this again once these are read.")
    if len(report.decomposition.phrasings) == 1:
        say("Searched in one wording only. Add others with --also, or its ideas to index/glossary.md.")
    if report.unsearched:
        say(f"Not searched, or only in part: {some_of(list(report.unsearched), 5)}")
    say(f"The finding is {report.finding.path}")


def _as_json(report: ClaimReport, texts: list[str]) -> dict[str, Any]:
    return {
        "claim": report.claim,
        "phrasings": [phrasing._asdict() for phrasing in report.decomposition.phrasings],
        "ideas": report.decomposition.ideas,
        "briefs": [_brief_as_json(brief, text) for brief, text in zip(report.briefs, texts, strict=True)],
        "passed_over": report.passed_over,
        "searched": report.searched,
        "unsearched": [{"id": source, "reason": reason} for source, reason in report.unsearched.items()],
    }


def _brief_as_json(brief: Brief, text: str) -> dict[str, Any]:
    passages = [{**passage._asdict(), "location": passage.location} for passage in brief.passages]
    return {
        "id": brief.id,
        "way": brief.way,
        "why": brief.why,
        "passages": passages,
        "traps": brief.traps,
        "retracted": retraction_of(brief.record),
        "text": text,
    }
