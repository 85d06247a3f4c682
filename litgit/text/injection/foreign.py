"""Signals in other languages."""

SIGNALS = ()
