"""BibTeX and BibLaTeX, which share a syntax and differ in their types and fields."""
