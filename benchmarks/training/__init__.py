"""What writes the weights of the injection scan."""
