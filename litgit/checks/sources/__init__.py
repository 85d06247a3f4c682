"""Checks of sources: each record and text, and what holds between them."""
