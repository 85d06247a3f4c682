"""Importing texts that stay on this machine."""
