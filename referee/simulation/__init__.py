"""Whole games played from a seed, with slips."""
