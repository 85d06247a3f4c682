"""Importing documents: converting them, and deciding which source each is the text of."""
