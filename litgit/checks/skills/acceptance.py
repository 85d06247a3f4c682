"""Whether the acceptance suite is as it was frozen, and whether its results speak of these files."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from litgit.checks.problem import Problem
from litgit.checks.skills.seals import unsealed
from litgit.checks.skills.subject import Subject
from litgit.errors import LitgitError
from litgit.libraries.layout import REFERENCES, RESULTS, SUITE, Library
from litgit.libraries.results import STAND_IN, Standing, has_hash, is_runtime_file, parse_results
from litgit.libraries.suite import freeze_suite, parse_suite, results_standing
from litgit.text.wording import counted


@dataclass(frozen=True)
class _Rehearsal(Library):
    """Reads what is being checked, and writes nothing. So the check refuses just what freezing would."""

    subject: Subject

    def read_bytes(self, path: str) -> bytes | None:
        return self.subject.content(path)

    def write(self, path: str, content: str | bytes) -> None:
        pass


def standing_of(subject: Subject) -> Standing | None:
    """None where there is neither a suite nor a result."""
    records = [path for path in (SUITE, RESULTS, STAND_IN) if subject.files.kind(path)]
    if not records:
        return None
    beside = map(subject.in_root, subject.files.entries(subject.root))
    inside = (*beside, *subject.files.walk(subject.in_root(REFERENCES)))
    measured = [path for path in inside if is_runtime_file(subject.from_root(path))]
    contents = ((path, subject.content(path)) for path in (*records, *measured))
    return results_standing({path: content for path, content in contents if content is not None}, subject.root)


def check_acceptance(subject: Subject, standing: Standing | None) -> Iterator[Problem]:
    yield from _suite(subject)
    if standing is None:
        subject.unchecked.append("There is no acceptance suite, so nothing shows that the library helps an agent.")
    elif standing.state == "unrun":
        subject.unchecked.append("The acceptance suite is unrun, so nothing shows that the library helps an agent.")
    elif standing.state == "stale":
        yield Problem(RESULTS, 1, "skill-stale", f"{standing.reason} Run `litgit skill evaluate` again.")
    elif standing.state == "invalid":
        yield Problem(RESULTS, 1, "skill-acceptance", _without(RESULTS, standing.reason))
    else:
        yield from _results(subject, parse_results(subject.content(RESULTS) or b""))
    if subject.manifest.suite_amended:
        subject.unchecked.append("The suite was amended after distilling began, so it may be fitted to the library.")


def _results(subject: Subject, results: Mapping[str, Any]) -> Iterator[Problem]:
    """Being current is not passing, and a summary must not let the one be taken for the other."""
    if fault := unsealed(subject.content, results):
        yield Problem(RESULTS, 1, "skill-acceptance", f"{fault}. See `litgit skill evaluate --verify`.")
        return
    marks = [mark for row in results["runs"].get("core_references", ()) for mark in row["criteria"].values()]
    if not all(marks):
        met = f"{sum(marks)} of {counted(len(marks), 'criterion', 'criteria')}"
        subject.unchecked.append(f"The results do not pass: the library met {met}. See `litgit skill evaluate`.")


def _suite(subject: Subject) -> Iterator[Problem]:
    content, frozen = subject.content(SUITE), subject.manifest.suite_hash
    if frozen and not has_hash(content, frozen):
        project = subject.files.project
        try:
            freeze_suite(_Rehearsal(project, project / subject.root, subject))
        except LitgitError as error:
            yield Problem(SUITE, 1, "skill-frozen", _without(SUITE, str(error)))
        else:
            message = "it was edited since it was frozen, which is still allowed. `litgit skill evaluate --refreeze`"
            yield Problem(SUITE, 1, "skill-acceptance", f"{message} adopts it; run that before you distil more.")
    elif content is not None:
        try:
            parse_suite(content)
        except LitgitError as error:
            yield from (Problem(SUITE, 1, "skill-acceptance", _without(SUITE, one)) for one in str(error).split("\n"))


def _without(path: str, message: str) -> str:
    """The problem names the file already."""
    unnamed = re.sub(rf"(?m)^{re.escape(path)}([:,] )?", lambda named: "" if named[1] else "it", message)
    return unnamed.replace("\n", " ")
