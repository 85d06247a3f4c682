"""What a corpus knows of its field: traditions, glossary, topic terms, traps, routes and cards."""
