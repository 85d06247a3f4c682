"""Semantic Scholar's client, and the reader of its papers."""
