"""Finding the keys that a manuscript cites. One module for each language."""
