"""The table in card widths, and what comes to rest on it and leaves it. It knows no game."""
