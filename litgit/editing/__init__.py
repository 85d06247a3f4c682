"""Changing what is in a corpus: edit, rename, remove, merge, undo and accept."""
