import shlex
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from litgit.cli.commands import corpus_if_any
from litgit.cli.inputs.books import prices_from
from litgit.cli.inputs.models import model_from
from litgit.cli.output import nearby, note, print_json, say, warn
from litgit.cli.output.drafts import estimate_as_json, estimate_as_lines, left_out, print_brief, print_draft
from litgit.cli.prompting import can_prompt, confirm
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.libraries.layout import Library, open_library
from litgit.libraries.suite import freeze_suite
from litgit.models.model import Model
from litgit.skill.drafting.assignments import Standing, standing_of
from litgit.skill.drafting.briefs import GROUND_RULES, briefs_for
from litgit.skill.drafting.desk import sizes_for
from litgit.skill.drafting.estimating import estimate_draft
from litgit.skill.drafting.job import draft_library


def run(arguments: Namespace) -> int:
    corpus = corpus_if_any(arguments)
    library = open_library(arguments.library, corpus.root if corpus else None)
    status, result = drafted(library, corpus, arguments, model_from(arguments), arguments.only)
    if arguments.json:
        print_json(result)
    return status


def drafted(
    library: Library, corpus: Corpus | None, arguments: Namespace, model: Model | None, only: Sequence[str]
) -> tuple[int, dict[str, Any]]:
    """The exit status, and the JSON for the caller to print."""
    choices = {"only": only, "redo": arguments.redo, "split": arguments.split}
    standing, place = standing_of(library, corpus, **choices), nearby(library.project)
    if model is None:
        return _brief(library, standing, arguments)
    estimate = estimate_draft(library, standing, sizes_for(model), prices_from(arguments))
    result = {"library": str(library.project), "model": model.name, "estimate": estimate_as_json(estimate)}
    if estimate.jobs or arguments.dry_run:
        for line in estimate_as_lines(estimate, model):
            (say if arguments.dry_run and not arguments.json else note)(line)
    if arguments.dry_run:
        warn(left_out(standing))
        return 0, result | {"dry_run": True}
    if estimate.jobs and not arguments.yes:
        _require_consent(model)
    try:
        report = draft_library(
            library, model, corpus, repairs=arguments.repairs, skip_failed=arguments.skip_failed, notify=note, **choices
        )
    except KeyboardInterrupt:
        note("The finished steps are saved, and the same command resumes.")
        raise
    warn(report.warnings)
    if not arguments.json:
        print_draft(library, report, shlex.quote(place))
    problems = {key: [one.as_json() for one in getattr(report, key)] for key in ("problems", "remaining")}
    return int(not report.is_sound), asdict(report) | result | problems | {"dry_run": False}


def _require_consent(model: Model) -> None:
    if not can_prompt():
        raise LitgitError(f"nothing was sent. Add --yes to send the text to {model.name}.")
    if not confirm(f"Send the text to {model.name}?"):
        raise LitgitError("nothing was sent.")


def _brief(library: Library, standing: Standing, arguments: Namespace) -> tuple[int, dict[str, Any]]:
    briefs, warnings = briefs_for(library, standing, nearby(library.project)), left_out(standing)
    if briefs and not arguments.dry_run:
        freeze_suite(library)
    warn(warnings)
    if not arguments.json and not briefs:
        say("There is nothing to draft.")
    elif not arguments.json:
        note("No model is named, so these are briefs for your own agent. With --model, litgit does the steps.")
        say(f"# Drafting {library.name}")
        say()
        say(GROUND_RULES)
        for brief in briefs:
            print_brief(library, brief)
    result = {"library": str(library.project), "model": None, "rules": GROUND_RULES, "warnings": warnings}
    return int(any(work.text is None for work in standing.wanted)), result | {"briefs": list(map(asdict, briefs))}
