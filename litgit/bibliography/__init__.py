"""Bibliographies in and out: one module for each format, around one model of an entry."""
