"""Moving in from a skill-literature directory."""
