"""Checking a manuscript's citations and quotations against the corpus."""
