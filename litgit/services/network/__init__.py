"""How a request is made: where it may go, at what pace, and what is kept of the reply."""
