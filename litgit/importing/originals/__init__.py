"""Going back to a source's original: to convert it again, to audit its text, or to find it after a clone."""
