from argparse import Namespace
from dataclasses import asdict
from typing import Any

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import note, say, warn
from litgit.cli.output.stages import conclude_stage, stage_options
from litgit.cli.prompting import ask, can_prompt
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.expand.queue.items import QueueItem, byline, links_of
from litgit.expand.queue.marking import Action, Choice, MarkReport, mark_candidates, mark_tiers, undecided
from litgit.text.cleaning import clean_line
from litgit.text.wording import shorten

_DONE: dict[Action, str] = {
    "fulltext": "full text",
    "stub": "stub",
    "skip": "unmarked",
    "reject": "rejected",
    "unreject": "taken back",
}
_KEYS: dict[str, Action] = {"x": "fulltext", "s": "stub", "r": "reject", "": "skip"}
_QUESTION = "x full text, s stub, r reject, Enter skip, b back, q quit:"


def run(arguments: Namespace) -> int:
    _require_sense(arguments)
    corpus, options = corpus_to_write(arguments), stage_options(arguments)
    action: Any = arguments.action or "fulltext"
    reason, was_interrupted = arguments.reason or "", False
    if arguments.names:
        report = mark_candidates(corpus, [Choice(name, action, reason) for name in arguments.names], **options)
    elif arguments.tier and not arguments.interactive:
        report = mark_tiers(corpus, arguments.tier, action, reason, **options)
    else:
        report, was_interrupted = _one_by_one(corpus, arguments)
    for work in () if arguments.json else report.works:
        title = shorten(clean_line(work.title or ""), 80)
        say(f"{_DONE[work.action]:10}  {work.ref:10}  {title}{'' if work.changed else ' (as before)'}")
    if not report.works:
        note("Nothing was marked." + (" No row of that tier is open to this." if arguments.tier else ""))
    report.outcome.warnings += report.warnings
    is_wanted = any(work.action in ("fulltext", "stub") for work in report.works)
    return conclude_stage(
        arguments,
        {"works": list(map(asdict, report.works))},
        report.outcome,
        next_step="`litgit expand ingest`" if is_wanted else None,
        status=130 if was_interrupted else int(not report.works),
    )


def _require_sense(arguments: Namespace) -> None:
    if arguments.names and (arguments.tier or arguments.interactive):
        raise LitgitError("give either the works' refs, or --tier or --interactive")
    if arguments.reason is not None and arguments.action != "reject":
        raise LitgitError("--reason goes with --reject")
    if arguments.action == "unreject" and not arguments.names:
        raise LitgitError("name the works by their refs in index/decisions.tsv, or by DOI")
    if not arguments.names and (arguments.interactive or not arguments.tier):
        if arguments.action:
            raise LitgitError("name the works by their refs, or give --tier")
        if not can_prompt():
            raise LitgitError("marking one by one needs a terminal. Name the works by their refs, or give --tier.")


def _one_by_one(corpus: Corpus, arguments: Namespace) -> tuple[MarkReport, bool]:
    """No lock is held while a person thinks. However the questions end, the answers so far are saved."""
    entries, answers, was_interrupted = undecided(corpus, arguments.tier), list[Choice](), False
    try:
        while len(answers) < len(entries):
            entry, reasons = entries[len(answers)]
            _show(entry, reasons, f"{len(answers) + 1}/{len(entries)}")
            key, reason = _answer()
            if key == "q":
                break
            if key == "b":
                del answers[-1:]
            elif key != "r" or (reason := reason or ask("Why? (Enter goes back)")):
                answers.append(Choice(entry.work.ref, _KEYS[key], reason))
    except (KeyboardInterrupt, OSError):  # the latter if the terminal is gone
        was_interrupted = True
    choices = [choice for choice in answers if choice.action != "skip"]
    try:
        return mark_candidates(
            corpus, choices, **stage_options(arguments)
        ) if choices else MarkReport(), was_interrupted
    except LitgitError:
        warn([f"not saved: {choice.name} {_DONE[choice.action]} {choice.reason}" for choice in choices])
        raise


def _answer() -> tuple[str, str]:
    """A key, also as it is written in the file, and the reason that may follow an `r`."""
    while True:
        word, _, reason = ask(_QUESTION).strip().partition(" ")
        key = word.strip("[]`").lower()
        if key in (*_KEYS, "b", "q") and (key == "r" or not reason.strip("]` ")):
            return key, reason.strip() if key == "r" else ""
        note("That is none of the keys. Type one letter, then Enter.")


def _show(entry: QueueItem, reasons: list[str], place: str) -> None:
    work = entry.work
    facts = ", ".join(str(fact) for fact in (byline(work), work.year, work.venue) if fact)
    sentences = [f"{speaker}: “{sentence}”" for speaker, sentence in entry.sentences()]
    note(f"\n{place}  {work.ref}  tier {entry.scored.tier}  {' '.join(entry.flags)}")
    for line in filter(None, (entry.title, facts, *links_of(work)[:1], *reasons, *sentences, work.abstract)):
        note(f"  {shorten(clean_line(line), 500)}")
