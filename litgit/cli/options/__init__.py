"""Options that several commands share, each declared once so that they agree."""
