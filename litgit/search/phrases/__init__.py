"""`litgit find`: exact and near hits of phrases in folded text. `finder` is the way in."""
