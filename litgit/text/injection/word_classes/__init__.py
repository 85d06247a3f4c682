"""The classes of words that the rules name, by language."""
