"""litgit for AI agents: the skills that teach them to use it, and the MCP server."""
