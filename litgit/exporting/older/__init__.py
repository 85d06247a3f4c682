"""The files of skill-literature and lit-tools, for scripts that still read them."""
