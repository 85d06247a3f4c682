"""Joining two branches' edits to one file."""
