"""The rules: signals, the patterns that give them, and how they add up to a verdict."""
