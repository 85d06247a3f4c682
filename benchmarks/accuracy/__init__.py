"""How often litgit is right, on data that you supply."""
