"""`litgit search`: passages ranked by their words, and by their meaning if asked. `ranker` is the way in."""
