"""Totit: loose cards in the centre, and players who show only as arms."""
