"""Crossref's client, and the reader of its records."""
