"""RIS, as reference managers and databases exchange it."""
