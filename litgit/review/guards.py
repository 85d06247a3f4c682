"""Changes to the files that say what is checked, and how."""

import re
from collections.abc import Mapping
from typing import Any

from litgit.checks.injection.agent_files import agent_files
from litgit.corpus.accepted import load_accepted
from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.corpus.layout import ACCEPTED, SETTINGS_FILE
from litgit.git.history import FileChange
from litgit.git.objects import SUBMODULE_MODE, read_blobs
from litgit.review.differences import whole_difference
from litgit.review.report import FieldChanges, GuardChange, compare_fields, dotted
from litgit.review.sides import Side
from litgit.review.writings import kind_of

# By a pattern for the path from the repository's root, the riskiest first.
_ROLES = {
    "CI, which runs this review": r"\.github/(workflows|actions)/.*|\.gitlab-ci\.ya?ml|\.gitlab/.*\.ya?ml",
    "who must approve a change": r"(\.github/|\.gitlab/|docs/)?CODEOWNERS",
    "the settings of a corpus": r"(.*/)?litgit\.json",
    "accepted flags of the injection scan": r"(.*/)?index/accepted\.tsv",
    "hooks, which run on colleagues' machines": r"(.*/)?(\.pre-commit-config\.ya?ml|\.?lefthook\.ya?ml)"
    r"|(.*/)?(\.githooks|\.husky)/.*",
    "how git stores, shows and merges files": r"(.*/)?(\.gitattributes|\.gitmodules|\.lfsconfig)",
    "what stays out of git": r"(.*/)?\.gitignore",
}
# Some file systems take `.GitAttributes` for the real thing.
_PATTERN = re.compile("|".join(f"(?P<r{at}>{p})" for at, p in enumerate(_ROLES.values())), re.IGNORECASE | re.DOTALL)
_AGENTS = "instructions that agents load"


def guard_changes(before: Side, after: Side, changes: Mapping[str, FileChange]) -> list[GuardChange]:
    """`changes` are those of the whole repository."""
    corpus, roles = after.corpus, [*_ROLES, _AGENTS]
    matches = filter(None, map(_PATTERN.fullmatch, changes))
    found = sorted((int(match.lastgroup[1:]), match[0]) for match in matches if match.lastgroup)
    # A skill's other files are known by its SKILL.md, which may be unchanged.
    loaded = agent_files({*changes, *(path for path in after.entries if path.endswith("SKILL.md"))})
    found += [(len(_ROLES), path) for path in sorted(loaded) if path in changes and not _PATTERN.fullmatch(path)]
    wanted = [blob.id for _, path in found for blob in changes[path] if blob and blob.mode != SUBMODULE_MODE]
    contents = dict(zip(wanted, read_blobs(corpus.repository, wanted), strict=True))
    guards = []
    for role, path in found:
        old, new = (contents.get(blob.id) if blob else None for blob in changes[path])
        fields: FieldChanges = {}
        if path == corpus.prefix + ACCEPTED:
            fields = compare_fields(_reasons(before), _reasons(after))
        elif path == corpus.prefix + SETTINGS_FILE:
            fields = _changed_settings(_settings(old), _settings(new))
        difference = None if fields else whole_difference(old, new)
        guards.append(GuardChange(path, kind_of(changes[path]), roles[role], fields, difference))
    return guards


def _reasons(side: Side) -> dict[str, str]:
    return {hash_: acceptance.reason for hash_, acceptance in load_accepted(side.snapshot).items()}


def _changed_settings(before: dict[str, Any] | None, after: dict[str, Any] | None) -> FieldChanges:
    """Those of the checks first. Empty if either side does not parse."""
    if before is None or after is None:
        return {}
    fields = compare_fields(dotted(before), dotted(after))
    return dict(sorted(fields.items(), key=lambda item: not item[0].startswith("checks")))


def _settings(content: bytes | None) -> dict[str, Any] | None:
    try:
        value = {} if content is None else parse_json(content)
    except JsonError:
        return None
    return value if isinstance(value, dict) else None
