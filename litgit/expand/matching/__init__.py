"""Telling whether two descriptions are of one work, and finding a work among many."""
