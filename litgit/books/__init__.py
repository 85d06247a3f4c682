"""Books that are sites or repositories, joined in the order that they declare."""
