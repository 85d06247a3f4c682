"""What a manuscript cites and what it prints, in each language that litgit reads."""
