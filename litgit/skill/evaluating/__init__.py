"""Measuring a library: answers in fresh contexts, blind grades, sealed runs and the report."""
