"""Judging: from a setup to a position, from one position to the next, and a whole record."""
