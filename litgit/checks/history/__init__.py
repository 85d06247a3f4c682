"""What a change loses of its parents. `losses` runs the others."""
