"""Whether a camera shows a table well enough to begin."""
