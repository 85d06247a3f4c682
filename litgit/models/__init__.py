"""Asking a language model that the user names."""
