"""Telling whether two records describe one work."""
