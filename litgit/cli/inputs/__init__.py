"""From a command's arguments to what the library takes: queries, texts, books and models."""
