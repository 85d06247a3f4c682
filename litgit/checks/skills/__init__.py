"""Holding a skill library to its contract."""
