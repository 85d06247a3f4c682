"""A check is a function from a snapshot to problems."""
