"""`litgit merge`. `merging` has the calls."""
