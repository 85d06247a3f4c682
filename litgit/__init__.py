"""Keep a research literature corpus as plain files in git."""

__version__ = "0.1.0"
