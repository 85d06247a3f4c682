"""The injection scan over a corpus: an error where agents load the words, a warning where they are a source's own."""

import posixpath
from collections.abc import Iterator

from litgit.checks.injection.flags import NO_TEXT, flags_by_file
from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.checks.writing.quotes import check as check_quotes
from litgit.corpus.layout import CANDIDATES, SETTINGS_FILE, source_of
from litgit.corpus.snapshot import Snapshot, StoredTree, part_of_commit
from litgit.text.injection import Flag
from litgit.text.wording import shorten

_MOST_LINKS = 8
# A real harvest is far more than an agent can load, and would take minutes.
_MOST_BYTES_OF_CANDIDATES = 256 << 10
_LARGE_HARVEST = (
    "the scan does not cover a harvest of over 256 KiB. What is taken from it, into the queue or a record, is scanned "
    "there. Keep this file from agents."
)


def check(scope: Scope) -> Iterator[Problem]:
    # A flagged passage passes as a source's words only while its quote verifies.
    own = dict.fromkeys([*scope.paths, *(problem.path for problem in check_quotes(scope))])
    if CANDIDATES in own and _is_large_harvest(scope.snapshot):
        del own[CANDIDATES]
        yield Problem(CANDIDATES, 1, "injection-unscanned", _LARGE_HARVEST)
    trees: list[tuple[Snapshot, list[str]]] = [(scope.snapshot, list(own))]
    if around := scope.snapshot.surroundings:
        due = _due_beside(scope, around)
        trees.append((around, list(dict.fromkeys(filter(None, due.values())))))
        yield from (unscanned(path, "it is a link that litgit cannot follow") for path in due if not due[path])
    for snapshot, paths in trees:
        for path, found in flags_by_file(snapshot, paths):
            if _is_older_than_the_corpus(scope, snapshot, path):
                continue
            if found is None:
                yield unscanned(path, "it ran out of time")
            for flag, is_loaded in found or ():
                if flag.hash not in scope.rules.accepted:
                    yield problem_of(path, flag, is_loaded=is_loaded)


def _due_beside(scope: Scope, around: StoredTree) -> dict[str, str | None]:
    """The part of `skills_in` that the scope bears on."""
    skills = skills_in(around) if any(map(scope.covers, around.paths())) else {}
    due = [path for path, holder in skills.items() if scope.covers(path) or scope.covers(holder or path)]
    # A new SKILL.md makes the files beside it count.
    folders = tuple(path.removesuffix("SKILL.md") for path in due if path.endswith("SKILL.md"))
    due += [path for path in skills if path.startswith(folders)]
    return {path: skills[path] for path in due}


def _is_large_harvest(snapshot: Snapshot) -> bool:
    return bool(snapshot.stamp(CANDIDATES)) and snapshot.sizes([CANDIDATES])[0] > _MOST_BYTES_OF_CANDIDATES


def skills_in(around: StoredTree) -> dict[str, str | None]:
    """The files beside the corpus that agents load, each with the file that holds its words: a link has none."""
    from litgit.checks.injection.agent_files import agent_files

    def holder(path: str) -> str | None:
        for _ in range(_MOST_LINKS):
            if not around.is_link(path) or (target := around.link_target(path)) is None:
                break
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        return path if around.stamp(path) else None

    return {path: holder(path) for path in agent_files(around.paths()) if not NO_TEXT.search(path)}


def _is_older_than_the_corpus(scope: Scope, snapshot: Snapshot, path: str) -> bool:
    """What a repository already held must not stop `litgit init`."""
    if not (scope.is_change and scope.touched is None) or source_of(path):
        return False
    before = part_of_commit(snapshot.corpus, scope.parents[0], [SETTINGS_FILE, path])
    return not before.stamp(SETTINGS_FILE) and before.stamp(path) == snapshot.stamp(path)


def problem_of(path: str, flag: Flag, *, is_loaded: bool) -> Problem:
    code = "injection-text" if not is_loaded else "injection-strong" if flag.is_strong else "injection-weak"
    remedy = "Take it out, or if it is harmless" if is_loaded else "It is a source's words, and stays. Once read"
    message = f"{flag.why}: “{shorten(flag.text, 160)}” {remedy}: `litgit accept {flag.hash} --reason WHY`."
    return Problem(path, flag.line, code, message)


def unscanned(path: str, why: str) -> Problem:
    return Problem(path, 1, "injection-unscanned", f"the scan did not cover this file: {why}. Read it yourself.")
