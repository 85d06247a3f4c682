"""Fuzzing every parser of outside data. `run.py` is the way in."""
