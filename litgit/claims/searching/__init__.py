"""From a claim to the sources that should be read for it."""
