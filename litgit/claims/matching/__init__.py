"""Whether one quote is what one text says, and if not, how the two differ."""
