"""Importing the entries of bibliographies."""
