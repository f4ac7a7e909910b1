"""The sentences and the JSON that describe a game."""
