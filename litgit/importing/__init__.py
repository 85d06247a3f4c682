"""From the files that a user names to a plan for the write path."""
