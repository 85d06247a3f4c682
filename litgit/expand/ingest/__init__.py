"""`litgit expand ingest`: making sources of the marked candidates."""
