"""`litgit expand rank` and `mark`: the queue of candidates, and what a person decides about them."""
