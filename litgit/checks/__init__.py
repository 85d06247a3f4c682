"""A check is a function from a scope, which is some or all of a snapshot, to problems. `codes` registers each."""
