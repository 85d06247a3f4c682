"""Searching the corpus for a claim, recording what was found, and verifying quotes."""
