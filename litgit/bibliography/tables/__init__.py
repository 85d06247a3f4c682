"""Bibliographies as CSV or TSV."""
