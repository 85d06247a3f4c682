"""The files of a skill library: where they lie, how they read, and what they may cost."""
