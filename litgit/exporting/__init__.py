"""Choosing the sources that an export holds, and keeping an exported file up to date."""
