"""`litgit report`: the corpus as a static site, for people without a terminal."""
