"""Where a corpus's checks and the hooks turn to libraries. A change that touches none loads nothing more."""

from collections.abc import Iterator

from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.checks.skills.places import SHELF, libraries_at, projects_around
from litgit.corpus.layout import SETTINGS_FILE
from litgit.corpus.snapshot import part_of_commit
from litgit.git.repository import Repository, fields_in


def check(scope: Scope) -> Iterator[Problem]:
    """Those under a corpus's `libraries/` that the scope touches, each as a whole."""
    if scope.touched is not None and not any(path.startswith(SHELF) for path in scope.touched):
        return
    around = scope.snapshot.surroundings
    if around is None:
        return
    touched = [path for path in (around.paths() if scope.touched is None else scope.touched) if path.startswith(SHELF)]
    prefixes = [p for p in projects_around(touched, {*around.paths(), *touched}) if p.startswith(SHELF)]
    places = libraries_at(prefixes, around.paths(), touched)
    if places and not _is_founding(scope):
        from litgit.checks.skills.guarding import check_shelved

        yield from check_shelved(scope, around, places)


def holds_library(repository: Repository) -> bool:
    """Committed or not: the hook is best installed before the first commit."""
    listed = repository.read("ls-files", "--cached", "--others", "--exclude-standard", "-z")
    paths = set(fields_in(listed))
    return bool(libraries_at(projects_around(paths, paths), paths, paths))


def _is_founding(scope: Scope) -> bool:
    """What a repository already held must not stop `litgit init`."""
    if not (scope.is_change and scope.touched is None):
        return False
    return not part_of_commit(scope.snapshot.corpus, scope.parents[0], [SETTINGS_FILE]).stamp(SETTINGS_FILE)
