"""Changing the sources that are there: edit, rename, remove, merge and undo."""
