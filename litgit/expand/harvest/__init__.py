"""`litgit expand harvest`: collecting what the seeds cite and what cites them, and merging that into candidates."""
