"""From what a user names to books, and the extract that holds their texts."""
