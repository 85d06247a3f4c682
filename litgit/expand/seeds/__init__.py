"""`litgit expand resolve`: which work each source is, to the services."""
