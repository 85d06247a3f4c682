"""Texts that stay on one machine."""
