"""What a snapshot is judged by. A review takes these from the base, so that a change cannot excuse itself."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from litgit.checks.codes import SEVERITIES
from litgit.checks.problem import Problem
from litgit.corpus.accepted import Acceptance, load_accepted, load_loose_quotes
from litgit.corpus.layout import SETTINGS_FILE
from litgit.corpus.settings import NewerFormatError, Settings, parse_settings
from litgit.corpus.snapshot import Snapshot
from litgit.errors import LitgitError

# Settings that are broken or gone stop every command and guard nothing, so no setting may excuse that.
_BROKEN = ("schema-syntax", "schema-invalid", "duplicate-field", "dangling-settings")
_UNUSABLE_SETTINGS = (*_BROKEN, "files-conflict", "files-link", "files-unreadable")


class Rules(NamedTuple):
    settings: Settings = Settings()
    accepted: Mapping[str, Acceptance] = {}  # by the hash of the flagged text
    loose_quotes: frozenset[str] = frozenset()

    def graded(self, problems: Iterable[Problem]) -> Iterator[Problem]:
        """With the severities that the settings choose. A code's own setting counts for more than its family's."""
        checks = self.settings.checks
        for problem in problems:
            usual = SEVERITIES[problem.code]
            chosen = checks.get(problem.code) or checks.get(problem.code.partition("-")[0], usual)
            if problem.path == SETTINGS_FILE and problem.code in _UNUSABLE_SETTINGS:
                chosen = usual
            if chosen != "off":
                yield problem._replace(is_regraded=chosen != usual)


def rules_of(snapshot: Snapshot) -> Rules:
    """Settings that are absent or broken give the defaults. Their own check reports them."""
    settings = Settings()
    try:
        if snapshot.stamp(SETTINGS_FILE):
            settings = parse_settings(snapshot.read(SETTINGS_FILE), str(snapshot.corpus.root / SETTINGS_FILE))
    except NewerFormatError:
        raise
    except LitgitError:
        pass
    return Rules(settings, load_accepted(snapshot), load_loose_quotes(snapshot))
