"""Stored games: finding them, and what their reviews, summaries and trends say."""
