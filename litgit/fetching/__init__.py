"""Finding out from the services which work something is, and getting an open copy of it."""
