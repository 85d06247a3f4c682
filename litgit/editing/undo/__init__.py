"""`litgit undo`. `undoing` has the call."""
