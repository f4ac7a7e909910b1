"""The files that a stored game is saved as."""
