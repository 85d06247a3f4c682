"""`litgit wanted`: the stubs, and getting texts for them by hand."""
