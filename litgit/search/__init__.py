"""Finding phrases in the texts of a corpus."""
