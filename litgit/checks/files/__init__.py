"""Checks of single files: their names, sizes, encodings and shapes, and whether git should have them."""
