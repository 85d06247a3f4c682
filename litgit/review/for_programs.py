"""A review for programs: JSON, SARIF 2.1.0, and GitHub's annotations."""

import os
import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

from litgit import __version__
from litgit.checks.explaining import explain_code
from litgit.corpus.layout import record_path
from litgit.review.inert import code_span, visible
from litgit.review.outline import EXCUSED, circumstance
from litgit.review.report import NewProblem, Review
from litgit.text.wording import counted, shorten

# GitHub shows ten annotations of each level from a step, and keeps 5,000 results of a SARIF run.
_MOST_ANNOTATIONS = 10
_MOST_RESULTS = 5000
_WIDTH = 1000
_TITLE = {"title": "litgit review"}


def as_json(review: Review, *, strict: bool = False) -> dict[str, Any]:
    """Everything. No list of the review is cut."""
    return {
        "passed": not review.fails(strict=strict),
        "errors": review.errors,
        "warnings": review.warnings,
        **{key: getattr(review, key) for key in ("prefix", "base", "head", "merge_base", "merge", "conflicts")},
        "problems": [
            {**new.problem.as_json(), "excused": new.is_excused, "after_merge": new.after_merge}
            for new in review.problems
        ],
        "old_problems": [problem.as_json() for problem in review.old_problems],
        **{key: list(map(asdict, getattr(review, key))) for key in ("guards", "duplicates", "changes", "writings")},
        "other_files": review.other_files,
        "notes": review.notes,
    }


def as_sarif(review: Review) -> dict[str, Any]:
    """The new problems. All else that a reviewer must not miss is a notification."""
    shown = review.problems[:_MOST_RESULTS]
    codes = sorted({new.problem.code for new in shown})
    notes = [*review.notes, *(words for _, words in _callouts(review))]
    if len(notes) > _MOST_RESULTS:
        notes[_MOST_RESULTS:] = [f"Cut: {len(notes) - _MOST_RESULTS:,} more notes."]
    if more := len(review.problems) - len(shown):
        notes.insert(0, f"Cut: {more:,} more problems. With --json, the review gives all.")
    notifications = [{"level": "warning", "message": _sarif_message(note)} for note in notes]
    run = {
        "tool": {"driver": {"name": "litgit", "version": __version__, "rules": list(map(_rule, codes))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [_result(review.prefix, new, codes.index(new.problem.code)) for new in shown],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def as_annotations(review: Review) -> str:
    """Workflow commands that put problems and call-outs beside the files of a pull request."""
    levels: dict[str, list[tuple[dict[str, str], str]]] = {"error": [], "warning": [], "notice": []}
    for new in review.problems:
        problem = new.problem
        place = {"file": review.prefix + problem.path, "line": str(problem.line), "title": problem.code}
        levels[problem.severity].append((place, _message(new)))
    callouts = [({"file": path, **_TITLE}, words) for path, words in _callouts(review)]
    of_guards, others = callouts[: len(review.guards)], callouts[len(review.guards) :]
    levels["notice"] = [*of_guards, *((_TITLE, note) for note in review.notes), *others]
    lines = []
    for level, found in levels.items():
        if len(found) > _MOST_ANNOTATIONS:
            cut = f"Cut: {len(found) - _MOST_ANNOTATIONS + 1:,} more {level}s. See the job's summary."
            found = [*found[: _MOST_ANNOTATIONS - 1], (_TITLE, cut)]
        lines += [_command(level, place, words) for place, words in found]
    return "".join(lines)


def _callouts(review: Review) -> Iterator[tuple[str, str]]:
    for guard in review.guards:
        yield guard.path, f"{guard.path} was {guard.kind}: {guard.role}. Read the change to it."
    for writing in (writing for writing in review.writings if writing.hits_lost):
        yield review.prefix + writing.path, f"{writing.path} loses {counted(writing.hits_lost, 'hit')}."
    for group in review.duplicates:
        yield review.prefix + record_path(group.ids[-1]), f"{', '.join(group.ids)} may be one work: {group.why}"


def _message(new: NewProblem) -> str:
    return shorten(new.problem.message, _WIDTH) + (f" {EXCUSED}" if new.is_excused else circumstance(new))


def _command(level: str, properties: dict[str, str], message: str) -> str:
    def data(text: str) -> str:
        return visible(shorten(text, 2 * _WIDTH)).replace("%", "%25")

    written = (f"{key}={data(value).replace(':', '%3A').replace(',', '%2C')}" for key, value in properties.items())
    return f"::{level} {','.join(written)}::{data(message)}\n"


def _rule(code: str) -> dict[str, Any]:
    (explanation,) = explain_code(code)
    page, meaning = explanation.text, explanation.meaning
    return {
        "id": code,
        "shortDescription": {"text": shorten(meaning, 255)},
        "fullDescription": {"text": shorten(meaning, _WIDTH)},
        "help": {"text": page, "markdown": page},
        "defaultConfiguration": {"level": explanation.default},
    }


def _result(prefix: str, new: NewProblem, rule: int) -> dict[str, Any]:
    problem = new.problem
    artifact = {"uri": quote(os.fsencode(prefix + problem.path)), "uriBaseId": "%SRCROOT%"}
    return {
        "ruleId": problem.code,
        "ruleIndex": rule,
        "level": problem.severity,
        "message": _sarif_message(_message(new)),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": problem.line or 1}}}],
    }


def _sarif_message(words: str) -> dict[str, str]:
    """Even in SARIF's plain text, square brackets make a link and braces a placeholder."""
    words = shorten(words, 2 * _WIDTH)
    forms = {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", visible(words)), "markdown": code_span(words)}
    return {form: text.replace("{", "{{").replace("}", "}}") for form, text in forms.items()}
