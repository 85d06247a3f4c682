"""LaTeX as bibliographies hold it: read into a small tree, and written again from that tree alone."""

from litgit.bibliography.latex.plain import to_plain

__all__ = ["to_plain"]
