"""Writing a library's references and master with a model, or briefing an agent to."""

from litgit.skill.drafting.job import DraftReport, draft_library

__all__ = ["DraftReport", "draft_library"]
