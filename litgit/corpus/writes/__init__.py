"""How a corpus is changed: a command makes a `plan`, and `writer` locks, journals, moves and commits it."""
