"""Recorded video: written so that a crash keeps it, and held under a cap."""
