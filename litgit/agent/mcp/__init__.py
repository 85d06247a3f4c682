"""A corpus served over the Model Context Protocol. Its modules need the optional extra `litgit[mcp]`."""

DEFAULT_TOKENS = 4000
LEAST_TOKENS = 500
