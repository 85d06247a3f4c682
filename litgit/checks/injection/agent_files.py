"""Which of a repository's files agents load as instructions, by the conventions of the common agent programs."""

import re
from collections.abc import Iterable

_SKILL = "SKILL.md"
_BY_NAME = re.compile(
    r"(?i)(?:\A|/)(?:(?:AGENTS?|CLAUDE|GEMINI|SKILL)(?:\.\w+)?\.md|\.(?:cursor|windsurf|cline|roo)rules|\.mcp\.json)\Z"
    r"|(?:\A|/)\.(?:claude|agents|cursor|codex|gemini|windsurf|clinerules|roo)/"
    r"|(?:\A|/)\.github/(?:copilot-instructions\.md\Z|(?:instructions|prompts|agents|skills)/)"
    r"|\Alibraries/"
)


def agent_files(paths: Iterable[str]) -> list[str]:
    """Those with such a name, and all in a skill's folder. The root's `references/` stands for a skill at the root."""
    paths = list(paths)
    folders = (path.removesuffix(_SKILL) for path in paths if path.rpartition("/")[2] == _SKILL)
    skills = tuple(folder or "references/" for folder in folders)
    return [path for path in paths if path.startswith(skills) or _BY_NAME.search(path)]
