"""Finding the quotations in findings and cards, and judging each against the source that it cites."""
