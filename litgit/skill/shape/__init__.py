"""How a book is built: its chapters, and how technical it is."""
