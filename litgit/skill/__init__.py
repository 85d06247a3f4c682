"""The jobs that turn books into a skill library."""
