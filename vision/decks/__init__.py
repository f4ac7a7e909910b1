"""Learning a user's own deck from photos of it, keeping it, and reading cards by it."""
