"""Searching a corpus: for phrases as they stand, or for the passages that best match some words."""
