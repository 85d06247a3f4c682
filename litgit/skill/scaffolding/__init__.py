"""Laying out a library, and adding a book to one."""
