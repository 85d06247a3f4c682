"""Time and memory. run.py measures the rows; the modules with a `main` measure one part more closely."""
