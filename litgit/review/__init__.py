"""What a change to a corpus means to its reviewer."""
