"""The safe repairs of `check --fix`."""
