"""From frames to events: finding and reading cards, and following them round the table."""
