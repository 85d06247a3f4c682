"""Writing a library's references and master with a model, or briefing an agent to."""
